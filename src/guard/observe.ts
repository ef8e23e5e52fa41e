// An imported call's way: it has already happened, so it is only masked, decided and recorded.
import type { Action, Outcome } from '../call/action';
import type { Concealed } from '../call/concealed';
import { createVeil } from '../call/mask/veil';
import type { ObservedCall } from '../call/observed-call';
import type { Masking } from '../call/path';
import type { Draft } from '../journal/record';
import { decide } from '../policy/decide';
import type { History } from '../policy/history';
import type { FiledPolicy } from './books';
import { composeDraft, joinConcealed } from './draft';

/** An observed call, with all that its record will hold of it made safe to store. */
export interface ConcealedCall {
  call: ObservedCall;
  stored: Concealed<Action>;
  outcome: Concealed<Outcome>;
  imported: Concealed<Draft['imported']>;
}

/** The slow part, which needs no lock. */
export async function concealObserved(call: ObservedCall, masking: Masking): Promise<ConcealedCall> {
  const veil = createVeil(masking);
  const { answer, note, ...plain } = call.outcome;
  const stored = await veil.action(call.action);
  const outcome = joinConcealed<Outcome>(plain, {
    answer: answer === undefined ? undefined : await veil.answer(answer),
    note: note === undefined ? undefined : await veil.text(note),
  });
  const { format, file } = call.imported;
  const imported = joinConcealed<ObservedCall['imported']>({ format }, { file: await veil.text(file) });
  return { call, stored: veil.sweep(stored), outcome: veil.sweep(outcome), imported };
}

/** Says what the policy would have said, gives the call the ticket after `seen`, and adds it to `history`. */
export function observe(
  { call, stored, outcome, imported }: ConcealedCall,
  { policy, hash }: FiledPolicy,
  { history, seen }: { history: History; seen: number },
): Draft {
  const { id, action, problem } = call;
  const { time } = action;
  const ticket = seen + 1;
  const decision = decide(policy, { action, stored, problem }, { history, seen, time, imported: true });
  history.add({ ticket, imported: true, time, action: stored });
  return composeDraft({
    id,
    policy: { name: policy.name, hash },
    webhooks: [],
    action: stored,
    decision,
    outcome: { ...outcome, value: { ...outcome.value, ticket } },
    imported,
  });
}
