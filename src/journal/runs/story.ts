// A run in the order in which it happened: each request, the calls that followed, and a subagent's calls under its launch.
import { jsonIn } from '../../core/call/intake';
import { isObject } from '../../core/call/json';
import type { JournalRecord } from '../../core/journal/record';
import { ensure } from '../../core/policy/once';
import { hasFailed } from '../../policy/error-answers';
import { requestsIn } from '../requests';
import { isUntimed, timeOf } from '../search/summary-columns';
import { onlyReads } from './recorded-act';

/** `record` lists the request, or is the subagent's first call. `depth` counts the subagents that a line is in. */
export type Line = { record: JournalRecord; depth: number } & (
  | { kind: 'call' }
  | { kind: 'request'; text: string }
  | { kind: 'lost request' }
  | { kind: 'subagent'; name?: string; calls: number }
);

export interface Fold {
  kind: 'reads';
  depth: number;
  records: JournalRecord[];
}

const MOST_DEPTH = 8;

function label({ action: { labels } }: JournalRecord, name: string): string | undefined {
  const value = isObject(labels) ? labels[name] : undefined;
  return typeof value === 'string' ? value : undefined;
}

/** In the order in which they were made. A call that waited for a person was sealed after later ones. */
export function inOrderMade(records: JournalRecord[]): JournalRecord[] {
  const timed = !records.some(isUntimed);
  return records
    .map((record) => ({ record, time: timed ? timeOf(record) : 0 }))
    .sort((a, b) => a.time - b.time || a.record.decision.seen - b.record.decision.seen || a.record.seq - b.record.seq)
    .map(({ record }) => record);
}

/** The subagent that a call started: an import labels it, and a live call's answer names it. */
function launchedBy(record: JournalRecord): unknown {
  const { answer = null } = record.outcome;
  const named = typeof answer === 'string' && answer.includes('"agent_id"') ? jsonIn(answer) : answer;
  return label(record, 'launched') ?? (isObject(named) ? (named.agentId ?? named.agent_id) : undefined);
}

/** `records` are one run's, in the order in which they were made. Each is in the story once. */
export function storyOf(records: JournalRecord[]): Line[] {
  const subagents = new Map<unknown, JournalRecord[]>();
  const byParent = new Map<unknown, string>();
  for (const record of records) {
    const [id, parent] = [label(record, 'subagent_id'), label(record, 'parent')];
    if (id !== undefined) ensure(subagents, id, (): JournalRecord[] => []).push(record);
    if (id !== undefined && parent !== undefined) byParent.set(parent, id);
  }

  const lines: Line[] = [];
  const tellSubagent = (id: unknown, depth: number) => {
    const calls = subagents.get(id);
    if (!calls?.[0] || depth > MOST_DEPTH) return;
    subagents.delete(id);
    lines.push({ kind: 'subagent', record: calls[0], depth, name: label(calls[0], 'subagent'), calls: calls.length });
    for (const call of calls) tellCall(call, depth);
  };
  const tellCall = (record: JournalRecord, depth: number) => {
    lines.push({ kind: 'call', record, depth });
    if (subagents.size > 0) tellSubagent(byParent.get(label(record, 'call')) ?? launchedBy(record), depth + 1);
  };
  // Until the next request, one mark says that some may be missing.
  let marked = false;
  const markLoss = (record: JournalRecord) => {
    if (!marked) lines.push({ kind: 'lost request', record, depth: 0 });
    marked = true;
  };
  for (const record of records) {
    // A request keeps its own moment, also if a subagent's call carried it.
    if (record.action.requestsLost === 'earlier') markLoss(record);
    for (const text of requestsIn(record)) {
      lines.push({ kind: 'request', record, depth: 0, text });
      marked = false;
    }
    if (record.action.requestsLost === 'last') markLoss(record);
    const id = label(record, 'subagent_id');
    if (id === undefined) tellCall(record, 0);
    else tellSubagent(id, 1);
  }
  return lines;
}

const isQuietRead = (record: JournalRecord) =>
  record.decision.effect === 'allow' && record.outcome.status === 'ok' && !hasFailed(record) && onlyReads(record);

/** Folds reads that follow one another. One that failed, was not simply allowed, or `standsOut` keeps its own line. */
export function foldReads(lines: Line[], standsOut: (record: JournalRecord) => boolean): (Line | Fold)[] {
  const folded: (Line | Fold)[] = [];
  for (const line of lines) {
    const { kind, record, depth } = line;
    const last = folded.at(-1);
    if (kind !== 'call' || standsOut(record) || !isQuietRead(record)) folded.push(line);
    else if (last?.kind === 'reads' && last.depth === depth) last.records.push(record);
    else folded.push({ kind: 'reads', depth, records: [record] });
  }
  return folded;
}

/** Only the calls that are wanted, each under the request that came last before it. */
export function narrowStory(lines: Line[], wanted: (record: JournalRecord) => boolean): Line[] {
  let request: Line | undefined;
  return lines.flatMap((line) => {
    if (line.kind === 'request' || line.kind === 'lost request') request = line;
    if (line.kind !== 'call' || !wanted(line.record)) return [];
    const kept = [...(request ? [request] : []), { ...line, depth: 0 }];
    request = undefined;
    return kept;
  });
}
