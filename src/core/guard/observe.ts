// An imported call's way: it has already happened, so it is only masked, decided and recorded.
import type { Action, Outcome } from '../call/action';
import type { Masked } from '../call/masked';
import { createMasker } from '../mask/masker';
import type { RunSecrets } from '../mask/run-secrets';
import type { ObservedCall } from '../call/observed-call';
import type { Draft } from '../journal/record';
import { decide, type Explain } from '../policy/decide';
import type { History } from '../policy/history';
import { pastCall } from '../policy/history/calls';
import type { Policy } from '../policy/policy';
import { withKeptRequests } from '../policy/requests';
import type { FiledPolicy } from './store';
import { composeDraft, joinMasked } from './draft';

/** An observed call, with all that its record will hold of it made safe to store. */
export interface MaskedCall {
  call: Omit<ObservedCall, 'outcome' | 'imported'>;
  stored: Masked<Action>;
  outcome: Masked<Outcome>;
  imported: Masked<Draft['imported']>;
}

/** The slow part, which needs no lock. With `secrets`, give a run's calls in order. */
export async function maskObserved(given: ObservedCall, policy: Policy, secrets?: RunSecrets): Promise<MaskedCall> {
  const { id, problem, digests } = given;
  const call = { id, problem, digests, action: withKeptRequests(policy, given.action) };
  const masker = createMasker(policy.masking, secrets?.of(call.action));
  const { answer, note, ...plain } = given.outcome;
  const stored = await masker.action(call.action);
  const outcome = joinMasked<Outcome>(plain, {
    answer: answer === undefined ? undefined : await masker.answer(answer),
    note: note === undefined ? undefined : await masker.text(note),
  });
  const { format, file } = given.imported;
  const imported = joinMasked<ObservedCall['imported']>({ format }, { file: await masker.text(file) });
  const swept = masker.sweep(stored);
  // With one object for both, a command is read once for the decision and for history, and is posted once.
  if (swept.masked.length + swept.cut.length === 0) call.action = { ...call.action, arguments: swept.value.arguments };
  return { call, stored: swept, outcome: masker.sweep(outcome), imported };
}

/** Says what the policy would have said, and adds the call to `history` with the ticket after `seen`, as the record after `sealed`. */
export function observe(
  { call, stored, outcome, imported }: MaskedCall,
  { policy, hash }: FiledPolicy,
  { history, seen, sealed }: { history: History; seen: number; sealed: number },
  explain: Explain,
): Draft {
  const { id, action, problem } = call;
  const { time } = action;
  const ticket = seen + 1;
  const inputs = { history, seen, time, imported: true, order: sealed };
  const decision = decide(policy, { action, stored, problem }, inputs, explain);
  const draft = composeDraft({
    id,
    policy: { name: policy.name, hash },
    webhooks: [],
    action: stored,
    decision,
    outcome: { ...outcome, value: { ...outcome.value, ticket } },
    imported,
  });
  const sent = pastCall(draft, sealed + 1);
  if (sent) history.add(sent);
  history.addRequests(draft, sealed + 1);
  return draft;
}
