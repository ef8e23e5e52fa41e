import { Columns3 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { type Place, readPlace, spellPlace } from '../../../journal/search/place';
import { commonest } from '../../../journal/search/tally';
import { Button, IconButton } from '../../kit/Button';
import { Checkbox, TextField } from '../../kit/Field';
import { Popover } from '../../kit/Popover';
import { createSetting } from '../../kit/setting';
import { UserText } from '../../kit/UserText';
import { textOf } from '../../../policy/explain/preview';
import { argumentTally, placeTally } from '../../../jobs/search/tallies';
import { useLoaded } from '../../kit/use-loaded';
import { navigate, useRoute } from '../../route';
import { reportProblem } from '../../shell/problems';
import { useView } from '../view-store';
import { columnId, DEFAULT_COLUMNS, FIXED_COLUMNS, placeOfColumn } from './columns';

const MOST_OFFERED = { arguments: 12, others: 6 };

export function ColumnChooser() {
  return (
    <Popover label="Columns" trigger={<IconButton label="Columns" icon={Columns3} />}>
      <Choices />
    </Popover>
  );
}

function Choices() {
  const ids = useColumnIds();
  const choose = (id: string, on: boolean) =>
    chooseColumns([...ids.filter((each) => each !== id), ...(on ? [id] : [])]);
  const [typed, setTyped] = useState('');
  const { value: seen } = useLoaded(() => argumentTally(useView.getState().chunks), []);
  const { value: others } = useLoaded(() => placeTally(useView.getState().chunks), []);

  const wanted = typed.trim();
  const typedPlace: Place = readPlace(wanted) ?? { root: 'arguments', path: [wanted] };
  const holds = (name: string) => name.toLowerCase().includes(wanted.toLowerCase());
  const offered = [
    ...(seen ? commonest(seen, MOST_OFFERED.arguments, holds) : []),
    ...(others ? commonest(others, MOST_OFFERED.others, holds) : []),
  ].flatMap(([name]) => readPlace(name) ?? []);
  const chosen = ids.flatMap((id) => placeOfColumn(id) ?? []);
  const places = [...offered, ...chosen, ...(wanted && offered.length === 0 ? [typedPlace] : [])];
  const titles = new Map(places.map((place) => [columnId(place), spellPlace(place)]));

  const box = (id: string, title: string, className?: string) => (
    <Checkbox
      key={id}
      label={<UserText className={`truncate ${className ?? ''}`}>{textOf(title)}</UserText>}
      checked={ids.includes(id)}
      onChecked={(on) => choose(id, on)}
    />
  );
  return (
    <>
      <div className="column-choices">{FIXED_COLUMNS.slice(1).map(({ id, title }) => box(id, title))}</div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (wanted) choose(columnId(typedPlace), true);
          setTyped('');
        }}
      >
        <TextField
          label="An argument as a column"
          className="mono"
          placeholder="items[*].price"
          hint="Or answer.amount, or label.ticket. Numbers are added up under the table."
          value={typed}
          onValue={setTyped}
        />
      </form>
      <div className="column-choices">{[...titles].map(([id, title]) => box(id, title, 'mono'))}</div>
      <Button onClick={() => chooseColumns(DEFAULT_COLUMNS)}>Reset the columns</Button>
    </>
  );
}

// The address holds the columns, so that a link shows the same ones. Only the user's own choice is saved.

const saved = createSetting('log-columns', DEFAULT_COLUMNS);

const unlessUsual = (ids: string[]) => (ids.join() === DEFAULT_COLUMNS.join() ? undefined : ids);

export function useColumnIds(): string[] {
  const [linked, own] = [useRoute((route) => route.columns), saved.useValue()];
  useEffect(() => {
    if (!linked && unlessUsual(own)) navigate({ columns: own }, { replace: true });
  }, [linked, own]);
  return linked ?? own;
}

function chooseColumns(ids: string[]): void {
  saved.set(ids).catch(reportProblem);
  navigate({ columns: unlessUsual(ids) }, { replace: true });
}
