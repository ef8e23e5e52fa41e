import { type Chain, EMPTY_CHAIN } from '../../core/journal/chain';
import { byDay } from '../folder/folder';
import { lastRecordIn } from '../folder/folder-end';
import type { JournalRecord } from '../../core/journal/record';
import { announce } from './changes';
import { database, writeDurably } from './database';
import { withEveryLock } from './locks';
import type { Contents } from './opened';
import { POLICY_CHOICE } from './policies';
import { policyAfterRestore } from './restore-policy';
import { treeAfterRestore } from './restore-tree';
import { addSegment, SEGMENT_STORES } from './segments';
import { DAMAGE, GIVEN_CHECKPOINTS, TREE } from './signing';
import { EMPTY_STATE, readState } from './state';
import { COPIED } from './usage';
import { WORKSPACE, type Workspace } from './workspace';

export type Restoring = { ok: true; records: number; head: number } | { ok: false; problem: string };

/** Undefined if this studio is empty. Two chains can never become one. */
export async function whyNotRestore(): Promise<Restoring | undefined> {
  const tx = (await database()).transaction(['segments', 'tail', 'pending']);
  const counts = await Promise.all(Array.from(tx.objectStoreNames, (name) => tx.objectStore(name).count()));
  if (counts.every((count) => count === 0)) return undefined;
  const problem =
    'This studio already has calls of its own, and two journals cannot be joined. Restore in another browser or profile, or download this studio’s journal and clear the site’s data first.';
  return { ok: false, problem };
}

/**
 * Stores the lines as they are, damage and all, in one transaction, so an interruption leaves nothing behind.
 * `ticket` is the greatest `ticket` or `seen` among them.
 */
export async function restore(
  contents: Contents,
  ticket: number,
  { signal, progress }: { signal: AbortSignal; progress: (done: number, total: number) => void },
): Promise<Restoring> {
  const { chunks, policies } = contents;
  const last = await greatestRecord(contents);
  const chain = chainOf(contents, last);
  const tree = await treeAfterRestore(contents, chain);
  const store = async (): Promise<Restoring> => {
    const refusal = await whyNotRestore();
    if (refusal) return refusal;
    signal.throwIfAborted();
    const before = await readState();
    const clock = [before.clock, last?.time].filter(isTime).sort().at(-1);
    const state = {
      ...EMPTY_STATE,
      generation: before.generation + 1,
      chain,
      ticket: Math.max(ticket, before.ticket),
      clock,
    };
    const { versions, choice } = await policyAfterRestore(contents, last, chain.head.seq);

    await writeDurably(['state', 'policies', 'versions', 'settings', ...SEGMENT_STORES], async (tx) => {
      // Copying the bytes, which takes longest, happens after the last request, while the transaction commits.
      signal.addEventListener('abort', () => abortIfOpen(tx));
      let done = 0;
      for (const [day, ofDay] of byDay(chunks)) {
        for (const { blob, summary, index } of ofDay) {
          await addSegment(tx, { day, blob, summary, index });
          progress(done++, chunks.length);
        }
      }
      const filed = new Set(await tx.objectStore('policies').getAllKeys());
      for (const [hash, text] of policies ?? []) if (!filed.has(hash)) await tx.objectStore('policies').put(text, hash);
      await tx.objectStore('state').put(state, 'journal');
      await tx.objectStore('settings').put(chain.head.seq, COPIED);
      await tx.objectStore('versions').clear();
      await Promise.all([
        ...versions.map((version) => tx.objectStore('versions').add(version)),
        tx.objectStore('settings').put(choice, POLICY_CHOICE),
        tx.objectStore('settings').put(tree, TREE),
        tx.objectStore('settings').put(tree.unheld ? [tree.unheld] : [], GIVEN_CHECKPOINTS),
        tx.objectStore('settings').delete(DAMAGE),
      ]);
      // A later start is not retention's work here, and must take no days out of the workspace folder.
      const workspace = (await tx.objectStore('settings').get(WORKSPACE)) as Workspace | undefined;
      if (workspace) await tx.objectStore('settings').put({ ...workspace, since: chain.start.seq }, WORKSPACE);
    });

    announce('journal', 'policy', `setting:${POLICY_CHOICE}`, `setting:${GIVEN_CHECKPOINTS}`, `setting:${DAMAGE}`);
    const records = chunks.reduce((sum, { summary }) => sum + summary.count, 0);
    return { ok: true, records, head: chain.head.seq };
  };
  return withEveryLock(store, signal);
}

function abortIfOpen(tx: { abort(): void }): void {
  try {
    tx.abort();
  } catch {
    // Too late: it is being committed, whole.
  }
}

async function greatestRecord({ chunks }: Contents): Promise<JournalRecord | undefined> {
  const chunk = chunks.toSorted((a, b) => a.summary.last - b.summary.last).at(-1);
  return chunk && (await lastRecordIn(chunk.blob, chunk.summary.last))?.record;
}

/**
 * Restoring vouches for nothing. Lines without a `chain.json` start at #1, so what an extract lacks stays missing,
 * and a head beyond the last line stays the head, so a cut end stays cut.
 */
function chainOf({ chain = EMPTY_CHAIN }: Contents, last: JournalRecord | undefined): Chain {
  return last && last.seq > chain.head.seq ? { ...chain, head: { seq: last.seq, hash: last.hash } } : chain;
}

function isTime(time: string | undefined): time is string {
  return time !== undefined && new Date(time).toJSON() === time;
}
