// What blame keeps of each line that is not blank. A row is such a line, counted from 0 through the whole journal.

const UNREADABLE = ['not-record', 'indented', 'too-long', 'not-utf8'] as const;
/** The line's own word cannot be taken for its number and links. */
const UNTRUSTED = [...UNREADABLE, 'edited', 'repeated-key', 'newer', 'renumbered'] as const;
/** It matches its own hash, but not the chain. */
const HASHED_ANEW = ['rehashed', 'relinked', 'off-start', 'off-head'] as const;
/** It is as it was sealed, but not where it belongs. */
const MISPLACED = ['moved', 'swapped', 'repeated', 'forked'] as const;
const CONDITIONS = ['intact', ...UNTRUSTED, ...HASHED_ANEW, ...MISPLACED] as const;

export type Condition = (typeof CONDITIONS)[number];
export type Damage = Exclude<Condition, 'intact'>;

const oneOf = (some: readonly Condition[]) => (condition: string) => some.includes(condition as Condition);
export const isUnreadable = oneOf(UNREADABLE);
export const isUntrusted = oneOf(UNTRUSTED);
export const isAsSealed = oneOf(['intact', ...MISPLACED]);

/** What was learnt of a row by comparing whole hashes, and by checking proofs. */
export const RowFlag = {
  /** Its `prev` is the hash of the row before it, or the start's if it is the first. */
  follows: 1,
  holdsStart: 2,
  holdsHead: 4,
  holdsCheckpoint: 8,
  wrongProof: 16,
  /** It gives itself a number. */
  claimsNumber: 32,
  /** It stands in no record's place, and its `seq` is that of the record before it. */
  stray: 64,
} as const;

type Flag = (typeof RowFlag)[keyof typeof RowFlag];

/** Rows packed at 22 bytes each, however much is wrong. Of a hash they keep only its `fingerprint`. */
export interface Columns {
  claimed: Float64Array;
  hash: Uint32Array;
  prev: Uint32Array;
  /** Counted from 0 in its chunk. */
  line: Uint32Array;
  condition: Uint8Array;
  flags: Uint8Array;
}

export function createColumns(count: number): Columns {
  const [hash, prev, line] = [new Uint32Array(count), new Uint32Array(count), new Uint32Array(count)];
  const [condition, flags] = [new Uint8Array(count), new Uint8Array(count)];
  return { claimed: new Float64Array(count), hash, prev, line, condition, flags };
}

export const packCondition = (condition: Condition): number => CONDITIONS.indexOf(condition);

/** 32 bits of a hash, which only tell one fault from another. */
export function fingerprint(hash: string): number {
  let print = 0;
  for (let index = 0; index < 8; index++) print = (Math.imul(print, 61) + hash.charCodeAt(index)) | 0;
  return print >>> 0;
}

/** Throws at a bad index, which is a bug. */
export function at<Item>(items: ArrayLike<Item>, index: number): Item {
  const item = items[index];
  if (item === undefined) throw new RangeError(`There is no item ${index} among ${items.length}.`);
  return item;
}

export class Rows {
  readonly count: number;
  readonly #columns: Columns;
  readonly #seq: Float64Array;

  constructor(chunks: Columns[]) {
    this.count = chunks.reduce((sum, { line }) => sum + line.length, 0);
    this.#columns = createColumns(this.count);
    let row = 0;
    for (const chunk of chunks) {
      for (const name of Object.keys(chunk) as (keyof Columns)[]) this.#columns[name].set(chunk[name], row);
      row += chunk.line.length;
    }
    this.#seq = this.#columns.claimed.slice();
  }

  /** The number that the line gives itself. */
  claimed(row: number): number | undefined {
    return this.has(row, RowFlag.claimsNumber) ? at(this.#columns.claimed, row) : undefined;
  }

  /** The number that it is taken to have, once `numberRows` has been through. */
  seq(row: number): number {
    return at(this.#seq, row);
  }

  hash(row: number): number {
    return at(this.#columns.hash, row);
  }

  prev(row: number): number {
    return at(this.#columns.prev, row);
  }

  line(row: number): number {
    return at(this.#columns.line, row);
  }

  condition(row: number): Condition {
    return at(CONDITIONS, at(this.#columns.condition, row));
  }

  has(row: number, flag: Flag): boolean {
    return (at(this.#columns.flags, row) & flag) !== 0;
  }

  /** Whether the row's own word can be taken for its number and links. */
  isTrusted(row: number): boolean {
    const condition = this.condition(row);
    return condition === 'intact' || !isUntrusted(condition);
  }

  /** The first row that passes a test. */
  find(test: (row: number) => boolean): number | undefined {
    for (let row = 0; row < this.count; row++) if (test(row)) return row;
    return undefined;
  }

  blame(row: number, damage: Damage): void {
    this.#columns.condition[row] = packCondition(damage);
  }

  renumber(row: number, seq: number): void {
    this.#seq[row] = seq;
  }

  flag(row: number, flag: Flag): void {
    this.#columns.flags[row] = at(this.#columns.flags, row) | flag;
  }
}
