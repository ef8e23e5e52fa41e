// What a run amounts to.
import { isObject, type Json } from '../../core/call/json';
import type { JournalRecord } from '../../core/journal/record';
import { clip } from '../../core/policy/values';
import { ensure, once } from '../../core/policy/once';
import { effectsOf } from '../../core/shell/effects/effects';
import { hasFailed } from '../../policy/error-answers';
import { callWords } from '../../policy/explain/call-words';
import { preview } from '../../policy/explain/preview';
import { requestsIn } from '../requests';
import { lastArguments } from '../search/argument-path';
import { readingsOf } from '../search/place';
import { PathTally } from '../search/summary-paths';
import { type FileChange, fileChangesOf } from './file-changes';
import { actOf, onlyReads } from './recorded-act';
import { amountsAmong, type SentTotal, sentTotals } from './sent-totals';

export interface ChangedFile extends Pick<FileChange, 'id' | 'path' | 'inProject'> {
  changes: FileChange[];
  /** Lines, over all of its diffs. */
  added: number;
  removed: number;
}

export interface Failure {
  record: JournalRecord;
  error: string;
  /** The next call with the same arguments that succeeded. */
  passedAt?: number;
}

export interface CallWithEffect {
  record: JournalRecord;
  /** The part of the call that has the effect. Absent where that is the whole call. */
  shown?: string;
  /** The user's last words before it. */
  request?: string;
}

export interface Review {
  /** Those in the project come first. */
  files: ChangedFile[];
  /** How many commands ran that are not known to only read, and so may have changed other files. */
  commands: number;
  failures: Failure[];
  /** By the name that `does` has for it or, for a tool of the agent's own service, by that tool. */
  effects: Map<string, CallWithEffect[]>;
  totals: SentTotal[];
  /** The calls that have a verdict. */
  questions: JournalRecord[];
  blocked: JournalRecord[];
}

/** Their other tools only plan, or start a subagent. */
const CODING_AGENTS = /^(?:claude-code|codex|gemini|cursor)$/;
const ERROR_MEMBERS = ['error', 'message', 'stderr', 'output', 'stdout'];
const LONGEST_ERROR = 240;

/** The slow part of a review, which is kept for as long as the record is. */
export const examine = once((record: JournalRecord) => ({
  changes: fileChangesOf(record),
  effects: record.outcome.status === 'not-sent' ? [] : effectsOfCall(record),
  reads: onlyReads(record),
}));

function effectsOfCall(record: JournalRecord): { effect: string; shown?: string }[] {
  const [act, { service, operation }] = [actOf(record), record.action];
  const byEffect = new Map<string, Set<string>>();
  for (const { target } of effectsOf(act)) ensure(byEffect, target.effect, () => new Set<string>()).add(target.shown);
  if (act.isRead || byEffect.size > 0 || CODING_AGENTS.test(service)) {
    return Array.from(byEffect, ([effect, parts]) => ({ effect, shown: clip([...parts].join('; '), LONGEST_ERROR) }));
  }
  return onlyReads(record) || hasFailed(record) ? [] : [{ effect: operation }];
}

/** `records` are one run's, in the order in which they were made. */
export function reviewOf(records: JournalRecord[]): Review {
  const effects = new Map<string, CallWithEffect[]>();
  let request: string | undefined;
  for (const record of records) {
    request = record.action.requestsLost === 'last' ? undefined : (requestsIn(record).at(-1) ?? request);
    for (const { effect, shown } of examine(record).effects) {
      ensure(effects, effect, (): CallWithEffect[] => []).push({ record, shown, request });
    }
  }
  const sent = records.filter(({ outcome }) => outcome.status !== 'not-sent');
  return {
    files: changedFiles(records.flatMap((record) => examine(record).changes)),
    commands: sent.filter((record) => actOf(record).isShell && !examine(record).reads).length,
    failures: failuresIn(sent),
    effects,
    totals: totalsIn(records),
    questions: records.filter(({ person }) => isObject(person)),
    blocked: records.filter(({ decision, person }) => [decision.effect, person?.decision?.effect].includes('block')),
  };
}

function changedFiles(all: FileChange[]): ChangedFile[] {
  const files = new Map<string, ChangedFile>();
  for (const change of all) {
    const { id, path, inProject, diffs } = change;
    const file = ensure(files, id, (): ChangedFile => ({ id, path, inProject, changes: [], added: 0, removed: 0 }));
    file.changes.push(change);
    for (const { kind } of diffs.flat()) if (kind === 'added' || kind === 'removed') file[kind]++;
  }
  return [...files.values()].sort((a, b) => Number(b.inProject) - Number(a.inProject) || a.path.localeCompare(b.path));
}

function failuresIn(records: JournalRecord[]): Failure[] {
  const failures: Failure[] = [];
  const open = new Map<string, Failure[]>();
  const operations = new Set(records.filter(hasFailed).map(({ action }) => action.operation));
  for (const record of records.filter(({ action }) => operations.has(action.operation))) {
    const key = `${record.action.operation} ${sameCallKey(record)}`;
    if (hasFailed(record)) {
      const failure = { record, error: errorOf(record) };
      failures.push(failure);
      ensure(open, key, (): Failure[] => []).push(failure);
    } else if (record.outcome.status === 'ok') {
      for (const failure of open.get(key) ?? []) failure.passedAt = record.seq;
      open.delete(key);
    }
  }
  return failures;
}

/** A command is the same whatever the agent says about it. */
function sameCallKey(record: JournalRecord): string {
  const { isShell, commands } = actOf(record);
  if (isShell) return JSON.stringify([record.action.workdir, commands.map(({ text }) => text)]);
  return preview(lastArguments(record), 100_000);
}

/** npm prints these after a script's own last words. */
const NPM_NOTICES = /^npm notice\b.*\n?/gm;

/** On one line. A command's last words say most about why it failed, and any other answer's first. */
function errorOf(record: JournalRecord): string {
  const { answer, note } = record.outcome;
  const texts = [...readingsOf(answer)]
    .reverse()
    .flatMap((each): (Json | undefined)[] => (isObject(each) ? ERROR_MEMBERS.map((name) => each[name]) : [each]));
  const text = [...texts, note]
    .map((each) => (typeof each === 'string' ? each.replace(NPM_NOTICES, '') : ''))
    .find((each) => each.trim() !== '');
  if (text === undefined) return answer ? preview(answer) : '';
  const atEnd = callWords(record.action).kind === 'command' && text.length > LONGEST_ERROR;
  return (atEnd ? `…${text.slice(-LONGEST_ERROR)}` : clip(text, LONGEST_ERROR)).trim().replace(/\s*\n\s*/g, ' ↵ ');
}

function totalsIn(records: JournalRecord[]): SentTotal[] {
  const changing = records.filter((record) => !examine(record).reads);
  const tally = new PathTally();
  for (const record of changing) tally.add(lastArguments(record));
  return amountsAmong(tally.result('').paths.map(([path]) => path)).flatMap((place) => sentTotals(changing, place));
}
