import type { Chain } from '../../core/journal/chain';
import type { Snapshot } from '../../core/journal/source';
import { prunedTree } from '../../core/keeping/sign';
import type { JournalTree } from '../../core/signing/journal-tree';
import { firstKept, printTree, readTree } from '../../core/signing/tree-file';
import { byDay, dayFileName } from '../folder/folder';
import { lastRecordIn } from '../../core/journal/last-record';
import { ForeignFolder, type JournalFolder, lastRecordOf } from './workspace-files';
import { mendDay } from './workspace-mend';

type Head = Chain['head'];

/** This studio's journal at one moment, with the tree that its signed files were made from. */
export interface Original extends Pick<Snapshot, 'chunks' | 'policies' | 'signed'> {
  chain: Chain;
  tree?: JournalTree;
}

/** What this studio remembers of the folder. */
export interface Memory {
  /** The head that it last wrote there. */
  written?: Head;
  /** Where its own journal started when the folder was chosen. What retention removes after that leaves the folder too. */
  since: number;
}

/**
 * Brings a folder up to date. Unless its last record and its head are this journal's, it throws `ForeignFolder` before
 * writing anything. The order is such that the folder checks whole after every step: the tree, the start,
 * policies and their history, lines from the oldest on, the head, and the checkpoint last.
 */
export async function updateFolder(
  folder: JournalFolder,
  original: Original,
  memory: Memory,
  progress: (done: number, total: number) => void,
): Promise<void> {
  const { chain, chunks } = original;
  // In this order: the command moves the start before it removes a day, so a day that it took is never seen as lost.
  const days = await folder.days();
  const found = await folder.chain();
  const last = await lastRecordOf([...days.values()]);
  if (days.size > 0 && !last && !found?.head.seq) throw foreign('has day files with no record in them');
  if (found && found.head.seq > 0 && ![chain.head.hash, memory.written?.hash].includes(found.head.hash)) {
    await placeOf(found.head, original, memory);
  }
  const end = last && (await placeOf(last, original, memory));

  const fresh = !found || (found.head.seq === 0 && !last);
  const pruning = !fresh && chain.start.seq > memory.since && chain.start.seq > found.start.seq;
  const start = fresh || pruning ? chain.start : found.start;
  await folder.put('tree', await treeFor(start.seq, await folder.text('tree'), original));
  if (fresh || pruning) {
    const head = found && found.head.seq >= start.seq ? found.head : { seq: start.seq - 1, hash: start.prev };
    await folder.writeChain({ ...found, v: 1, start, head, removed: chain.removed });
  }
  // Each time, so that a removal that was cut short is finished.
  if (chain.start.seq > memory.since) {
    for (const [day, file] of days) {
      if (((await lastRecordOf([file]))?.seq ?? Infinity) >= chain.start.seq) break;
      await folder.remove(day);
    }
  }
  await folder.addPolicies(original.policies ?? new Map<string, string>());
  const { keys, versions, checkpoint } = original.signed ?? {};
  // Until there is a record, a restore may yet bring another history.
  if (chain.head.seq > 0) await folder.put('versions', versions, { growing: true });
  if (keys) await folder.put('keys', keys, { growing: true });

  const ours = byDay(
    chunks.map(({ first = 0, last = Infinity, ...chunk }, index) => ({ ...chunk, first, last, index })),
  );
  const kept = [...ours].filter(([, ofDay]) => ofDay.some((chunk) => chunk.last >= start.seq));
  const claimed = found?.head.seq ?? 0;
  const whole = new Set<string>();
  for (const [day, ofDay] of kept) {
    const file = days.get(day);
    if (file && (await mendDay(folder, day, file, ofDay, claimed))) whole.add(day);
    if (!file && ofDay.some((chunk) => chunk.first <= claimed)) folder.mended.push({ name: dayFileName(day) });
  }
  for (const [done, [day, ofDay]] of kept.entries()) {
    if (whole.has(day)) continue;
    const from = end && days.has(day) ? end : { index: 0, offset: 0 };
    const lines: Blob[] = [];
    for (const { index, blob } of ofDay) {
      if (index >= from.index) lines.push(blob.slice(index === from.index ? from.offset : 0));
    }
    if (lines.some(({ size }) => size > 0)) await folder.append(day, lines);
    progress(done + 1, kept.length);
  }

  // The command may have moved the start meanwhile.
  const latest = (await folder.chain()) ?? { ...chain, start };
  if (latest.head.seq !== chain.head.seq) await folder.writeChain({ ...latest, head: chain.head });
  await folder.put('checkpoint', checkpoint);
}

/** The tree's file for a folder that starts at `start`. Undefined if there is none to give. */
async function treeFor(start: number, text: string, { tree: ours, chunks }: Original): Promise<string | undefined> {
  const theirs = readTree(text);
  if (!ours) return undefined;
  // The command moves the tree before the start, so one that is ahead is never moved back.
  const fits = theirs?.origin === ours.origin && theirs.first === ours.first && firstKept(theirs) >= start;
  const tree = fits ? { ...theirs, signers: ours.signers } : await prunedTree(ours, chunks, start);
  return tree && printTree(tree);
}

/** Where in our chunks the line after one of the folder's records begins. Throws unless that record is ours. */
async function placeOf(
  { seq, hash }: Head,
  { chain, chunks }: Original,
  { written, since }: Memory,
): Promise<{ index: number; offset: number }> {
  const is = (head?: Head) => head?.seq === seq && head.hash === hash;
  for (const [index, { first = 0, last = Infinity, blob }] of [...chunks.entries()].reverse()) {
    const found = first <= seq && seq <= last ? await lastRecordIn(blob, seq) : undefined;
    if (found?.record.hash === hash) return { index, offset: found.end };
  }
  const removedHere = seq < chain.start.seq && chain.start.seq > since && is(written);
  if (removedHere || is({ seq: chain.start.seq - 1, hash: chain.start.prev })) return { index: 0, offset: 0 };
  if (is(chain.head) || is(written)) {
    throw new ForeignFolder(`The folder has #${seq}, and this studio’s own is damaged. Check the chain in Log.`);
  }
  if (seq > chain.head.seq) throw foreign(`holds a journal that goes on to #${seq}, past this studio’s`);
  if (seq < chain.start.seq) throw foreign(`holds a journal that ends at #${seq}, before this studio’s starts`);
  throw foreign(`holds a different journal: its #${seq} is not this studio’s`);
}

function foreign(fact: string): ForeignFolder {
  return new ForeignFolder(
    `The folder ${fact}. It was left as it is. Choose another folder or, to go on from that journal, open it in Log and restore it into an empty studio.`,
  );
}
