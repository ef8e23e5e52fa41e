// Steps 1 and 2 of a call's way: decide it and store it, in one turn. These are the only places that give a ticket.
import { type Approval, approvalOf, approvalsUnder, approvedEarlier } from '../approvals/approvals';
import type { Action, Person } from '../call/action';
import { takeArguments, takeText } from '../call/intake';
import { withArguments } from '../journal/record';
import { createMasker } from '../mask/masker';
import { decide, type Subject, waitMs } from '../policy/decide';
import { orderOf } from '../policy/history/requests';
import { webhooksFor, webhooksWhileWaiting } from '../policy/notify';
import { withKeptRequests } from '../policy/requests';
import type { Answer, GuardDeps } from './deps';
import { joinMasked } from './draft';
import { applyEdits, sameJson } from './edits';
import { draftOf, type OpenCall, sealing, whyBlocked } from './open-call';
import type { CallRequest } from './request';
import type { DecisionContext, Step, Turn } from './sequencer';

/** How long a remote agent has to report the outcome of a call that was allowed. */
export const REPORT_WITHIN_MS = 24 * 60 * 60_000;

const GONE_WHILE_SENDING =
  'The tab that made this call closed before its outcome was recorded. okay-guard did not send it again.';
const GONE_WHILE_ASKING = 'The tab that made this call closed while a person was being asked.';
const NEVER_REPORTED = 'The call was let through, and its agent did not report the outcome within a day.';
const NEVER_ASKED_AGAIN = 'The tab that held this question was closed or frozen, and the agent did not ask again.';

/** Whoever waits for a call's decision. */
export interface Sender {
  /** Aborts when the agent is stopped, or has gone. */
  signal?: AbortSignal;
  /** Why the call cannot be sent at this moment, whatever the policy says. */
  hindrance(): string | undefined;
  /** For a remote call: the hash by which its arguments, as the approver changed them, are recognised later. */
  fingerprint?(call: OpenCall): Promise<string>;
}

/** Why the sender has gone, if whoever aborted its signal said. */
export const whyGone = ({ signal }: Pick<Sender, 'signal'>): string | undefined =>
  typeof signal?.reason === 'string' ? signal.reason : undefined;

/** A call that has been taken in and not yet decided. */
export interface NewCall extends Pick<OpenCall, 'action' | 'exact' | 'remote'> {
  /** Why the guard blocks it without trying a rule. */
  problem?: string;
  /** True if its agent asks a person itself, at its own prompt. */
  handOver?: boolean;
}

/** Members that are undefined are left out. */
const takeTexts = <Texts extends Partial<Record<string, string>>>(texts: Texts) =>
  Object.fromEntries(
    Object.entries(texts).flatMap(([name, text]) => (text === undefined ? [] : [[takeText(name), takeText(text)]])),
  ) as Texts;

export function takeCall(request: CallRequest, now: number): NewCall {
  const { arguments: args, exact, problem } = takeArguments(request.arguments);
  const {
    service,
    operation,
    agent,
    run,
    via,
    cwd,
    workdir,
    home,
    requestsLost,
    requests,
    links = {},
    labels = {},
  } = request;
  const action: Action = {
    ...takeTexts({ service, operation, agent, run, via, cwd, workdir, home, requestsLost }),
    ...(Object.keys(links).length > 0 && { links: takeTexts(links) }),
    ...(Object.keys(labels).length > 0 && { labels: takeTexts(labels) }),
    ...(requests && { requests: requests.map(takeText) }),
    time: new Date(now).toISOString(),
    arguments: args,
  };
  return { action, exact, problem };
}

/** A call that is decided again after it `waited` reads the requests that came before it, and no later ones. */
function decideIn({ filed, turn, ...past }: DecisionContext, subject: Subject, deps: GuardDeps, waited?: OpenCall) {
  const place = waited ? { order: orderOf(waited.decision.value) } : { turn };
  return decide(filed.policy, subject, { ...past, ...place, imported: false }, deps.explain);
}

