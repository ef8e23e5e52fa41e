// Decides each of a report's calls again by its own policy, with the history of the whole journal.
import { ensure } from '../../core/policy/once';
import { readsRequests } from '../../core/policy/requests';
import { parsePolicy } from '../../core/syntax/parse';
import type { Lines } from '../../policy/replay/reader';
import { replay, type ReplaySource } from '../../policy/replay/replay';
import { type Cause, ENTRY_SIZE, type ReplayReport } from '../../policy/replay/report';
import { undeterminedSentence } from '../../policy/replay/sentences';
import type { Figures, PolicyUse } from './figures';
import { RecordNumbers } from './record-numbers';

/** Calls that an earlier release read differently are `reread`. They are no fault. */
export const RESULTS = ['same', 'different', 'undetermined', 'reread'] as const;
type Finding = [result: (typeof RESULTS)[number], reason: string];

/** How one policy's calls went. */
export interface DecidedAgain {
  hash: string;
  name: string;
  byReason: Map<string, { result: Finding[0]; records: RecordNumbers }>;
}

const SAME: Finding = ['same', ''];
const NO_LINES = new Uint8Array();

/** `texts` holds the policies whose text matches their hash. */
export async function decideAgain(
  { policies, leastTickets }: Figures,
  source: ReplaySource,
  texts: Map<string, string>,
  options: Parameters<typeof replay>[2],
): Promise<DecidedAgain[]> {
  const results: DecidedAgain[] = [];
  for (const [hash, use] of policies) {
    if (use.lines.size === 0) continue;
    const text = texts.get(hash);
    const parsed = text === undefined ? undefined : parsePolicy(text);
    if (!parsed?.ok) {
      const reason = parsed ? 'This release cannot read the policy.' : 'The policy’s text is absent or was altered.';
      results.push(sortCalls(hash, use, () => () => ['undetermined', reason]));
      continue;
    }
    const readsHistory = parsed.policy.terms.length > 0;
    // A request may have come with a call that took no ticket, in any chunk.
    const needsAll = parsed.policy.terms.some(readsRequests);
    const needed = (chunk: number) =>
      needsAll || use.lines.has(chunk) || (readsHistory && (leastTickets[chunk] ?? 0) <= use.seen);
    const parts = () => onlyNeeded(source, leastTickets.length, needed);
    const report = await replay(parsed.policy, { parts, underWay: source.underWay }, options);
    results.push(sortCalls(hash, use, (chunk) => findingsIn(report, chunk)));
  }
  return results;
}

/** A chunk that is not needed keeps its place, empty. Lines that were added since the first pass are left out. */
async function* onlyNeeded(
  source: ReplaySource,
  count: number,
  needed: (chunk: number) => boolean,
): AsyncGenerator<Lines> {
  let chunk = 0;
  for await (const lines of source.parts()) {
    if (chunk === count) return;
    yield needed(chunk++) ? lines : NO_LINES;
  }
}

function sortCalls(
  hash: string,
  { name, lines }: PolicyUse,
  findingsOf: (chunk: number) => (line: number) => Finding,
): DecidedAgain {
  const byReason: DecidedAgain['byReason'] = new Map();
  for (const [chunk, calls] of lines) {
    const findingAt = findingsOf(chunk);
    for (let at = 0; at < calls.length; at += 2) {
      const [result, reason] = findingAt(calls[at] ?? 0);
      ensure(byReason, reason, () => ({ result, records: new RecordNumbers() })).records.add(calls[at + 1] ?? 0);
    }
  }
  return { hash, name, byReason };
}

/** An approved call has two decisions, and a difference in either outweighs a doubt about the other. */
function findingsIn({ listings, buckets }: ReplayReport, chunk: number): (line: number) => Finding {
  const entries = listings[chunk]?.entries ?? [];
  const byLine = new Map<number, Finding>();
  for (let at = 0; at < entries.length; at += ENTRY_SIZE) {
    const [line, cause] = [entries[at] ?? 0, buckets[entries[at + 1] ?? 0]?.cause];
    const earlier = byLine.get(line) ?? SAME;
    byLine.set(line, cause && earlier[0] !== 'different' ? findingOf(cause) : earlier);
  }
  return (line) => byLine.get(line) ?? ['undetermined', 'The record is too damaged to decide again.'];
}

function findingOf({ kind, from, to, undetermined }: Cause): Finding {
  if (!from || !to)
    return [
      'undetermined',
      undetermined ? undeterminedSentence(undetermined) : 'The journal lacks what the policy reads.',
    ];
  if (kind === 'reread') {
    const now = from === to ? 'says so by another rule' : `says ${to}`;
    return ['reread', `Set apart: an earlier release recorded ${from}. As this one reads the call, the policy ${now}.`];
  }
  if (kind === 'approval') return ['different', 'Sent after an approval, but the policy blocks it.'];
  if (kind === 'approval-sent') return ['different', 'Blocked after an approval, but the policy lets it through.'];
  if (kind === 'other-rule') return ['different', `Recorded as ${from}. The policy says so too, but by another rule.`];
  return ['different', `Recorded as ${from}, but the policy says ${to}.`];
}
