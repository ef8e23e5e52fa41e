import type { Action } from '../call/action';
import { type Concern, type Decision, EVALUATOR } from '../call/decision';
import { hiddenUnder, type Masked } from '../call/masked';
import { NOT_CAPTURED } from '../call/observed-call';
import { concernsOf } from './concerns';
import { evaluate, type Evaluation } from './evaluate';
import { type Scope, storedScope } from './evaluate/scope';
import type { History, HistoryResult } from './history';
import { keyOf, millisecondsOf, secretKeysOf } from './history/keys';
import { orderOf } from './history/requests';
import { ensure } from './once';
import type { Policy, Rule } from './policy';
import { rulesFor, rulingOf } from './sections';

export interface Subject {
  /** With its real values. */
  action: Action;
  stored: Masked<Action>;
  /** Why the arguments could not be taken in. */
  problem?: string;
}

export interface DecisionInputs {
  history: History;
  /** How many calls had been sent. History past that ticket is not read. */
  seen: number;
  /** The number of the journal's last record. Without it, every outcome in `history` is read. */
  sealed?: number;
  /** How many turns calls have had since that record. */
  turn?: number;
  /** The call's place among decisions, if that is not `sealed` and `turn`. Only requests before it are read. */
  order?: number;
  time?: string;
  imported: boolean;
}

/** The members of a decision that only say why. */
export type Explanation = Pick<Decision, 'tried' | 'values' | 'sources' | 'proofs' | 'error' | 'unknown'>;

/** Says why `rules` gave this evaluation, with only what may be stored. Pointers start at the decision. */
export type Explain = (rules: Rule[], evaluation: Evaluation, scope: Scope) => Masked<Explanation>;

/** What history has said for one decision. */
type Recalled = Map<string, HistoryResult | undefined>;

export function scopeOf(
  policy: Policy,
  { action, stored }: Subject,
  circumstances: DecisionInputs,
  results: Recalled = new Map(),
): Scope {
  const { history, seen, sealed = Infinity, time, imported, order = orderOf(circumstances) } = circumstances;
  const recall: Scope['recall'] = (term, sought) =>
    ensure(results, JSON.stringify([term.index, sought]), () => {
      const key = keyOf(term, stored, { imported, time: millisecondsOf(time), ticket: seen, seq: sealed, order });
      return key && history.recall(key, sought);
    });
  return Object.assign(storedScope(policy, stored, recall, time), { action, replaying: false });
}

/** The effect and the rule come from the evaluation alone. */
export function decisionOf({ effect, rule, error }: Evaluation, explanation: Explanation): Omit<Decision, 'seen'> {
  const { tried, values, sources, proofs, unknown } = explanation;
  const decision: Omit<Decision, 'seen'> = { effect, by: !rule ? 'default' : proofs ? 'proof' : 'rule', tried };
  if (rule) decision.rule = { line: rule.line, text: rule.text };
  if (error) decision.error = explanation.error ?? error.message;
  else if (rule?.because !== undefined) decision.because = rule.because;
  if (values) decision.values = values;
  if (sources) decision.sources = sources;
  if (proofs) decision.proofs = proofs;
  if (unknown !== undefined) decision.unknown = unknown;
  return decision;
}

/** Decides on the real values, and explains with the stored ones. Pointers start at the decision. */
export function decide(
  policy: Policy,
  subject: Subject,
  circumstances: DecisionInputs,
  explain: Explain,
): Masked<Decision> {
  const { action, stored, problem } = subject;
  const { seen, sealed, turn = 0, time, imported } = circumstances;
  const when = {
    evaluator: EVALUATOR,
    seen,
    ...(sealed !== undefined && { sealed }),
    ...(turn > 0 && action.requests && { turn }),
    ...(time !== undefined && { time }),
  };
  const refused = (error: string): Masked<Decision> => ({
    value: { effect: 'block', by: 'guard', tried: [], error, ...when },
    masked: [],
    cut: [],
  });
  if (problem !== undefined) return refused(problem);
  if (typeof action.arguments === 'string' && !(imported && action.arguments === NOT_CAPTURED))
    return refused('The arguments are not a JSON object.');

  const agentRules = rulesFor(policy, action.agent);
  const recalled: Recalled = new Map();
  const scope = scopeOf(policy, subject, circumstances, recalled);
  const evaluation = Object.freeze(evaluate(agentRules, scope));
  let explained: Masked<Explanation>;
  let concerns: Masked<Concern[]> | undefined;
  try {
    explained = explain(agentRules.rules, evaluation, scope);
    if (evaluation.effect === 'ask') concerns = concernsOf(agentRules.rules, evaluation.rule, scope, explain);
  } catch {
    // What was thrown may quote a secret.
    return refused('The decision could not be explained. This is a fault in okay-guard; please report it.');
  }
  const secretKeys = secretKeysOf(action, stored);
  const requestCalls = [...recalled.values()].find((result) => result?.requestCalls)?.requestCalls;
  const value = {
    ...decisionOf(evaluation, explained.value),
    ...(secretKeys.length > 0 && { secretKeys }),
    ...(requestCalls && { requestCalls }),
    ...when,
  };
  if (!concerns) return { value, masked: explained.masked, cut: [] };
  const masked = [...explained.masked, ...hiddenUnder('/concerns', concerns).masked];
  return { value: { ...value, concerns: concerns.value }, masked, cut: [] };
}

const USUAL_WAIT_MS = 5 * 60_000;

/** How long a person has to answer an `ask`. */
export function waitMs(policy: Policy, decision: Decision, agent: string): number {
  return rulingOf(policy, decision, agent)?.withinMs ?? USUAL_WAIT_MS;
}
