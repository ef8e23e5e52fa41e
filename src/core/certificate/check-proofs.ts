import type { Action, Person } from '../call/action';
import type { Hidden, Masked } from '../call/masked';
import type { Decision } from '../call/decision';
import { askedAction, lastAction } from '../journal/record';
import { type Scope, storedScope } from '../policy/evaluate/scope';
import { certainValue } from '../policy/evaluate/terms';
import { eachElement, hiddenReasonAt } from '../policy/lookup';
import { once } from '../policy/once';
import { covers } from '../policy/operations';
import type { Condition, Goal, Policy, Scalar } from '../policy/policy';
import { ConditionError, Undetermined } from '../policy/errors';
import { rulesFor } from '../policy/sections';
import { nodesOf } from '../policy/walk';
import { composed } from '../text/composed';
import { checkCertificate } from './check-certificate';
import { agree, type Claim, isMasked, readProof, Wrong, wrong } from './claims';

/** The members of a record that its proofs are checked against. Of one with no proof, `SealedLines` gives only a few. */
export interface Proved extends Partial<Hidden> {
  action: Action;
  decision: Decision;
  person?: Person;
}

export interface ProofCheck {
  /** A sentence for each proof that does not follow. */
  wrong: string[];
  /** How many steps rest on a masked value or on history. */
  unchecked: number;
}

/** Whether the theorem is this goal with the call's values, for some element if it has `[*]`. */
function states(theorem: Claim, goal: Goal, scope: Scope): boolean {
  if (theorem.predicate !== goal.predicate) return false;
  const paths = nodesOf(goal, 'reference').map(({ path }) => path);
  let found = false;
  for (const path of paths.length > 0 ? paths : [[]]) {
    eachElement(scope.action, path, (indexes) => {
      scope.indexes = indexes;
      const values = goal.terms.map((term) => {
        try {
          return (certainValue(term, scope) ?? NaN) as Scalar;
        } catch (error) {
          if (error instanceof Undetermined || error instanceof ConditionError)
            return error instanceof Undetermined ? undefined : NaN;
          throw error;
        }
      });
      found ||= agree(values, theorem.values);
    });
  }
  return found;
}

/** Whether the condition can come out as `wanted`, given which of its goals are proved. Other tests may go either way. */
function canBe(wanted: boolean, condition: Condition, proved: Set<Goal>): boolean {
  if (condition.kind === 'not') return canBe(!wanted, condition.of, proved);
  if (condition.kind === 'any') return canBe(wanted, condition.test, proved);
  if (condition.kind === 'goal') return !wanted || proved.has(condition);
  if (!('parts' in condition)) return true;
  const can = (part: Condition) => canBe(wanted, part, proved);
  return wanted === (condition.kind === 'and') ? condition.parts.every(can) : condition.parts.some(can);
}

const rulesWithGoals = once(
  ({ rules }: Policy) => new Set(rules.filter(({ condition }) => nodesOf(condition, 'goal').length > 0)),
);

const claimsProof = (decision?: Decision) => decision?.by === 'proof' || decision?.proofs !== undefined;

/** An effect that no policy gives, such as `Allow`, holds nothing back. */
const holdsBack = ({ effect }: Decision) => effect === 'ask' || effect === 'block';

/** Whether a record says that it has a proof. */
export function hasProof({ decision, person }: Proved): boolean {
  return claimsProof(decision) || claimsProof(person?.decision);
}

/**
 * Under a policy with goals, a call that was allowed must show that it needed no proof, if it has none.
 * A rule that asks or blocks also applies when its condition is unknown, and then nothing is proved.
 */
function mustBeChecked(decision: Decision, policy: Policy): boolean {
  return claimsProof(decision) || (!holdsBack(decision) && rulesWithGoals(policy).size > 0);
}

function checkDecision(
  decision: Decision,
  pointer: string,
  call: Masked<Action>,
  record: Proved,
  policy: Policy,
): number {
  const proofs: unknown = decision.proofs ?? [];
  if (!Array.isArray(proofs)) wrong('its proofs are not a list');
  if ((decision.by === 'proof') !== proofs.length > 0)
    wrong(proofs.length > 0 ? 'it has a proof, and is not by proof' : 'it has no proof');
  if (proofs.length === 0 && holdsBack(decision)) return 0;
  // A masked agent may have been in any section.
  const isHidden = hiddenReasonAt(call, ['agent']) !== undefined;
  const met = isHidden ? policy : rulesFor(policy, call.value.agent);
  const defaults = [met.default, ...(isHidden ? policy.sections.map((section) => section.default) : [])];
  const rule = met.rules.find(({ line }) => line === decision.rule?.line);
  const isSound =
    rule?.effect === decision.effect &&
    (covers(rule.operations, call.value.operation) || hiddenReasonAt(call, ['operation']));
  const byDefault = decision.by === 'default' && defaults.includes(decision.effect);
  if (!isSound && (proofs.length > 0 || !byDefault)) wrong('the policy has no such rule for this call');
  if (!rule || (proofs.length === 0 && !rulesWithGoals(policy).has(rule))) return 0;

  // One record cannot show its history, so a total fits any value, as a masked one does.
  const scope = storedScope(policy, call, () => ({ total: 0, flaw: 'cut' }), decision.time);
  const masked = new Set(record.masked);
  const hidesData = [...masked].some((path) => !/^(\/person)?\/decision\//.test(path));
  const proved = new Set<Goal>();
  let unchecked = 0;
  for (const [at, each] of proofs.entries()) {
    const proof = readProof(each, `${pointer}/proofs/${at}`, masked);
    if (!hidesData && (proof.steps.some(isMasked) || proof.reasons.includes(undefined)))
      wrong('it is masked, and nothing in the call is');
    const goals = nodesOf(rule.condition, 'goal').filter((goal) => states(proof.theorem, goal, scope));
    if (goals.length === 0) wrong(`its theorem is not a goal of line ${rule.line} for this call`);
    for (const goal of goals) proved.add(goal);
    if (goals.some((goal) => nodesOf(goal, 'history').length > 0)) unchecked++;
    // The first evaluator told a decomposed text from the same text composed.
    const texts = decision.evaluator === undefined ? JSON.stringify([each, policy.text]) : '';
    unchecked += checkCertificate(proof, policy, call, composed(texts) !== texts);
  }
  if (rule.condition && !canBe(true, rule.condition, proved)) wrong(`a goal of line ${rule.line} has no proof`);
  return unchecked;
}

/** Checks the proofs of a record's first and second decision. It needs only the record and its policy. */
export function checkProofs(record: Proved, policy: Policy): ProofCheck {
  const result: ProofCheck = { wrong: [], unchecked: 0 };
  const check = (name: string, pointer: string, decision: Decision | undefined, call: typeof askedAction) => {
    try {
      if (decision && mustBeChecked(decision, policy))
        result.unchecked += checkDecision(decision, pointer, call(record), record, policy);
    } catch (error) {
      // A changed record may hold anything anywhere, and one of them must not stop the check of a journal.
      result.wrong.push(`${name} is wrong: ${error instanceof Wrong ? error.message : 'the record is malformed'}.`);
    }
  };
  check('The proof', '/decision', record.decision, askedAction);
  check('The proof after the approval', '/person/decision', record.person?.decision, lastAction);
  return result;
}
