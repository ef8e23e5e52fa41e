import type { Action, Outcome, Person } from '../call/action';
import type { Decision } from '../call/decision';
import { ruleOf } from './sections';
import { covers } from './operations';
import type { NotifyEvent, Policy } from './policy';

export interface EndedCall {
  action: Action;
  decision: Decision;
  person?: Person;
  outcome: Outcome;
}

function happened({ decision, person, outcome }: EndedCall): Record<NotifyEvent, boolean> {
  return {
    allowed: decision.effect === 'allow',
    asked: decision.effect === 'ask',
    waiting: false,
    blocked: decision.effect === 'block' || person?.decision?.effect === 'block',
    approved: person?.verdict === 'approved',
    refused: person?.verdict === 'refused',
    'timed out': person?.verdict === 'timed-out',
    failed: outcome.status === 'error' || outcome.status === 'unknown',
  };
}

/** The names that a call's record is sent to, each once: those of the rules that decided it, then of its events. */
export function webhooksFor(policy: Policy, call: EndedCall): string[] {
  const events = happened(call);
  const byRule = [call.decision, call.person?.decision].flatMap(
    (decision) => (decision && ruleOf(policy, decision)?.notify) ?? [],
  );
  const byEvent = policy.notifications
    .filter(({ event, operations }) => events[event] && (!operations || covers(operations, call.action.operation)))
    .flatMap(({ names }) => names);
  return [...new Set([...byRule, ...byEvent].map(({ name }) => name))];
}

/** The names that are told as soon as a call begins to wait for a person, before it has a record. */
export function webhooksWhileWaiting({ notifications }: Policy, { operation }: Action): string[] {
  const matching = notifications.filter(
    ({ event, operations }) => event === 'waiting' && (!operations || covers(operations, operation)),
  );
  return [...new Set(matching.flatMap(({ names }) => names.map(({ name }) => name)))];
}
