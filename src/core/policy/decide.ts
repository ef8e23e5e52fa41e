import type { Action } from '../call/action';
import { type Concern, type Decision, EVALUATOR } from '../call/decision';
import { hiddenUnder, type Masked } from '../call/masked';
import { NOT_CAPTURED } from '../call/observed-call';
import { concernsOf } from './concerns';
import { evaluate, type Evaluation } from './evaluate';
import type { Scope } from './evaluate/scope';
import type { History, HistoryResult } from './history';
import { keyOf, millisecondsOf, secretKeysOf } from './history/keys';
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
  time?: string;
  imported: boolean;
}

/** The members of a decision that only say why. */
export type Explanation = Pick<Decision, 'tried' | 'values' | 'sources' | 'proofs' | 'error' | 'unknown'>;

/** Says why `rules` gave this evaluation, with only what may be stored. Pointers start at the decision. */
export type Explain = (rules: Rule[], evaluation: Evaluation, scope: Scope) => Masked<Explanation>;

function scopeOf(policy: Policy, { action, stored }: Subject, circumstances: DecisionInputs): Scope {
  const { history, seen, sealed = Infinity, time, imported } = circumstances;
  const results = new Map<number, HistoryResult | undefined>();
  const recall: Scope['recall'] = (term) =>
    ensure(results, term.index, () => {
      const key = keyOf(term, stored, { imported, time: millisecondsOf(time), ticket: seen, seq: sealed });
      return key && history.recall(key);
    });
  return { policy, action, stored, replaying: false, time, recall, indexes: [], proofSize: 0 };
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
  const { seen, sealed, time, imported } = circumstances;
  const when = {
    evaluator: EVALUATOR,
    seen,
    ...(sealed !== undefined && { sealed }),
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
  const scope = scopeOf(policy, subject, circumstances);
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
  const value = { ...decisionOf(evaluation, explained.value), ...(secretKeys.length > 0 && { secretKeys }), ...when };
  if (!concerns) return { value, masked: explained.masked, cut: [] };
  const masked = [...explained.masked, ...hiddenUnder('/concerns', concerns).masked];
  return { value: { ...value, concerns: concerns.value }, masked, cut: [] };
}

const USUAL_WAIT_MS = 5 * 60_000;

/** How long a person has to answer an `ask`. */
export function waitMs(policy: Policy, decision: Decision, agent: string): number {
  return rulingOf(policy, decision, agent)?.withinMs ?? USUAL_WAIT_MS;
}
