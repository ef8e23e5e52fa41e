// The two ways in which another journal takes the place of a studio's own. Each begins a new generation.
import { type Chain, EMPTY_CHAIN } from '../journal/chain';
import { lastRecordIn } from '../journal/last-record';
import { chunkAround, type Snapshot } from '../journal/source';
import { Outdated } from '../journal/state';
import { type Trust, verifyJournal } from '../journal/verify-journal';
import { newTree, treeFrom, treeGrowth } from '../signing/journal-tree';
import { readCheckpoint } from '../signing/signed-checkpoint';
import { entriesOf } from '../signing/signed-files';
import { firstKept, readTree } from '../signing/tree-file';
import { damageOf, remembering } from './check';
import { hashInForce, type JournalStore, type SnapshotReader, type Stored, type StoredTree } from './journal-store';
import { policyAfterRestore } from './restored-policy';

/** Nothing was changed. The message says why, and what to do. */
export class Refused extends Error {}

/**
 * Removes every record and starts again at #1, by today's clock, with a note of where the old journal ended.
 * `head` is the hash of the last record that the user knew of.
 */
export async function startNewJournal(store: JournalStore, head: string, time: string): Promise<void> {
  const { generation } = (await store.snapshot()).state;
  await store.commit(generation, ({ state, hasPendingCalls, retention: { keep }, notes: { policyChoice } }) => {
    if (state.chain.head.hash !== head) {
      throw new Refused('A call was recorded just now. Download the journal again, if you want it.');
    }
    if (hasPendingCalls) throw new Refused('A call is waiting or under way. Answer it or let it end, then try again.');
    const chain = { ...EMPTY_CHAIN, started: { time, after: state.chain.head } };
    return {
      clear: true,
      state: { generation: generation + 1, chain, ticket: 0 },
      notes: { policyChoice },
      retention: { keep, clockSeen: time },
    };
  });
}

/** Two chains can never become one. */
export function requireEmpty({ hasLines, hasPendingCalls }: Stored): void {
  if (!hasLines && !hasPendingCalls) return;
  throw new Refused(
    'This studio already has calls of its own, and two journals cannot be joined. Choose Start a new journal in Settings, which offers a download of this one first, and then restore.',
  );
}

/**
 * Stores a journal's lines as they are, damage and all, together with the checkpoints that were given for it and
 * with its verdict under them. `ticket` is the greatest `ticket` or `seen` in its lines. Gives the new head's number.
 */
export async function restoreJournal(
  store: JournalStore,
  reader: SnapshotReader,
  journal: Snapshot,
  { trust, ticket, now, signal }: { trust: Trust; ticket: number; now: string; signal?: AbortSignal },
): Promise<number> {
  const { chunks, chainProblem, signed = {}, policies = new Map<string, string>() } = journal;
  // A restored journal gets a sound start and head, which would hide the damage.
  if (chainProblem !== undefined) throw new Refused(`${chainProblem} Or open the journal without it.`);
  if (journal.chain?.period ?? signed['period.tlog-proof'] !== undefined) {
    throw new Refused(
      'These files are one period of a longer journal, and budgets would miss the calls outside it. Restore the whole journal’s zip or folder.',
    );
  }
  const studio = await store.snapshot();
  requireEmpty(studio);

  const greatest = chunks.toSorted((a, b) => (a.last ?? 0) - (b.last ?? 0)).at(-1);
  const last = greatest && (await lastRecordIn(greatest.blob, greatest.last))?.record;
  // Lines without a `chain.json` start at #1, so what an extract lacks stays missing, and a cut end stays cut.
  const given = journal.chain ?? EMPTY_CHAIN;
  const chain = last && last.seq > given.head.seq ? { ...given, head: { seq: last.seq, hash: last.hash } } : given;
  const added = new Map([...policies].filter(([hash]) => !studio.policies?.has(hash)));
  const restored = {
    ...journal,
    chain,
    policies: new Map([...(studio.policies ?? []), ...added]),
    policiesNotUtf8: [],
  };
  const theirs = await restoredTree(journal, chain);
  const growth = treeGrowth(theirs.tree ?? newTree(chain.start), reader.growTree);
  const verification = await verifyJournal(restored, trust, reader, growth.take);

  let checkpoints = remembering(trust.remembered, trust.checkpoint, verification);
  let holdsSigned = true;
  for (const objection of verification.objections) {
    // No later check here could find this again, and a new signature would hide it.
    if ('text' in objection) {
      throw new Refused(`${objection.text} Get another copy, or open the journal without its checkpoint.`);
    }
    if (objection.kind !== 'signed-record') continue;
    checkpoints = remembering(checkpoints, verification.signature?.head, {});
    holdsSigned = false;
  }
  const damage = damageOf(verification, now);
  const changed = damage?.result.changed.length ? damage.result.changed : undefined;
  const tree = { ...theirs, tree: growth.through(verification.soundThrough), unproved: theirs.unproved && holdsSigned };
  const { versions, choice } = await policyAfterRestore(journal, studio, { last, seq: chain.head.seq, time: now });
  const clock = last && new Date(last.time).toJSON() === last.time ? last.time : undefined;

  const { generation } = studio.state;
  const decide = (stored: Stored) => {
    requireEmpty(stored);
    if (hashInForce(stored) !== hashInForce(studio)) throw new Outdated('A policy was saved just now. Restore again.');
    return {
      clear: true as const,
      add: { chunks, policies: added, versions },
      state: { generation: generation + 1, chain, ticket, clock, changed },
      notes: { tree, damage, checkpoints, policyChoice: choice, copiedThrough: chain.head.seq },
      retention: { keep: stored.retention.keep, clockSeen: stored.retention.clockSeen },
    };
  };
  await store.commit(generation, decide, signal);
  return chain.head.seq;
}

/** The tree that goes on from a journal's signed files, if they have one that reaches its start. */
async function restoredTree({ chunks, signed = {} }: Snapshot, { start }: Chain): Promise<StoredTree> {
  const stored: StoredTree = { keys: entriesOf(signed.keys), checkpoint: signed.checkpoint };
  const from = readTree(signed.tree);
  if (!from) return stored;
  const seq = firstKept(from) - 1;
  const chunk = seq >= start.seq ? chunkAround(chunks, seq) : undefined;
  const hash = seq === start.seq - 1 ? start.prev : chunk && (await lastRecordIn(chunk.blob, seq))?.record.hash;
  if (hash === undefined) return stored;
  const checkpoint = readCheckpoint(signed.checkpoint ?? '');
  const fits = !('problem' in checkpoint) && checkpoint.first === from.first && checkpoint.size >= from.removed.size;
  return { ...stored, tree: treeFrom(from, hash), unproved: fits };
}
