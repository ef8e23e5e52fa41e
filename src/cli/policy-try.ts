// Decides the calls of transcripts as an import would, stores nothing, and says how often a person would be asked.
import { openAsBlob } from 'node:fs';
import { basename } from 'node:path';
import { type Approval, approvalOf, approvedEarlier, isCurrent, scopesOf } from '../core/approvals/approvals';
import type { AskedCall } from '../core/approvals/needs';
import type { Decision } from '../core/call/decision';
import type { JsonObject } from '../core/call/json';
import type { ObservedCall } from '../core/call/observed-call';
import { quoted } from '../core/call/visible';
import { counted, formatNumber } from '../core/call/wording';
import { maskObserved, observe } from '../core/guard/observe';
import { RunSecrets } from '../core/mask/run-secrets';
import type { Explain } from '../core/policy/decide';
import { History } from '../core/policy/history';
import type { Policy } from '../core/policy/policy';
import { formatDiagnostic } from '../core/syntax/diagnostic';
import { Recorded } from '../journal/import/once/recorded';
import { TranscriptReader } from '../journal/import/read';
import { commonest } from '../journal/search/tally';
import { explainDecision } from '../policy/explain/explain';
import { warningsOfText } from '../policy/warnings/warnings';
import { Misuse, say, warn } from './output';
import { readPolicyFile } from './policy-file';
import { transcriptFiles } from './transcript-files';

export interface TryFlags {
  agent?: string;
  remember?: boolean;
  json?: boolean;
}

interface Tried extends AskedCall {
  /** Whether a person would have been interrupted. */
  asked: boolean;
}

/** Saying why each rule did not apply takes as long as deciding, and none of it is printed. */
const explainErrors: Explain = (_, evaluation, scope) =>
  evaluation.error && evaluation.rule
    ? explainDecision([evaluation.rule], evaluation, scope)
    : { value: { tried: [] }, masked: [], cut: [] };

export async function tryPolicy(file: string, paths: string[], flags: TryFlags): Promise<void> {
  const policy = await readPolicyFile(file, "Give a policy's file first, then the transcripts.");
  if (!policy) return;
  const calls = await decideAll(policy, paths, flags.agent);
  if (calls.length === 0) throw new Misuse('No tool calls were found. Give a transcript, or a folder of them.');
  warn(...warningsOfText(policy).map((warning) => `warning: ${file}: ${formatDiagnostic(warning)}`));
  if (flags.remember) await approveWidely(policy, calls);
  await say(flags.json ? calls.map(jsonLine) : summary(calls));
}

async function decideAll(policy: Policy, paths: string[], agent: string | undefined): Promise<Tried[]> {
  const calls: Tried[] = [];
  const [history, secrets] = [new History(policy), new RunSecrets()];
  const take = async (found: ObservedCall[]) => {
    for (const call of found) {
      const safe = await maskObserved(call, policy, secrets);
      const past = { history, seen: calls.length, sealed: calls.length };
      const { id, action, decision, masked, cut } = observe(safe, { policy, hash: '' }, past, explainErrors);
      calls.push({ id, action, decision, masked, cut, asked: decision.effect === 'ask' });
    }
  };
  const reader = new TranscriptReader(new Recorded(), { agent }, take);
  for (const { path, named } of transcriptFiles(paths)) {
    await reader.read(await openAsBlob(path), basename(path));
    const { cause, unreadable, problems = [], problemCount = 0 } = reader.readings.at(-1) ?? {};
    // A folder of transcripts holds other JSON files too.
    if (cause !== undefined && (named || unreadable)) warn(`warning: ${path} ${cause}`);
    if (problems[0]) {
      const first = [problems[0].place, problems[0].message].filter(Boolean).join(': ');
      warn(`warning: ${path} has ${counted(problemCount, 'problem')}. The first: ${first}`);
    }
  }
  await reader.finish();
  return calls;
}

/** Goes through the questions in the order of their times. One with no time follows the question before it. */
async function approveWidely(policy: Policy, calls: Tried[]): Promise<void> {
  let last = calls.find(({ action }) => action.time !== undefined)?.action.time ?? new Date().toISOString();
  const questions = calls
    .filter(({ asked }) => asked)
    .map((call) => ({ call, time: (last = call.action.time ?? last) }));
  let approvals: Approval[] = [];
  for (const { call, time } of questions.sort((a, b) => Date.parse(a.time) - Date.parse(b.time))) {
    approvals = approvals.filter((approval) => isCurrent(approval, time));
    call.asked = !(await approvedEarlier(policy, call, () => Promise.resolve(approvals)));
    const widest = call.asked && scopesOf(call).at(-1);
    const approval = widest && (await approvalOf(policy, call, { for: widest, server: true }, { time }));
    if (approval) approvals.push(approval);
  }
}

function jsonLine({ action, decision, asked }: Tried): string {
  const { effect, rule, error, concerns } = decision;
  return quoted({ ...action, effect, asked, rule, error, concerns } as unknown as JsonObject);
}

function groundOf({ by, rule, error }: Decision): string {
  if (!rule) return by === 'guard' ? `before any rule: ${error ?? ''}` : 'the default';
  return `line ${rule.line}${error === undefined ? '' : ', which could not be tried'}: ${rule.text}`;
}

function summary(calls: Tried[]): string[] {
  const rate = (count: number) => ((100 * count) / calls.length).toFixed(1);
  const byRule = (title: string, some: Tried[]) => {
    const counts = new Map<string, number>();
    for (const ground of some.map(({ decision }) => groundOf(decision)))
      counts.set(ground, (counts.get(ground) ?? 0) + 1);
    const rows = commonest(counts, Infinity).map(
      ([ground, count]) => `${rate(count).padStart(7)} ${formatNumber(count).padStart(7)}  ${ground}`,
    );
    return rows.length === 0 ? [] : ['', `per 100   calls  ${title}`, ...rows];
  };
  const asked = calls.filter((call) => call.asked);
  const blocked = calls.filter(({ decision }) => decision.effect === 'block');
  const covered = calls.filter((call) => call.decision.effect === 'ask' && !call.asked);
  const runs = new Set(calls.map(({ action }) => action.run)).size;
  return [
    `${counted(calls.length, 'call')} in ${counted(runs, 'run')}: ${counted(asked.length, 'question')} and ${counted(blocked.length, 'block')}.`,
    `${rate(asked.length)} questions per 100 calls, and ${rate(blocked.length)} blocks.`,
    ...byRule('asked by', asked),
    ...byRule('blocked by', blocked),
    ...byRule('not asked, since an earlier approval covered', covered),
  ];
}
