import type { Effect } from '../core/call/decision';
import { BATCH_CALLS, NOT_CAPTURED, type ObservedCall } from '../core/call/observed-call';
import { messageOf } from '../core/call/wording';
import type { Draft } from '../core/journal/record';
import { compilePattern } from '../core/syntax/pattern';
import type { Reading } from '../journal/import/call';
import { type Journal, Recorded } from '../journal/import/once/recorded';
import { type ReadOptions, TranscriptReader } from '../journal/import/read';
import type { CallSink } from '../storage/indexeddb/import';

export interface ImportOptions extends Omit<ReadOptions, 'isError'> {
  /** An RE2 pattern. An answer that holds a match is an error. */
  errorPattern?: string;
}

export interface ImportReport {
  /** How many calls the files hold, and how many of those were new. */
  found: number;
  added: number;
  /** Of those that had a record: how many were guarded live, and how many are `unknown` there but answered here. */
  guarded: number;
  answeredSince: number;
  /** Unfinished calls that were left for later. */
  left: number;
  /** The rest are of the new calls. */
  agents: string[];
  effects: Record<Effect, number>;
  masked: number;
  unknown: number;
  unfinished: number;
  uncaptured: number;
  undated: number;
  /** Recorded as `ok`, with an answer that begins with the word "error". */
  errorLike: number;
  /** Like another call in everything, or in all but the user's words, and kept since they cannot be shown to be one. */
  twins: number;
  files: Reading[];
  /** Why it ended early. What was added until then stays. */
  stopped?: { by: 'cancel' } | { by: 'failure'; message: string };
}

interface ImportDeps {
  journal: Journal;
  sink: CallSink;
  signal: AbortSignal;
  progress: (bytes: number) => void;
}

const BATCH_BYTES = 16_000_000;

export function emptyReport(): ImportReport {
  const counts = { found: 0, added: 0, guarded: 0, answeredSince: 0, left: 0, masked: 0, unknown: 0, unfinished: 0 };
  return {
    ...counts,
    uncaptured: 0,
    undated: 0,
    errorLike: 0,
    twins: 0,
    effects: { allow: 0, ask: 0, block: 0 },
    agents: [],
    files: [],
  };
}

function count(report: ImportReport, { action, decision, masked, outcome }: Draft): void {
  const { status, answer } = outcome;
  report.added++;
  if (!report.agents.includes(action.agent)) report.agents.push(action.agent);
  report.effects[decision.effect]++;
  if (masked) report.masked++;
  if (status === 'unknown') report.unknown++;
  if (action.arguments === NOT_CAPTURED) report.uncaptured++;
  if (action.time === undefined) report.undated++;
  if (status === 'ok' && typeof answer === 'string' && /^error\b/i.test(answer)) report.errorLike++;
}

/** Reads the files in turn. One batch is stored while the next is read. */
export async function importAll(files: File[], options: ImportOptions, deps: ImportDeps): Promise<ImportReport> {
  const report = emptyReport();
  const waiting: ObservedCall[] = [];
  let storedBytes = 0;

  function stored(drafts: Draft[]): void {
    for (const draft of drafts) count(report, draft);
  }

  function fail(error: unknown): void {
    report.stopped = error === deps.signal.reason ? { by: 'cancel' } : { by: 'failure', message: messageOf(error) };
  }

  function goesOn(): boolean {
    if (deps.signal.aborted) report.stopped ??= { by: 'cancel' };
    return !report.stopped;
  }

  async function flush(least: number): Promise<void> {
    while (waiting.length >= least && goesOn()) await deps.sink.add(waiting.splice(0, BATCH_CALLS), stored).catch(fail);
  }

  async function take(calls: ObservedCall[], bytes: number): Promise<void> {
    waiting.push(...calls);
    const isLarge = bytes - storedBytes > BATCH_BYTES;
    if (isLarge || waiting.length >= BATCH_CALLS) storedBytes = bytes;
    await flush(isLarge ? 1 : BATCH_CALLS);
    if (!goesOn()) throw new Error('Stopped');
    deps.progress(bytes);
  }

  const pattern = options.errorPattern ? compilePattern(options.errorPattern) : undefined;
  const isError = pattern && ((text: string) => pattern.test(text));
  const reader = new TranscriptReader(await Recorded.of(deps.journal), { ...options, isError, now: Date.now() }, take);
  try {
    for (const file of files) await reader.read(file, file.name);
    await reader.finish();
    await flush(1);
  } catch (error) {
    report.stopped ??= { by: 'failure', message: messageOf(error) };
  }
  await deps.sink.finish().catch(fail);
  const { imported, guarded, answeredSince } = reader.deduplicator.repeats;
  const found = report.added + imported + guarded;
  return { ...report, ...reader.counts, found, guarded, answeredSince, files: reader.readings };
}
