import type { Proof } from '../../core/call/decision';
import { type Json, pointerStep } from '../../core/call/json';
import { hiddenUnder, type Masked } from '../../core/call/masked';
import type { Explanation } from '../../core/policy/decide';
import { ConditionError, unlessUnreadable } from '../../core/policy/errors';
import { truthOf } from '../../core/policy/evaluate/conditions';
import type { Scope } from '../../core/policy/evaluate/scope';
import type { Condition, Rule, Term } from '../../core/policy/policy';
import { clip } from '../../core/policy/values';
import { decidingTestsOf, enterScopeOf, termsOf, type Tested } from './deciding-tests';
import { proofOf } from './proofs';
import { isSecret, type MaybeMasked, recordsBehind, shortened, shownValue } from './shown-values';
import { sayError, unknownNote } from './why';

/** The part of an explanation that is about the rule that decided. */
export type RuleExplanation = Omit<Explanation, 'tried'>;

const MOST_VALUES = 100;

function readIn(term: Term): Term[] {
  if (term.kind === 'arithmetic') return [term.first, ...term.rest.map((each) => each.term)].flatMap(readIn);
  if (term.kind === 'function' && (term.name === 'min' || term.name === 'max'))
    return [term, ...term.terms.flatMap(readIn)];
  return term.kind === 'literal' || term.kind === 'duration' ? [] : [term];
}

/** What the tests read. Over a list, that is the element which gave the answer. */
function valuesIn(met: Condition[], scope: Scope): Map<string, MaybeMasked<Json> & { record?: number }> {
  const values = new Map<string, MaybeMasked<Json> & { record?: number }>();
  const note = (terms: Term[]) => {
    for (const term of terms.flatMap(readIn)) {
      const shown = values.size < MOST_VALUES && unlessUnreadable(() => shownValue(term, scope));
      if (shown)
        values.set(clip(term.text), { ...shown, value: shortened(shown.value), record: recordsBehind(term, scope)[0] });
    }
  };
  const noteTest = (test: Tested) => {
    note(termsOf(test));
    if (test.kind !== 'origin' || values.size >= MOST_VALUES) return;
    unlessUnreadable(() => {
      const value = truthOf(test, scope) ?? null;
      values.set(clip(test.text), { value, masked: false, record: recordsBehind(test, scope)[0] });
    });
  };
  for (const each of met) {
    scope.bound = undefined;
    if (each.kind === 'any') unlessUnreadable(() => truthOf(each, scope));
    const test = each.kind === 'any' ? each.test : each;
    if (test.kind === 'not' || 'parts' in test) continue;
    const inner = test.kind === 'quantified' && unlessUnreadable(() => decidingTestsOf(test, scope));
    if (inner) for (const ground of inner) noteTest(enterScopeOf(ground, scope).test);
    // The element that passed a test with a masked value would tell of that value.
    else if (each.kind === 'any' && isSecret(test, scope)) note(termsOf(test).filter((term) => isSecret(term, scope)));
    else noteTest(test);
  }
  return values;
}

/** The account of a rule that applies, or that blocks because it cannot be tried. */
export function explainRule({ condition }: Rule, scope: Scope): Masked<RuleExplanation> {
  const account: RuleExplanation = { values: {} };
  let masked: string[] = [];
  const say = (member: 'error' | 'unknown', said: MaybeMasked) => {
    account[member] = said.value;
    if (said.masked) masked.push(`/${member}`);
  };
  if (!condition) return { value: account, masked, cut: [] };

  const met: Condition[] = (scope.met = []);
  scope.bound = undefined;
  try {
    const truth = truthOf(condition, scope);
    scope.met = undefined;
    if (truth === undefined) say('unknown', unknownNote(condition, scope));
    const proofs: Proof[] = [];
    for (const ground of truth && scope.logic ? decidingTestsOf(condition, scope) : []) {
      const { test, truth: held } = enterScopeOf(ground, scope);
      const proof = held && test.kind === 'goal' ? proofOf(test, scope) : undefined;
      if (proof) masked = masked.concat(hiddenUnder(`/proofs/${proofs.push(proof.value) - 1}`, proof).masked);
    }
    if (proofs.length > 0) account.proofs = proofs;
  } catch (error) {
    scope.met = undefined;
    if (!(error instanceof ConditionError)) throw error;
    const last = met.at(-1);
    say('error', sayError(error, last?.kind === 'any' ? last.test : last, scope));
  }
  const values = [...valuesIn(met, scope)];
  account.values = Object.fromEntries(values.map(([name, { value }]) => [name, value]));
  const sources = values.flatMap(([name, { record }]) => (record === undefined ? [] : [[name, record] as const]));
  if (sources.length > 0) account.sources = Object.fromEntries(sources);
  for (const [name, shown] of values) if (shown.masked) masked.push(`/values${pointerStep(name)}`);
  return { value: account, masked, cut: [] };
}
