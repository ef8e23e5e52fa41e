import { Minus } from 'lucide-react';
import { type MouseEvent, useMemo, useState } from 'react';
import { counted, formatNumber } from '../../../core/call/wording';
import { alternativesOf } from '../../../jobs/search/alternatives';
import { facetOf, tickedIn, untick } from '../../../journal/search/facet';
import { commonest, type Tally } from '../../../journal/search/tally';
import type { Column } from '../../../journal/search/summary-columns';
import { LinkButton } from '../../kit/Button';
import { useLoaded } from '../../kit/use-loaded';
import { UserText } from '../../kit/UserText';
import { useRoute } from '../../route';
import { showMatches, toggleInFilter } from '../links';
import { textOf } from '../../../policy/explain/preview';
import type { Overview } from '../../../jobs/search/overview';
import { useView } from '../view-store';
import './overview.css';

const AT_FIRST = 6;
const MORE = 30;

const TITLES: Partial<Record<Column, string>> = { by: 'decided by', is: 'kind' };

export function Facets({ overview }: { overview?: Overview }) {
  // These can need a search of their own, so they come after `overview`.
  const { value, progress, failure } = useLoaded(
    (control) => {
      const { search, chunks } = useView.getState();
      return overview && search && alternativesOf(search, chunks, control);
    },
    [overview],
  );
  const alternatives = progress || failure !== undefined ? undefined : value;
  const facets = [...(overview?.facets ?? [])]
    .map(([column, tally]) => [column, alternatives?.get(column) ?? tally] as const)
    .filter(([, tally]) => tally.size > 0);
  return (
    <section className="facets stack" aria-label="Facets">
      {facets.map(([column, tally]) => (
        <Facet key={column} column={column} tally={tally} />
      ))}
      {facets.length === 0 && (
        <p className="muted small">{overview ? 'Nothing to count.' : 'The counts follow the search.'}</p>
      )}
    </section>
  );
}

function Facet({ column, tally }: { column: Column; tally: Tally }) {
  const filter = useRoute((route) => route.filter);
  const [most, setMost] = useState(AT_FIRST);
  const facet = useMemo(() => facetOf(column, tally), [column, tally]);
  const { counts, termFor } = facet;
  const isTicked = tickedIn(filter, column);
  const shown = new Map([...commonest(counts, most), ...commonest(counts, most, isTicked)]);
  const toggle = (value: string) =>
    isTicked(value) ? showMatches(untick(filter, column, value, facet)) : toggleInFilter(termFor(value));
  return (
    <fieldset name={column}>
      <legend className="capital muted small">{TITLES[column] ?? column}</legend>
      {[...shown].map(([value, calls]) => {
        const label = textOf(value) || '(empty)';
        const leaveOut = () => toggleInFilter(`-${termFor(value)}`);
        return (
          <div key={value} className="facet-value">
            <label className="checkbox grow" title={label}>
              <input
                type="checkbox"
                checked={isTicked(value)}
                onChange={() => toggle(value)}
                onKeyDown={({ key }) => key === '-' && leaveOut()}
              />
              <UserText className={column === 'rule' ? 'clamp small grow' : 'truncate grow'}>{label}</UserText>{' '}
              <span className="muted small numeric">{formatNumber(calls)}</span>
            </label>
            <span className="facet-exclude" title="Leave these out" onMouseDown={focusCheckbox} onClick={leaveOut}>
              <Minus aria-hidden />
            </span>
          </div>
        );
      })}
      {counts.size > shown.size && (
        <LinkButton className="small" onClick={() => setMost(most + MORE)}>
          {counted(counts.size - shown.size, 'other')}
        </LinkButton>
      )}
    </fieldset>
  );
}

function focusCheckbox(event: MouseEvent): void {
  event.preventDefault();
  event.currentTarget.parentElement?.querySelector('input')?.focus();
}
