// Checks each step by the line that it names. It does no search.
import type { Action } from '../call/action';
import { MASK, type Masked } from '../call/masked';
import { isAtOrInside, visitArguments } from '../policy/argument-facts';
import { bind, type Bindings, comparisonHolds, fillIn, valuesUnder } from '../policy/bindings';
import { unlessUnreadable } from '../policy/errors';
import { hiddenReasonAt } from '../policy/lookup';
import { once } from '../policy/once';
import { CALL_PREDICATES, type Clause, type Comparison, type Fact, type Policy } from '../policy/policy';
import { nodesOf } from '../policy/walk';
import { composed } from '../text/composed';
import { agree, type Claim, type ClaimedProof, isMasked, keyOf, wrong } from './claims';

const indexOf = once(({ facts, clauses }: Policy) => ({
  lines: new Map<unknown, Fact | Clause>([...facts, ...clauses].map((statement) => [statement.line, statement])),
  facts: new Set(facts.map(keyOf)),
}));

/** Undefined if the call hides the place that the fact is about. */
function callGives({ predicate, values }: Claim, call: Masked<Action>): boolean | undefined {
  if (values.length !== CALL_PREDICATES.get(predicate)) return false;
  if (predicate !== 'argument')
    return hiddenReasonAt(call, [predicate]) ? undefined : agree(values, [call.value[predicate as 'agent']]);
  const [path] = values;
  let given: boolean | undefined = false;
  visitArguments(call.value, call, {
    wants: (at) => path === undefined || (typeof path === 'string' && isAtOrInside(path, at)),
    hidden: () => (given ||= undefined),
    scalar(at, value, [, masked]) {
      if (!masked && agree(values, [at, value])) given = true;
    },
  });
  return given;
}

function holds(comparison: Comparison, bindings: Bindings): boolean {
  if (nodesOf(comparison, 'variable').some(({ name }) => !bindings.has(name))) return true;
  return unlessUnreadable(() => comparisonHolds(comparison, bindings)) === true;
}

/** The values of the clause's variables, but for the masked ones. */
function bindClause(name: string, step: Claim, premises: Claim[], clause: Clause): Bindings {
  const bindings: Bindings = new Map();
  const claims = [...premises, step];
  const fits = [...clause.positive, clause.head].every((atom, at) => {
    const claim = claims[at];
    return (
      claim?.predicate === atom.predicate &&
      claim.values.length === atom.terms.length &&
      bind(atom, claim.values, bindings)
    );
  });
  if (!fits || premises.length !== clause.positive.length) wrong(`${name} does not follow by line ${clause.line}`);
  return bindings;
}

function checkConditions(name: string, clause: Clause, bindings: Bindings, policy: Policy): void {
  for (const atom of clause.negative) {
    if (indexOf(policy).facts.has(keyOf({ ...atom, values: valuesUnder(atom, bindings) })))
      wrong(`${name} needs not ${atom.text}, which is a fact`);
  }
  for (const comparison of clause.comparisons)
    if (!holds(comparison, bindings)) wrong(`${name} needs ${comparison.text}, which does not hold`);
}

/** Whether a step that follows from no other could be checked in full. */
function checkGiven(name: string, step: Claim, policy: Policy, call: Masked<Action>): boolean {
  const isFact = (fact?: Fact | Clause) =>
    fact && 'values' in fact && fact.predicate === step.predicate && agree(fact.values, step.values);
  if (step.line !== undefined) {
    if (!isFact(indexOf(policy).lines.get(step.line))) wrong(`${name} is not the fact on the line that it names`);
  } else if (CALL_PREDICATES.has(step.predicate)) {
    const given = callGives(step, call);
    if (given === false) wrong(`${name} is not a fact of this call`);
    return given === true;
  } else if (!isMasked(step) || !policy.facts.some(isFact))
    wrong(`${name} names no line, and is not a fact of this call`);
  return true;
}

function sameSet(a: string[], b: string[]): boolean {
  const [first, second] = [new Set(a), new Set(b)];
  return first.size === second.size && b.every((each) => first.has(each));
}

/**
 * How many steps rest on a masked value. Throws a Wrong if the theorem does not follow. With `isReadOtherwise`, the
 * release that made the proof compared its texts in another way, so its comparisons and `not`s count as unchecked.
 */
export function checkCertificate(
  { theorem, steps, facts, reasons }: ClaimedProof,
  policy: Policy,
  call: Masked<Action>,
  isReadOtherwise = false,
): number {
  const given: Claim[] = [];
  const because: string[] = [];
  const used = new Set<Claim>(steps.slice(-1));
  let unchecked = 0;
  for (const [number, step] of steps.entries()) {
    const name = `step ${number}`;
    const clause = indexOf(policy).lines.get(step.line);
    if (!clause || !('head' in clause)) {
      if (step.from !== undefined) wrong(`${name} does not name the line of a clause`);
      if (!checkGiven(name, step, policy, call) || isMasked(step)) unchecked++;
      given.push(step);
      continue;
    }
    const from = step.from ?? [];
    const premises = (Array.isArray(from) ? from : [null]).map(
      (earlier) =>
        (typeof earlier === 'number' && earlier < number ? steps[earlier] : undefined) ??
        wrong(`${name} does not rest on earlier steps`),
    );
    for (const premise of premises) used.add(premise);
    const bindings = bindClause(name, step, premises, clause);
    if (!isReadOtherwise) checkConditions(name, clause, bindings, policy);
    else if (clause.negative.length + clause.comparisons.length > 0) unchecked++;
    if (clause.because !== undefined) because.push(fillIn(clause.because, bindings, MASK));
    if ([step, ...premises].some(isMasked)) unchecked++;
  }

  const last = steps.at(-1);
  if (!last || keyOf(last) !== keyOf(theorem)) wrong('its last step is not its theorem');
  if (used.size < steps.length) wrong('it has a step that the theorem does not need');
  if (!sameSet(facts.map(keyOf), given.map(keyOf))) wrong('its facts are not those that the steps use');
  const shown = reasons.map((reason, at) => reason ?? because[at] ?? MASK);
  if (!sameSet(shown.map(composed), because.map(composed)))
    wrong('its reasons are not those of the clauses that it uses');
  return unchecked;
}
