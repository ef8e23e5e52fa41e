// An index of the text in one chunk, which rules out most of its lines for a rare search. It never rules out a line
// that matches, and what it lets through is read and tested, so it cannot change an answer.
//
// The chunk's bytes are cut into 8 blocks. Each run of 4 characters that a record shows sets its block's bit in a few
// bytes of a table, as in a Bloom filter. A block can hold a text only if its bit is set for all of the text's runs.
import type { JournalRecord } from '../../core/journal/record';
import type { LineTest } from './filter';
import { BY_CHANCE, MOST_NESTINGS, SHORTEST_ID, someText } from './free-text';
import { foldCase } from './letter-case';
import { keepRows, type Rows } from './match-summary';
import { numberIn } from './numbers';
import type { Summary } from './summary';
import { unescaped } from './terms';

/** A stored index of another version is not used, and is made again from its lines. */
export const INDEX_VERSION = 1;

export interface TextIndex {
  version: number;
  /** The size of the bytes that it describes. */
  size: number;
  /** In each byte, a bit for each block. */
  table: Uint8Array;
}

const BLOCKS = 8;
const ALL_BLOCKS = 2 ** BLOCKS - 1;
const LINE_BYTES_A_BYTE = 20;
const RUN = 4;
const HASHES = 3;

/** Hashes and ids would fill the table. A search for one is long, so a run of 6 at every third place is enough. */
const ID_RUN = 6;
const ID_STRIDE = SHORTEST_ID - ID_RUN + 1;

/** Shifts one more UTF-16 unit into a run, as a byte. */
const extend = (run: number, unit: number) => (run << 8) | (unit % 251);

function idRun(text: string, start: number): number {
  let run = 1;
  for (let at = start; at < start + ID_RUN; at++) run = (run << 5) | (text.charCodeAt(at) & 31);
  return run;
}

const nextHash = (hash: number) => Math.imul(hash ^ (hash >>> 15), 0x9e3779b1);
const placeIn = ({ length }: Uint8Array, hash: number) => ((hash >>> 0) * 2 ** -32 * length) | 0;
const tableSize = (size: number) => Math.ceil(size / LINE_BYTES_A_BYTE);
const blockAt = (offset: number, size: number) => 1 << Math.floor((BLOCKS * offset) / size);

export class TextIndexer {
  readonly index: TextIndex;
  #block = 0;
  /** The texts that this block has had. Rules and reasons come again and again. */
  readonly #added = new Set<string>();

  constructor(size: number) {
    this.index = { version: INDEX_VERSION, size, table: new Uint8Array(tableSize(size)) };
  }

