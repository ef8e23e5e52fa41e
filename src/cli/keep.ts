import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { counted } from '../core/call/wording';
import { type Chain, dayOf, EMPTY_CHAIN } from '../core/journal/chain';
import { CHAIN_FILE, printChain } from '../storage/folder/chain-file';
import { recordsIn } from '../core/journal/lines';
import type { JournalRecord } from '../core/journal/record';
import { cautionsFor, describeRemoval, expired, firstKeptDay } from '../journal/retention';
import { historyNeeds } from '../core/policy/history';
import { parsePolicy } from '../core/syntax/parse';
import { frontierThrough, printTree, readTree } from '../core/signing/tree-file';
import { type Folder, type LinesFile, chunksOf } from './folder';
import { nodeHashBytes } from './node-digest';
import { Exit, Misuse, say, warn } from './output';
import { checkFolder } from './verify';

/** What some files hold. */
interface FileContents {
  first?: JournalRecord;
  last?: JournalRecord;
  runs: Set<string>;
}

/** Removes the days older than `days`. Unless `yes`, it refuses where the studio would ask. */
export async function keep(folder: Folder<string>, days: number, yes: boolean): Promise<void> {
  if (folder.chainProblem !== undefined) throw new Misuse(`${folder.chainProblem} Nothing was removed.`);
  const now = new Date().toISOString();
  const dated = folder.files.flatMap(({ day, ...file }) => (day === undefined ? [] : [{ ...file, day }]));
  const going = expired(dated, days, now);
  const lastDay = going.at(-1)?.day;
  if (lastDay === undefined) return say([`Nothing removed: no day is older than ${counted(days, 'day')}.`]);

  const { result } = await checkFolder(folder);
  if (result.verdict === 'newer') throw new Misuse('The journal is in a newer format. Update okay-guard.');
  if (!folder.chain && result.first > 1) {
    throw new Misuse(`This is an extract: no ${CHAIN_FILE} accounts for its start. Nothing was removed.`);
  }
  const staying = dated.slice(going.length);
  const gone = await survey(going, firstKeptDay(days, now));
  const newest = await survey(staying.slice(-1));
  const needs = needsOf(folder, newest.last ?? gone.last);
  const findings = going.reduce((sum, { day }) => sum + (result.findingsByDay.get(day) ?? 0), 0);
  const openRuns = needs?.byRun ? [...newest.runs].filter((run) => gone.runs.has(run)).length : 0;
  const everything = staying.length === 0;
  const cautions = cautionsFor({ lastDay, now, everything, findings, windowMs: needs?.windowMs, openRuns });

  const end = newest.last ?? gone.last;
  const chain = folder.chain ?? { ...EMPTY_CHAIN, ...(end && { head: { seq: end.seq, hash: end.hash } }) };
  // Damaged days cannot say where they ended. Sound ones must, or a gap just after them would be hidden.
  const next =
    findings > 0 ? await startOf(staying, chain) : gone.last && { seq: gone.last.seq + 1, prev: gone.last.hash };
  const start = next && next.seq > chain.start.seq ? next : chain.start;
  const first = Math.min(gone.first?.seq ?? Infinity, chain.start.seq);
  const last = (next ?? start).seq - 1;
  const removal = describeRemoval({ days: going.map(({ day }) => day), first, last });

  if (cautions.length > 0 && !yes) {
    process.exitCode = Exit.no;
    const reasons = cautions.map(({ message }) => `  ${message}`);
    warn(`Nothing removed. It would remove ${removal}, but:`, ...reasons, 'Add --yes to remove them anyway.');
    return;
  }
  const head = chain.head.seq < start.seq ? { seq: start.seq - 1, hash: start.prev } : chain.head;
  await moveTree(folder, start.seq);
  replaceFile(join(folder.path, CHAIN_FILE), printChain({ ...chain, start, head }));
  for (const { file } of going) rmSync(file);
  await say([`Removed ${removal}.`]);
}

/** Has `journal/tree` stand for the records before `start`. Where some are lost, the studio that signs must do it. */
async function moveTree(folder: Folder, start: number): Promise<void> {
  const tree = readTree(folder.signed?.tree);
  const removed =
    tree && (await frontierThrough(tree, start - 1, chunksOf(folder.files), { hashBytes: nodeHashBytes }));
  if (removed) replaceFile(join(folder.path, 'tree'), printTree({ ...tree, removed }));
}

/** Throws at a record sealed on or after `firstKept`, which a renamed file would otherwise take with it. */
async function survey(files: LinesFile[], firstKept?: string): Promise<FileContents> {
  const contents: FileContents = { runs: new Set() };
  for await (const { bytes, file } of chunksOf(files)) {
    for (const record of recordsIn(bytes)) {
      if (firstKept !== undefined && dayOf(record.time) >= firstKept) {
        const fact = `${file.name} holds #${record.seq}, of ${dayOf(record.time)}`;
        throw new Misuse(`${fact}. Move it to that day's file. Nothing was removed.`);
      }
      contents.first ??= record;
      contents.last = record;
      if (record.action.run !== undefined && !record.imported) contents.runs.add(record.action.run);
    }
  }
  return contents;
}

async function startOf(files: LinesFile[], { head }: Chain): Promise<Chain['start']> {
  for await (const { bytes } of chunksOf(files)) {
    for (const { seq, prev } of recordsIn(bytes)) return { seq, prev };
  }
  return { seq: head.seq + 1, prev: head.hash };
}

/** A folder does not say which policy is in force, so the newest record's stands for it. */
function needsOf({ policies }: Folder, newest: JournalRecord | undefined) {
  const text = newest && policies?.get(newest.policy.hash);
  const parsed = text === undefined ? undefined : parsePolicy(text);
  return parsed?.ok ? historyNeeds(parsed.policy) : undefined;
}

/** The new text is on disk, whole, before anything else is touched. */
function replaceFile(path: string, text: string): void {
  writeFileSync(`${path}.new`, text, { flush: true });
  renameSync(`${path}.new`, path);
}
