import type { StoreNames } from 'idb';
import type { Change } from '../../core/guard/store';
import { dayOf } from '../../core/journal/chain';
import { requireBasis } from '../../core/journal/state';
import type { Delivery } from './outbox-delivery';
import { APPROVALS } from './approvals';
import { announce, type Topic } from './changes';
import { database, type StoredState, type TailRow, writeDurably } from './database';
import { deliveriesOf } from './outbox';
import type { Schema } from './schema';
import {
  addSegment,
  bytesOf,
  groupRows,
  type NewSegment,
  newSegment,
  SEGMENT_BYTES,
  SEGMENT_LINES,
  SEGMENT_STORES,
  sizeOf,
} from './segments';
import { EMPTY_STATE } from './state';

/** More lines than this left over from a fold make a short segment, or each batch of an import would rewrite as many rows. */
const MOST_LEFT_OVER = 100;

export interface Layout {
  segments: NewSegment[];
  /** For the tail. */
  rows: TailRow[];
  replacesTail: boolean;
}

/** Writes a change, and the messages about its `questions`, in one durable transaction. A full tail is folded. */
export async function writeChange(
  change: Change<StoredState>,
  questions: Delivery[] = [],
  layout?: Layout,
): Promise<void> {
  const { basis, state, sealed, pending, ended, approvals } = change;
  const { segments, rows, replacesTail } = layout ?? (await layOut(change));
  const next: StoredState = {
    ...state,
    tailLines: (replacesTail ? 0 : state.tailLines) + rows.length,
    tailBytes: (replacesTail ? 0 : state.tailBytes) + sizeOf(rows),
  };
  const live = sealed.filter(({ record }) => !record.imported);
  const deliveries = [...questions, ...sealed.flatMap(deliveriesOf)];

  const stores: StoreNames<Schema>[] = ['state', 'tail', 'pending', 'ended', 'outbox', 'versions', ...SEGMENT_STORES];
  await writeDurably(approvals ? [...stores, 'settings'] : stores, async (tx) => {
    const [stored = EMPTY_STATE, inForce] = await Promise.all([
      tx.objectStore('state').get('journal'),
      tx.objectStore('versions').openCursor(null, 'prev'),
    ]);
    requireBasis({ state: stored, policy: inForce?.value.hash }, basis);
    await Promise.all([
      tx.objectStore('state').put(next, 'journal'),
      replacesTail && tx.objectStore('tail').clear(),
      ...segments.map((segment) => addSegment(tx, segment)),
      ...rows.map((row) => tx.objectStore('tail').add(row)),
      ...live.map(({ record }) => tx.objectStore('pending').delete(record.id)),
      ...pending.map((call) => tx.objectStore('pending').put(call)),
      ...ended.map((endedCall) => tx.objectStore('ended').put(endedCall)),
      approvals && tx.objectStore('settings').put({ generation: state.generation, approvals }, APPROVALS),
      ...deliveries.map((delivery) => tx.objectStore('outbox').put(delivery)),
    ]);
  });

  const topics: Topic[] = [];
  if (segments.length + rows.length > 0) topics.push('journal');
  const calls = [...live.map(({ record }) => record.id), ...pending.map(({ draft }) => draft.id)];
  if (calls.length > 0) topics.push('pending');
  if (deliveries.length > 0) topics.push('outbox');
  if (approvals) topics.push(`setting:${APPROVALS}`);
  announce(topics, calls);
}

/** Where new lines go: behind the tail or, once that is full, with the tail into segments and a new, short tail. */
export async function layOut(
  { state, sealed }: Change<StoredState>,
  segmentOf = (day: string, rows: TailRow[]) => newSegment(day, bytesOf(rows)),
): Promise<Layout> {
  const rows = sealed.map(({ record, line }): TailRow => ({ seq: record.seq, day: dayOf(record.time), line }));
  const full = state.tailLines + rows.length >= SEGMENT_LINES || state.tailBytes + sizeOf(rows) >= SEGMENT_BYTES;
  if (!full) return { segments: [], rows, replacesTail: false };

  const groups = groupRows([...(await (await database()).getAll('tail')), ...rows]);
  const last = groups.at(-1);
  const rest = last && !last.full && last.rows.length <= MOST_LEFT_OVER ? groups.pop() : undefined;
  const segments = groups.map((group) => segmentOf(group.day, group.rows));
  return { segments, rows: rest?.rows ?? [], replacesTail: true };
}