  /** `start` is where the record's line begins. */
  add(record: JournalRecord, start: number): void {
    const block = blockAt(start, this.index.size);
    if (block !== this.#block) this.#added.clear();
    this.#block = block;
    someText(record, this.#addText);
  }

  readonly #addText = (text: string, member?: string): boolean => {
    // Folding can lengthen a text, as `ß` to `ss`.
    if (text.length < RUN && foldCase(text).length < RUN) return false;
    if (member !== undefined && BY_CHANCE.test(text)) {
      const isId = member === 'hash' || member === 'id';
      for (let at = 0; isId && at + ID_RUN <= text.length; at += ID_STRIDE) this.#mark(idRun(text, at));
    } else if (!this.#added.has(text)) {
      this.#added.add(text);
      this.#addReadings(text);
    }
    return false;
  };

  #addReadings(text: string): void {
    for (let nestings = 0; nestings <= MOST_NESTINGS; nestings++) {
      const folded = foldCase(text);
      for (let at = 0, run = 0; at < folded.length; at++) {
        run = extend(run, folded.charCodeAt(at));
        if (at >= RUN - 1) this.#mark(run);
      }
      const before = text;
      if (!text.includes('\\') || (text = unescaped(text)) === before) return;
    }
    // A filter on a path reads JSON in a text to any depth, so this block is never ruled out.
    this.index.table.forEach((blocks, at, table) => (table[at] = blocks | this.#block));
  }

  #mark(run: number): void {
    const { table } = this.index;
    for (let hash = run, left = HASHES; left > 0; left--) {
      hash = nextHash(hash);
      const at = placeIn(table, hash);
      table[at] = (table[at] ?? 0) | this.#block;
    }
  }
}

/** For each test, its alternatives; for each of those, the runs that a block must all have. */
export type IndexQuery = number[][][];

/** Empty if an index can rule nothing out, as for a short text or a range. */
export function indexQuery(tests: LineTest[]): IndexQuery {
  return tests
    .filter(({ negated }) => !negated)
    .map((test) => {
      if (test.kind === 'act') return [[]];
      if (test.kind === 'request')
        return test.any.map((wanted) => ('parts' in wanted ? wanted.parts.flatMap(textRuns) : []));
      if (test.kind === 'value') return [textRuns(foldCase(spelledOut(test) ?? ''))];
      return test.any.map(foldCase).flatMap((form) => [textRuns(form), ...idRuns(form)]);
    })
    .filter((alternatives) => alternatives.every((runs) => runs.length > 0));
}

/** Text that a matching value must contain. A number has many spellings, and a label's `name=value` is in no line. */
export function spelledOut({ places, any = [] }: LineTest & { kind: 'value' }): string | undefined {
  const [wanted] = any;
  if (any.length !== 1 || !wanted || places.some(({ root }) => root === 'label')) return undefined;
  const text = wanted.test === 'exactly' ? wanted.text : wanted.test === 'like' ? wanted.parts[0] : undefined;
  return text !== undefined && /^[ -~]{3,}$/.test(text) && numberIn(text) === undefined ? text : undefined;
}

function textRuns(folded: string): number[] {
  const runs: number[] = [];
  for (let at = 0, run = 0; at < folded.length; at++) {
    run = extend(run, folded.charCodeAt(at));
    if (at >= RUN - 1) runs.push(run);
  }
  return runs;
}

/** An alternative for each way that the text can lie against the runs of an id. */
function idRuns(text: string): number[][] {
  if (text.length < SHORTEST_ID || !BY_CHANCE.test(text)) return [];
  return Array.from({ length: ID_STRIDE }, (_, first) => {
    const runs: number[] = [];
    for (let at = first; at + ID_RUN <= text.length; at += ID_STRIDE) runs.push(idRun(text, at));
    return runs;
  });
}

/** A bit for each block that may hold a match. */
function blocksWith({ table }: TextIndex, query: IndexQuery): number {
  const withAll = (runs: number[]) => {
    let blocks = ALL_BLOCKS;
    for (const run of runs) {
      for (let hash = run, left = HASHES; left > 0 && blocks !== 0; left--) {
        hash = nextHash(hash);
        blocks &= table[placeIn(table, hash)] ?? ALL_BLOCKS;
      }
    }
    return blocks;
  };
  const withAny = (alternatives: number[][]) => alternatives.reduce((blocks, runs) => blocks | withAll(runs), 0);
  return query.reduce((blocks, alternatives) => blocks & withAny(alternatives), ALL_BLOCKS);
}

const isWhole = ({ size, table }: TextIndex) => table instanceof Uint8Array && table.length === tableSize(size);

/** Those of the rows that the index does not rule out. */
export function narrowByIndex(rows: Rows, { size, offsets }: Summary, query: IndexQuery, index?: TextIndex): Rows {
  const blocks = index?.size === size && isWhole(index) ? blocksWith(index, query) : ALL_BLOCKS;
  if (blocks === ALL_BLOCKS) return rows;
  if (blocks === 0) return rows.subarray(0, 0);
  return keepRows(rows, (row) => (blocks & blockAt(offsets[2 * row] ?? 0, size)) !== 0);
}