/** Decides a new call by the policy in force. It is sealed at once, waits for a person, or takes a ticket. */
export async function admit(
  turn: Turn,
  deps: GuardDeps,
  { problem, handOver, ...given }: NewCall,
  sender: Sender,
): Promise<Step<OpenCall>> {
  const context = await turn.context(given.action.run);
  const { filed } = context;
  const action = withKeptRequests(filed.policy, given.action);
  const masker = createMasker(filed.policy.masking, deps.secrets.of(action));
  const stored = await masker.action(action);
  const decision = decideIn(context, { action, stored, problem }, deps);
  const call: OpenCall = { ...given, action, id: deps.newId(), filed, masker, stored, decision };

  if (decision.value.effect === 'block') return notSent(call);
  const hindrance = sender.hindrance();
  if (hindrance !== undefined) return notSent(call, hindrance);
  if (decision.value.effect === 'allow') return ticketed(call, context, deps);
  const person = (await earlierApproval(turn, call)) ?? (handOver && { verdict: 'handed-over', ms: 0 });
  return person ? ticketed({ ...call, person: joinMasked<Person>(person, {}) }, context, deps) : questioned(call, deps);
}

/** The call as its record shows it. Approvals are given and matched by that, so that they hold no secret. */
const asRecorded = (call: OpenCall) => draftOf(call, { status: 'not-sent' });

async function earlierApproval(turn: Turn, call: OpenCall): Promise<Person | undefined> {
  return approvedEarlier(call.filed.policy, await asRecorded(call), turn.approvals);
}

/**
 * Lets a waiting call through if remembered approvals now cover it: as it was asked, as the same policy decides it
 * now, and as the one in force does. Otherwise there is no step, and it goes on waiting.
 */
export async function admitIfCovered(
  turn: Turn,
  deps: GuardDeps,
  call: OpenCall,
  ms: number,
): Promise<Step<OpenCall> | undefined> {
  const earlier = await earlierApproval(turn, call);
  if (!earlier) return undefined;
  const context = await turn.context(call.action.run, call.filed);
  const decision = decideIn(context, call, deps, call);
  for (const again of [{ ...call, decision }, await underNewPolicy(turn, deps, call)]) {
    if (again && again.decision.value.effect !== 'allow' && !(await earlierApproval(turn, again))) return undefined;
  }
  return ticketed({ ...call, person: joinMasked<Person>({ ...earlier, ms }, { decision }) }, context, deps);
}

/** What an approver gives for later calls, less any part whose rule has changed while the call waited. */
async function newApproval(
  turn: Turn,
  call: OpenCall,
  { remember }: Answer,
  name?: string,
): Promise<Approval | undefined> {
  if (!remember) return undefined;
  const { filed, time } = await turn.context(call.action.run);
  const approval = await approvalOf(call.filed.policy, await asRecorded(call), remember, { name, time });
  return approval && (await approvalsUnder(filed.policy, [approval]))[0];
}

/** Decides an approved call again, on its final arguments: by the policy that asked, and by the one in force. */
export async function readmit(
  turn: Turn,
  deps: GuardDeps,
  asked: OpenCall,
  { answer, ms }: { answer: Answer; ms: number },
  sender: Sender,
): Promise<Step<OpenCall>> {
  const { call, changed, problem } = await withEdits(asked, answer.arguments);
  const context = await turn.context(call.action.run, call.filed);
  const stored = changed ? withArguments(call.stored, changed) : call.stored;
  const decision = decideIn(context, { action: call.action, stored, problem }, deps, asked);
  const { plain, members } = await personOf(call, answer, ms);
  const approved = { ...call, person: joinMasked<Person>(plain, { ...members, arguments: changed, decision }) };

  if (decision.value.effect === 'block') return notSent(approved);
  const withdrawal = await blockedSince(turn, deps, approved);
  const hindrance = withdrawal?.note ?? sender.hindrance();
  if (hindrance !== undefined) return notSent(approved, hindrance, withdrawal?.webhooks);
  const remote = call.remote && { ...call.remote, allowed: await sender.fingerprint?.(call) };
  const given = changed ? undefined : await newApproval(turn, call, answer, members.name?.value);
  if (!given) return ticketed({ ...approved, remote }, context, deps);
  const remembered = { for: given.for, until: given.until, covers: given.covers.map(({ what }) => what) };
  const person = { ...approved.person, value: { ...approved.person.value, remembered } };
  const step = await ticketed({ ...approved, person, remote }, context, deps);
  return { ...step, approvals: [...(await turn.approvals()), given] };
}

