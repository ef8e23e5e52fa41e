import type { Chain } from '../../core/journal/chain';
import { at, type Damage, isAsSealed, isUnreadable, RowFlag, type Rows } from './rows';

export interface Numbers {
  first: number;
  last: number;
}

export type Fault =
  /** `rowBefore` and `rowAfter` are the rows on either side, where there are any. */
  | { kind: 'missing'; numbers: Numbers; rowBefore?: number; rowAfter?: number }
  /** Lines that stand in no record's place have no `numbers`. */
  | { kind: Damage | 'policy' | 'certificate'; numbers?: Numbers; rows: number[] };

export type RowsFault = Exclude<Fault, { kind: 'missing' }>;

export interface Blamed {
  rows: Rows;
  sorted: Uint32Array;
  chain: Chain | undefined;
  /** By the first row that names each absent or altered policy. */
  badPolicies: ReadonlyMap<number, unknown>;
  sameFile: (row: number, other: number) => boolean;
}

const IN_BLOCKS: ReadonlySet<Fault['kind']> = new Set(['moved', 'repeated', 'forked', 'newer']);

/** Every fault, by record number. A block that was moved, repeated or made unreadable is one fault. */
export function* faultsIn(blamed: Blamed): Generator<Fault> {
  let open: Fault | undefined;
  for (const fault of singleFaults(blamed)) {
    if (open && open.kind !== 'missing' && fault.kind !== 'missing' && continues(open, fault, blamed)) {
      open.rows.push(...fault.rows);
      if (fault.numbers) open.numbers = { first: (open.numbers ?? fault.numbers).first, last: fault.numbers.last };
    } else {
      if (open) yield open;
      open = fault;
    }
  }
  if (open) yield open;
}

function continues(open: RowsFault, next: RowsFault, { rows, sameFile }: Blamed): boolean {
  const [last, row] = [at(open.rows, open.rows.length - 1), at(next.rows, 0)];
  if (isUnreadable(open.kind) && isUnreadable(next.kind)) return row === last + 1 && sameFile(last, row);
  return open.kind === next.kind && IN_BLOCKS.has(open.kind) && rows.seq(row) <= rows.seq(last) + 1;
}

function* singleFaults({ rows, sorted, chain, badPolicies }: Blamed): Generator<Fault> {
  // With no chain.json, lines may start anywhere: they are then an extract.
  let expected = chain?.start.seq;
  let rowBefore: number | undefined;
  for (const row of sorted) {
    const seq = rows.seq(row);
    const stray = rows.has(row, RowFlag.stray);
    if (!stray) {
      if (expected !== undefined && seq > expected) {
        yield { kind: 'missing', numbers: { first: expected, last: seq - 1 }, rowBefore, rowAfter: row };
      }
      if (expected === undefined || seq >= expected) expected = seq + 1;
    }
    rowBefore = row;

    const condition = rows.condition(row);
    const numbers = stray ? undefined : { first: seq, last: seq };
    if (condition !== 'intact') yield { kind: condition, numbers, rows: [row] };
    if (badPolicies.has(row)) yield { kind: 'policy', numbers, rows: [row] };
    if (rows.has(row, RowFlag.wrongProof) && isAsSealed(condition)) yield { kind: 'certificate', numbers, rows: [row] };
  }
  if (chain && expected !== undefined && expected <= chain.head.seq) {
    yield { kind: 'missing', numbers: { first: expected, last: chain.head.seq }, rowBefore };
  }
}
