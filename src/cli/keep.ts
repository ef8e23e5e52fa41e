import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { counted } from '../core/call/wording';
import { EMPTY_CHAIN } from '../core/journal/chain';
import { recordsIn } from '../core/journal/lines';
import type { JournalRecord } from '../core/journal/record';
import { describeRemoval, Misfiled, planRemoval } from '../core/keeping/removal';
import { frontierThrough, printTree, readTree } from '../core/signing/tree-file';
import { loadPolicy } from '../core/syntax/load';
import { CHAIN_FILE, printChain } from '../storage/folder/chain-file';
import { chunksOf, type Folder } from './folder';
import { nodeHashBytes } from './node-digest';
import { Exit, Misuse, say, warn } from './output';
import { replaceFile } from './replace-file';
import { verifyFolder } from './verify';

/** Removes the days older than `days`. Unless `yes`, it refuses where the studio would ask. */
export async function keep(folder: Folder<string>, days: number, yes: boolean): Promise<void> {
  if (folder.chainProblem !== undefined) throw new Misuse(`${folder.chainProblem} Nothing was removed.`);
  const parts = folder.files.flatMap(({ day, ...file }) => (day === undefined ? [] : [{ ...file, day }]));
  let newest: JournalRecord | undefined;
  for await (const { bytes } of chunksOf(parts.slice(-1))) for (const record of recordsIn(bytes)) newest = record;
  // A folder does not say which policy is in force, so the newest record's stands for it.
  const text = newest && folder.policies?.get(newest.policy.hash);
  const parsed = text === undefined ? undefined : await loadPolicy(text);

  const verify = async () => {
    const verification = await verifyFolder(folder);
    const { verdict, first } = verification.explanation;
    if (verdict === 'newer') throw new Misuse('The journal is in a newer format. Update okay-guard.');
    if (folder.chain || first <= 1) return verification;
    throw new Misuse(`This is an extract: no ${CHAIN_FILE} accounts for its start. Nothing was removed.`);
  };
  const chain = folder.chain ?? { ...EMPTY_CHAIN, ...(newest && { head: { seq: newest.seq, hash: newest.hash } }) };
  const plan = await planRemoval(
    { chain, parts, verify, bytes: (part) => chunksOf([part]) },
    { keep: days, now: new Date().toISOString(), policy: parsed?.ok ? parsed.policy : undefined },
  ).catch((error: unknown) => {
    throw error instanceof Misfiled ? new Misuse(`${error.message} Nothing was removed.`) : error;
  });
  if (!plan) return say([`Nothing removed: no day is older than ${counted(days, 'day')}.`]);

  const removal = describeRemoval(plan.removal);
  if (plan.cautions.length > 0 && !yes) {
    process.exitCode = Exit.no;
    const reasons = plan.cautions.map(({ message }) => `  ${message}`);
    warn(`Nothing removed. It would remove ${removal}, but:`, ...reasons, 'Add --yes to remove them anyway.');
    return;
  }
  await moveTree(folder, plan.chain.start.seq);
  replaceFile(join(folder.path, CHAIN_FILE), printChain(plan.chain), { flush: true });
  for (const { file } of plan.going) rmSync(file);
  await say([`Removed ${removal}.`]);
}

/** Has `journal/tree` stand for the records before `start`. Where some are lost, the studio that signs must do it. */
async function moveTree(folder: Folder, start: number): Promise<void> {
  const tree = readTree(folder.signed?.tree);
  const removed =
    tree && (await frontierThrough(tree, start - 1, chunksOf(folder.files), { hashBytes: nodeHashBytes }));
  if (removed) replaceFile(join(folder.path, 'tree'), printTree({ ...tree, removed }), { flush: true });
}