/** The call as the policy in force decides it, if that is not the one that asked. */
async function underNewPolicy(turn: Turn, deps: GuardDeps, call: OpenCall): Promise<OpenCall | undefined> {
  const { action } = call;
  const context = await turn.context(action.run);
  const { filed } = context;
  if (filed.hash === call.filed.hash) return undefined;
  const masker = createMasker(filed.policy.masking, deps.secrets.of(action));
  const stored = await masker.action(action);
  return { ...call, filed, masker, stored, decision: decideIn(context, { action, stored }, deps, call) };
}

/** Why a call that waited must end, and whom to tell, if a policy saved since it was asked blocks it. */
export async function blockedSince(
  turn: Turn,
  deps: GuardDeps,
  call: OpenCall,
): Promise<{ note: string; webhooks: string[] } | undefined> {
  const again = await underNewPolicy(turn, deps, call);
  if (again?.decision.value.effect !== 'block') return undefined;
  const [{ policy, hash }, decision, action] = [again.filed, again.decision.value, call.action];
  return {
    note: `While this call waited, the policy ${policy.name} (${hash.slice(0, 8)}) was saved. ${whyBlocked(decision)}`,
    webhooks: webhooksFor(policy, { action, decision, outcome: { status: 'not-sent' } }),
  };
}

/** The person's part of a record, without what an approval adds. */
export async function personOf({ masker }: OpenCall, { verdict, name, note }: Answer, ms: number) {
  const said = (text = '') => (text.trim() === '' ? undefined : masker.text(takeText(text.trim())));
  return { plain: { verdict, ms }, members: { name: await said(name), note: await said(note) } };
}

/** The call with the approver's arguments. `changed` is those, masked, if they are not the agent's. */
async function withEdits(call: OpenCall, editedText: string | undefined) {
  if (editedText === undefined) return { call };
  const edit = applyEdits(call.exact ?? call.action.arguments, call.stored.value.arguments, editedText);
  const edited = { ...call, action: { ...call.action, arguments: edit.arguments }, exact: edit.exact };
  if (sameJson(call.action.arguments, edit.arguments)) return { call, problem: edit.problem };
  const problem = call.remote?.editable === false ? 'This agent cannot take changed arguments.' : edit.problem;
  return { call: edited, changed: await call.masker.arguments(edit.arguments), problem };
}

async function notSent(call: OpenCall, note?: string, webhooks?: string[]): Promise<Step<OpenCall>> {
  return { result: call, ...sealing(await draftOf(call, { status: 'not-sent', note, webhooks }), call.remote) };
}

async function ticketed(decided: OpenCall, { seen }: DecisionContext, { clock }: GuardDeps): Promise<Step<OpenCall>> {
  const call = { ...decided, ticket: seen + 1, question: undefined };
  const { remote } = call;
  const draft = await draftOf(call, { status: 'unknown', note: remote ? NEVER_REPORTED : GONE_WHILE_SENDING });
  const deadline = remote && clock.now() + REPORT_WITHIN_MS;
  return { result: call, keep: { stage: 'sending', draft, deadline, remote } };
}

async function questioned(decided: OpenCall, { clock }: GuardDeps): Promise<Step<OpenCall>> {
  const { filed, decision, remote } = decided;
  const asked = clock.now();
  const deadline = Math.min(
    asked + waitMs(filed.policy, decision.value, decided.action.agent),
    remote?.deadline ?? Infinity,
  );
  const call = { ...decided, question: { asked, deadline } };
  const draft = await draftOf(call, { status: 'not-sent', note: remote ? NEVER_ASKED_AGAIN : GONE_WHILE_ASKING });
  const notify = webhooksWhileWaiting(filed.policy, call.action);
  return { result: call, keep: { stage: 'asking', draft, deadline, remote }, notify };
}
