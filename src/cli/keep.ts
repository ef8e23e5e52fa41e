import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { counted } from '../core/call/wording';
import { EMPTY_CHAIN } from '../core/journal/chain';
import { recordsIn } from '../core/journal/lines';
import type { JournalRecord } from '../core/journal/record';
import { type ClockSteps, stepsOfDays } from '../core/keeping/clock-steps';
import { describeRemoval, dueByClock, Misfiled, planRemoval } from '../core/keeping/removal';
import { frontierThrough, printTree, readTree } from '../core/signing/tree-file';
import { loadPolicy } from '../core/syntax/load';
import { CHAIN_FILE, printChain } from '../storage/folder/chain-file';
import { chunksOf, type Folder } from './folder';
import { nodeHashBytes } from './node-digest';
import { Exit, Misuse, say, warn } from './output';
import { replaceFile } from './replace-file';
import { verifyFolder } from './verify';

const ANYWAY = 'Add --yes to remove them anyway.';

/** Removes the days older than `days`. Unless `yes`, it refuses where the studio would ask. */
export async function keep(folder: Folder<string>, days: number, yes: boolean): Promise<void> {
  if (folder.chainProblem !== undefined) throw new Misuse(`${folder.chainProblem} Nothing was removed.`);
  const parts = folder.files.flatMap(({ day, ...file }) => (day === undefined ? [] : [{ ...file, day }]));
  let newest: JournalRecord | undefined;
  for await (const { bytes } of chunksOf(parts.slice(-1))) for (const record of recordsIn(bytes)) newest = record;
  // A folder does not say which policy is in force, so the newest record's stands for it.
  const text = newest && folder.policies?.get(newest.policy.hash);
  const parsed = text === undefined ? undefined : await loadPolicy(text);

  let verifying: ReturnType<typeof verifyFolder> | undefined;
  const verify = async () => {
    const verification = await (verifying ??= verifyFolder(folder));
    const { verdict, first } = verification.explanation;
    if (verdict === 'newer') throw new Misuse('The journal is in a newer format. Update okay-guard.');
    if (folder.chain || first <= 1) return verification;
    throw new Misuse(`This is an extract: no ${CHAIN_FILE} accounts for its start. Nothing was removed.`);
  };
  const chain = folder.chain ?? { ...EMPTY_CHAIN, ...(newest && { head: { seq: newest.seq, hash: newest.hash } }) };
  const journal = { chain, parts, verify, bytes: (part: (typeof parts)[number]) => chunksOf([part]) };
  const terms = { keep: days, now: new Date().toISOString(), policy: parsed?.ok ? parsed.policy : undefined };
  const planBy = (clock?: ClockSteps) =>
    planRemoval(journal, { ...terms, clock }).catch((error: unknown) => {
      throw error instanceof Misfiled ? new Misuse(`${error.message} Nothing was removed.`) : error;
    });
  const all = await planBy();
  if (!all) return say([`Nothing removed: no day is older than ${counted(days, 'day')}.`]);

  // A file that is left from a removal which was cut short stands before a gap that is no step of the clock.
  const present = parts.filter(({ day }) => day > (chain.removed?.day ?? ''));
  const clock = yes ? undefined : stepsOfDays(present, days, terms.now);
  const { waiting, asks, doubt = '' } = dueByClock(parts, { ...terms, clock });
  const reasons = [...all.cautions.map(({ message }) => message), ...(asks ? [doubt] : [])];
  if (reasons.length > 0 && !yes) {
    process.exitCode = Exit.no;
    const refusal = `Nothing removed. It would remove ${describeRemoval(all.removal)}, but:`;
    warn(refusal, ...reasons.map((reason) => `  ${reason}`), ANYWAY);
    return;
  }

  const plan = waiting.length > 0 ? await planBy(clock) : all;
  const stay = `${counted(waiting.length, 'day stays', 'days stay')} for now. ${doubt} ${ANYWAY}`;
  if (!plan) return say([`Nothing removed: ${stay}`]);
  await moveTree(folder, plan.chain.start.seq);
  replaceFile(join(folder.path, CHAIN_FILE), printChain(plan.chain), { flush: true });
  for (const { file } of plan.going) rmSync(file);
  await say([`Removed ${describeRemoval(plan.removal)}.`, ...(plan === all ? [] : [stay])]);
}

/** Has `journal/tree` stand for the records before `start`. Where some are lost, the studio that signs must do it. */
async function moveTree(folder: Folder, start: number): Promise<void> {
  const tree = readTree(folder.signed?.tree);
  const removed =
    tree && (await frontierThrough(tree, start - 1, chunksOf(folder.files), { hashBytes: nodeHashBytes }));
  if (removed) replaceFile(join(folder.path, 'tree'), printTree({ ...tree, removed }), { flush: true });
}
