// Takes up a remote call that another tab, or this one before a reload, decided. Only its masked draft was stored, so
// the real arguments come from the caller's next message.
import type { Action, Person } from '../call/action';
import { hiddenInside } from '../call/masked';
import { personOf } from '../guard/admit';
import { joinMasked } from '../guard/draft';
import type { Guard } from '../guard/guard';
import { applyEdits } from '../guard/edits';
import type { OpenCall } from '../guard/open-call';
import type { Answer, GuardDeps } from '../guard/deps';
import type { PendingCall } from '../guard/store';
import { jsonText } from '../journal/canonical';
import { askedAction } from '../journal/record';
import { createMasker } from '../mask/masker';

/** Without `real`, the call has the stored action in place of the real one, and knows none of its secrets. */
export async function reopen(
  { store, secrets }: GuardDeps,
  { draft, remote, stage, deadline }: PendingCall,
  real?: Pick<OpenCall, 'action' | 'exact'>,
): Promise<OpenCall> {
  const filed = await store.policy(draft.policy.hash);
  const masker = createMasker(filed.policy.masking, secrets.of(real?.action ?? draft.action));
  const { time, requests, requestsLost } = draft.action;
  const action: Action = real
    ? { ...real.action, time, requests: real.action.requests ?? requests, requestsLost }
    : draft.action;
  if (real) await masker.action(action);
  const asks = stage === 'asking' && deadline !== undefined && action.time !== undefined;
  return {
    id: draft.id,
    action,
    exact: real?.exact,
    filed,
    masker,
    stored: askedAction(draft),
    decision: { value: draft.decision, ...hiddenInside('/decision', draft) },
    person: draft.person && { value: draft.person, ...hiddenInside('/person', draft) },
    ticket: draft.outcome.ticket,
    question: asks ? { asked: Date.parse(action.time ?? ''), deadline } : undefined,
    remote,
  };
}

/** The call with its approver's stored changes, if any. It is only right if they typed nothing that was masked. */
export function withStoredEdits(call: OpenCall): OpenCall {
  const changed = call.person?.value.arguments;
  if (changed === undefined) return call;
  const edit = applyEdits(call.exact ?? call.action.arguments, call.stored.value.arguments, jsonText(changed));
  return { ...call, action: { ...call.action, arguments: edit.arguments }, exact: edit.exact };
}

/** Records a person's refusal of a question whose tab has closed. An approval would need the real arguments. */
export async function refuseOrphan(guard: Guard, deps: GuardDeps, pending: PendingCall, answer: Answer): Promise<void> {
  const call = await reopen(deps, pending);
  if (!call.question) return;
  const { plain, members } = await personOf(call, answer, Math.max(0, deps.clock.now() - call.question.asked));
  await guard.recorder.record({ ...call, person: joinMasked<Person>(plain, members) }, { status: 'not-sent' });
}
