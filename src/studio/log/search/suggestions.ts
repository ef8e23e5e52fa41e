import { ANY_INDEX } from '../../../call/path';
import { spellPath } from '../../../journal/query/argument-path';
import { columnTerm } from '../../../journal/query/edit';
import { CHOICES, fieldNamed, FIELDS, isColumn } from '../../../journal/query/fields';
import { allRows } from '../../../journal/query/match-summary';
import { addSeen, type SeenArguments } from '../../../journal/query/seen-arguments';
import { addTally, commonest, type Tally, tallyRows } from '../../../journal/query/tally';
import { type Span, termsOf } from '../../../journal/query/terms';
import type { Column } from '../../../journal/summary-columns';
import type { Piece } from '../../../storage/source';
import { eachSummary } from './summaries';

export interface Suggestion {
  /** Takes the place of the term being typed. It ends with `:` if a value is still to come. */
  text: string;
  hint?: string;
  /** In the whole journal. */
  calls?: number;
}

const MOST = 10;
const TIMES = ['15m', '1h', '24h', '7d', '30d', 'today', 'yesterday'];

/** What could complete the term at the caret, and the span of text that it would replace. */
export async function suggest(
  text: string,
  caret: number,
  pieces: Piece[],
): Promise<Span & { suggestions: Suggestion[] }> {
  const term = termsOf(text).find(({ from, to }) => from < caret && caret <= to);
  const minus = term?.negated === true || term?.value === '-';
  const span = { from: term ? term.from + Number(minus) : caret, to: term?.to ?? caret };
  const typed = text.slice(span.from, span.to);
  const wanted = (term?.name === undefined ? typed : term.value).replace(/^["“]|["”]$/g, '').toLowerCase();
  const found = term?.name === undefined ? await names(wanted, pieces) : await values(term.name, wanted, pieces);
  return { ...span, suggestions: found.filter((suggestion) => suggestion.text !== typed) };
}

/** How many calls have each argument, by its path as the filter spells it. */
export const argumentTally = oncePerJournal(async (pieces): Promise<Tally> => {
  const seen: SeenArguments = new Map();
  await eachPiece(pieces, (_, summary) => addSeen(seen, summary));
  const tally: Tally = new Map();
  for (const { paths } of seen.values()) {
    for (const { path, calls } of paths.values()) {
      if (path.at(-1) !== ANY_INDEX) addTally(tally, new Map([[spellPath(path), calls]]));
    }
  }
  return tally;
});

const columnTallies = oncePerJournal(() => new Map<Column, Promise<Tally>>());

async function names(wanted: string, pieces: Piece[]): Promise<Suggestion[]> {
  const fields = Object.entries(FIELDS)
    .filter(([name]) => name.startsWith(wanted))
    .map(([name, hint]) => ({ text: `${name}:`, hint }));
  if (wanted === '') return fields;
  const paths = best(await argumentTally(pieces), wanted);
  const operations = best(await columnTally(pieces, 'operation'), wanted);
  return [
    ...fields,
    ...paths.slice(0, MOST / 2).map(([path, calls]) => ({ text: `${path}:`, hint: 'argument', calls })),
    ...operations.slice(0, MOST / 2).map(([value, calls]) => ({ text: columnTerm('operation', value), calls })),
  ];
}

async function values(name: string, wanted: string, pieces: Piece[]): Promise<Suggestion[]> {
  const field = fieldNamed(name);
  if (field === 'since' || field === 'until') {
    return TIMES.filter((time) => time.startsWith(wanted)).map((time) => ({ text: `${field}:${time}` }));
  }
  if (field === 'has') {
    return best(await argumentTally(pieces), wanted).map(([path, calls]) => ({ text: `has:${path}`, calls }));
  }
  if (!isColumn(field)) return [];
  return best(await columnTally(pieces, field), wanted).map(([value, calls]) => ({
    text: columnTerm(field, value),
    calls,
  }));
}

function columnTally(pieces: Piece[], column: Column): Promise<Tally> {
  const count = async () => {
    const tally: Tally = new Map(CHOICES[column]?.map((choice) => [choice, 0]));
    await eachPiece(pieces, (_, summary) => addTally(tally, tallyRows(summary, allRows(summary.count), column)));
    return tally;
  };
  const tally = columnTallies(pieces).get(column) ?? count();
  columnTallies(pieces).set(column, tally);
  return tally;
}

function best(tally: Tally, wanted: string) {
  return commonest(tally, MOST, (value) => value.toLowerCase().includes(wanted));
}

function eachPiece(pieces: Piece[], visit: Parameters<typeof eachSummary>[2]): Promise<void> {
  const items = pieces.map((piece) => ({ piece }));
  return eachSummary(items, undefined, visit);
}

function oncePerJournal<Result>(make: (pieces: Piece[]) => Result): (pieces: Piece[]) => Result {
  const made = new WeakMap<Piece[], Result>();
  return (pieces) => {
    const result = made.get(pieces) ?? make(pieces);
    made.set(pieces, result);
    return result;
  };
}
