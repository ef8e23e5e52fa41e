import type { Chain } from '../../core/journal/chain';
import { lastRecordIn } from '../folder/folder-end';
import { recordsIn } from '../../core/journal/lines';
import { type Caution, expired, type Removal } from '../../journal/retention';
import { announce } from './changes';
import { writeDurably } from './database';
import { withJournalLock, withTreeLock, withWorkspaceLock } from './locks';
import { SEGMENT_STORES } from './segments';
import { readSetting, updateSetting } from './settings';
import { catchUp, TREE, treeAfterRemoval } from './signing';
import { readStoredChunks, type StoredChunk } from './stored-chunks';
import { readState } from './state';

export const RETENTION = 'retention';

/** Days that wait for a person's word. */
export interface Question {
  removal: Removal;
  cautions: Caution[];
}

export interface Retention {
  /** Absent when retention is off. */
  keep?: number;
  /** Once asked, it stays until it is answered, even if its reasons pass: a wrong clock must not win by waiting. */
  question?: Question;
  last?: { removal: Removal; time: string };
}

export async function readRetention(): Promise<Retention> {
  return (await readSetting<Retention>(RETENTION)) ?? {};
}

export function changeRetention(changes: Retention): Promise<void> {
  return updateSetting<Retention>(RETENTION, (stored) => ({ ...stored, ...changes }));
}

export interface Plan {
  removal: Removal;
  going: StoredChunk[];
  staying: StoredChunk[];
}

/** What keeping `keep` days would remove now, up to `lastDay` if that is given. Undefined if nothing. */
export async function planRemoval(keep: number, lastDay?: string): Promise<Plan | undefined> {
  const { chain, spans } = await readStoredChunks();
  const old = expired(spans, keep, new Date().toISOString());
  const later = old.findIndex(({ day }) => lastDay !== undefined && day > lastDay);
  const going = later === -1 ? old : old.slice(0, later);
  if (going.length === 0) return undefined;
  const days = [...new Set(going.map(({ day }) => day))];
  const last = going.findLast(({ count }) => count > 0)?.last ?? chain.start.seq - 1;
  return { removal: { days, first: chain.start.seq, last }, going, staying: spans.slice(going.length) };
}

/**
 * In one transaction: moves the start of the chain and of the tree, and removes the days, their deliveries in the outbox and the question about them.
 * Never more goes than `removal` names, and nothing if retention was changed while this waited for its turn.
 */
export function removeDays(keep: number, { removal, cautions }: Question): Promise<void> {
  const remove = async () => {
    const [state, plan] = await Promise.all([readState(), planRemoval(keep, removal.days.at(-1))]);
    if (!plan) return changeRetention({ question: undefined });
    const damaged = cautions.some(({ kind }) => kind === 'findings');
    const start = await startAfter(plan, state.chain, damaged);
    const chain = { ...state.chain, start, removed: { seq: start.seq - 1, day: plan.removal.days.at(-1) ?? '' } };
    const tree = await treeAfterRemoval(start);
    const last = { removal: { ...plan.removal, last: start.seq - 1 }, time: new Date().toISOString() };

    await writeDurably(['state', 'tail', 'outbox', 'settings', ...SEGMENT_STORES], async (tx) => {
      const setting = (await tx.objectStore('settings').get(RETENTION)) as Retention | undefined;
      if (setting?.keep !== keep) return;
      await Promise.all(
        plan.going.flatMap(({ place }) =>
          'segment' in place
            ? SEGMENT_STORES.map((store) => tx.objectStore(store).delete(place.segment))
            : place.rows.map((seq) => tx.objectStore('tail').delete(seq)),
        ),
      );
      const tail = await tx.objectStore('tail').getAll();
      const tailBytes = tail.reduce((bytes, { line }) => bytes + line.length, 0);
      const deliveries = await tx
        .objectStore('outbox')
        .index('seq')
        .getAllKeys(IDBKeyRange.bound(0, start.seq, true, true));
      await Promise.all([
        tx.objectStore('state').put({ ...state, chain, tailLines: tail.length, tailBytes }, 'journal'),
        tx.objectStore('settings').put(tree, TREE),
        ...deliveries.map((id) => tx.objectStore('outbox').delete(id)),
        tx.objectStore('settings').put({ keep, last }, RETENTION),
      ]);
    });
    announce('journal', 'outbox', `setting:${RETENTION}`);
  };
  // The tree takes in the records first, and calls need not wait for that.
  return withWorkspaceLock(() => withTreeLock(() => catchUp().then(() => withJournalLock(remove))));
}

/**
 * The start follows the last record that goes, so that whatever is wrong after it stays visible.
 * Where the days that go are damaged, their last record cannot be trusted, and the first that stays is taken instead.
 */
async function startAfter({ going, staying }: Plan, { start, head }: Chain, damaged: boolean): Promise<Chain['start']> {
  const pastHead = { seq: head.seq + 1, prev: head.hash };
  if (damaged) {
    const lines = await staying.find(({ count }) => count > 0)?.blob();
    const [first] = recordsIn(new Uint8Array((await lines?.arrayBuffer()) ?? new ArrayBuffer()));
    return first && first.seq <= head.seq ? { seq: Math.max(start.seq, first.seq), prev: first.prev } : pastHead;
  }
  const lines = await going.findLast(({ count }) => count > 0)?.blob();
  const last = lines && (await lastRecordIn(lines))?.record;
  return last && last.seq >= start.seq ? { seq: last.seq + 1, prev: last.hash } : start;
}
