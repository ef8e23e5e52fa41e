import { ArrowUp, Inbox, SearchX, TriangleAlert } from 'lucide-react';
import { type RefObject, useMemo } from 'react';
import { counted } from '../../../core/call/wording';
import { spellPath } from '../../../journal/search/argument-path';
import { FIELDS } from '../../../journal/search/fields';
import { nearWords } from '../../../policy/mistakes/spelling';
import { useJournal } from '../../journal-store';
import { Button } from '../../kit/Button';
import { Empty } from '../../kit/Card';
import { UserText } from '../../kit/UserText';
import { hrefTo, navigate } from '../../route';
import { argumentTally } from '../../../jobs/search/tallies';
import { showUnseen, useSelection } from '../selection-store';
import { useLoaded } from '../use-loaded';
import { resumeSearch, useView } from '../view-store';
import { CallsTable } from './CallsTable';
import { useColumnIds } from './chosen-columns';
import { columnsFor } from './columns';
import { Totals } from './Totals';

type FilterInput = RefObject<HTMLInputElement | null>;

/** The table, or what stands in its place. */
export function Calls({ grid, filter }: { grid: RefObject<HTMLTableElement | null>; filter: FilterInput }) {
  const { stage, listing, total, failure } = useView();
  const unseen = useSelection((selection) => selection.unseen);
  const ids = useColumnIds();
  const columns = useMemo(() => columnsFor(ids), [ids]);

  if (stage === 'failed') {
    const again = <Button onClick={resumeSearch}>Try again</Button>;
    return (
      <Empty icon={TriangleAlert} title="The journal could not be read" actions={again}>
        <UserText>{failure ?? ''}</UserText> Nothing has been changed. If it fails again, check the chain, which also
        mends the index.
      </Empty>
    );
  }
  if (listing.count === 0) {
    if (stage !== 'done') return <div className="grow" />;
    return total === 0 ? <NoRecords /> : <NoMatches filter={filter} />;
  }
  return (
    <div className="calls-area">
      {unseen > 0 && (
        <Button kind="primary" className="unseen" icon={ArrowUp} onClick={showUnseen}>
          {counted(unseen, 'new row')}
        </Button>
      )}
      <CallsTable grid={grid} chosen={columns} />
      <Totals columns={columns} />
    </div>
  );
}

function NoRecords() {
  const opened = useJournal((journal) => journal.opened);
  if (opened !== undefined) {
    return (
      <Empty icon={Inbox} title="This journal has no readable records">
        The check above says what its lines are. Open another journal, or close this one.
      </Empty>
    );
  }
  const link = (
    <a className="button" href={hrefTo({ tab: 'agent' })}>
      Go to the Agent tab
    </a>
  );
  return (
    <Empty icon={Inbox} title="No calls yet" actions={link}>
      Run the sample agent in the Agent tab, or import a transcript of your own agent with the toolbar above.
    </Empty>
  );
}

function NoMatches({ filter }: { filter: FilterInput }) {
  const { search, chunks } = useView();
  const { value: hint, fresh } = useLoaded(
    useMemo(
      () => async () => {
        const tests = search?.filter.line ?? [];
        const places = tests.flatMap((test) => (test.kind === 'value' && test.places.length === 1 ? test.places : []));
        const names = places.flatMap(({ path }) => (path.length === 1 ? spellPath(path) : []));
        const known = names.length > 0 ? await argumentTally(chunks) : new Map<string, number>();
        const unknown = names.find((name) => !known.has(name));
        if (unknown === undefined) return undefined;
        const [near] = nearWords(unknown, [...Object.keys(FIELDS), ...known.keys()]);
        const remedy = near ? `Did you mean ${near}?` : 'To search for it as text, put the term in quotes.';
        return `${unknown} is neither a field nor an argument seen in this journal. ${remedy}`;
      },
      [search, chunks],
    ),
  );
  const clear = () => {
    navigate({ filter: '' });
    filter.current?.focus();
  };
  return (
    <Empty icon={SearchX} title="No calls match" actions={<Button onClick={clear}>Clear the filter</Button>}>
      {fresh && hint ? (
        <UserText>{hint}</UserText>
      ) : (
        'Remove a term or widen the time. A * in a value stands for any text, and a range is written 100..500.'
      )}
    </Empty>
  );
}
