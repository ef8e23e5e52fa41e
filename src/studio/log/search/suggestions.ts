import { ANY_INDEX } from '../../../call/path';
import { counted } from '../../../call/wording';
import { readPath, spellPath } from '../../../journal/query/argument-path';
import { argumentTerm, columnTerm } from '../../../journal/query/edit';
import { CHOICES, fieldNamed, FIELDS, isColumn } from '../../../journal/query/fields';
import { allRows } from '../../../journal/query/match-summary';
import { addSeen, type SeenArguments } from '../../../journal/query/seen-arguments';
import { addTally, commonest, type Tally, tallyRows } from '../../../journal/query/tally';
import { type Span, termsOf } from '../../../journal/query/terms';
import type { Column } from '../../../journal/summary-columns';
import type { Piece } from '../../../storage/source';
import { scanPieces } from '../../../workers/query';
import { eachSummary } from './summaries';

export interface Suggestion {
  /** Takes the place of the term being typed. It ends with `:` if a value is still to come. */
  text: string;
  hint?: string;
  /** In the whole journal, unless the hint says otherwise. */
  calls?: number;
}

const MOST = 10;
const CALLS_READ = 5000;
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
  if (term?.operator) return { ...span, suggestions: [] };
  const found = term?.name === undefined ? await names(wanted, pieces) : await values(term.name, wanted, pieces);
  return { ...span, suggestions: found.filter((suggestion) => suggestion.text !== typed) };
}

/** How many calls have each argument, by its path as the filter spells it. */
export function argumentTally(pieces: Piece[]): Promise<Tally> {
  return once(pieces, 'args', async () => {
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
}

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
  if (!isColumn(field)) return field ? [] : argumentValues(name, wanted, pieces);
  return best(await columnTally(pieces, field), wanted).map(([value, calls]) => ({
    text: columnTerm(field, value),
    calls,
  }));
}

/** These need the lines, so in a long journal they come from its newest part. */
async function argumentValues(name: string, wanted: string, pieces: Piece[]): Promise<Suggestion[]> {
  const path = readPath(name);
  if (!path) return [];
  let calls = 0;
  const newest = pieces.filter(({ count }) => calls < CALLS_READ && (calls += count) > 0);
  const count = async () => {
    const tally: Tally = new Map();
    await scanPieces<Piece, Tally>(
      newest,
      {
        select: async (piece) => ({ piece, summary: await piece.summary(), rows: allRows(piece.count) }),
        read: (scanner, selection) => scanner.tally(selection, path),
        take: (_, part) => part && addTally(tally, part),
      },
      { signal: new AbortController().signal, progress: () => undefined },
    );
    return tally;
  };
  const hint = pieces.length > newest.length ? `in the newest ${counted(calls, 'call')}` : undefined;
  const found = best(await once(pieces, `args.${name}`, count), wanted);
  return found.map(([value, calls]) => ({ text: argumentTerm(path, value), hint, calls }));
}

function columnTally(pieces: Piece[], column: Column): Promise<Tally> {
  return once(pieces, column, async () => {
    const tally: Tally = new Map(CHOICES[column]?.map((choice) => [choice, 0]));
    await eachPiece(pieces, (_, summary) => addTally(tally, tallyRows(summary, allRows(summary.count), column)));
    return tally;
  });
}

function best(tally: Tally, wanted: string) {
  return commonest(tally, MOST, (value) => value.toLowerCase().includes(wanted));
}

function eachPiece(pieces: Piece[], visit: Parameters<typeof eachSummary>[2]): Promise<void> {
  const items = pieces.map((piece) => ({ piece }));
  return eachSummary(items, undefined, visit);
}

const tallies = new WeakMap<Piece[], Map<string, Promise<Tally>>>();

/** Counts once for each key, until the journal changes. */
function once(pieces: Piece[], key: string, count: () => Promise<Tally>): Promise<Tally> {
  const known = tallies.get(pieces) ?? new Map<string, Promise<Tally>>();
  const tally = known.get(key) ?? count();
  tallies.set(pieces, known.set(key, tally));
  return tally;
}
