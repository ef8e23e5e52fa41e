import { fitsDouble } from '../../core/call/doubles';
import { digitsOf, exactNumber } from '../../core/call/exact-json';
import { MASK } from '../../core/call/masked';
import { ANY_INDEX } from '../../core/call/path';
import { knowledgeOf } from '../../core/logic/prove';
import { caseVariantAlong } from '../../core/policy/case-variants';
import type { ConditionError } from '../../core/policy/errors';
import { writtenOut } from '../../core/policy/evaluate/compare';
import { goalValues } from '../../core/policy/evaluate/conditions';
import { recallOrigin } from '../../core/policy/evaluate/origins';
import type { Scope } from '../../core/policy/evaluate/scope';
import { valueOf } from '../../core/policy/evaluate/terms';
import { type Truth, Uncertain } from '../../core/policy/evaluate/uncertain';
import { hiddenReasonAt, lookUp } from '../../core/policy/lookup';
import { once } from '../../core/policy/once';
import type { Act, Comparison, Condition, Goal, Origin, Quantified, Term } from '../../core/policy/policy';
import { atomText, clip, pathText, quote, typeOf } from '../../core/policy/values';
import { nodesOf } from '../../core/policy/walk';
import {
  type DecidingTest,
  decidingTestsOf,
  enterScopeOf,
  missingBehind,
  missingIn,
  termsOf,
  type Tested,
} from './deciding-tests';
import { nearestMiss, negated } from './nearest-miss';
import { isSecret, type MaybeMasked, nameOf, quotedValue, recordsBehind, unmasked } from './shown-values';

const ABSENCES = {
  retention: 'retention has removed calls that it may cover',
  'no-record': 'records that it may cover are absent or unreadable',
  'not-kept': 'some requests of this run were not kept',
};

const OWN_LIST = "the rule's list";

function isOwnList(term: Term): boolean {
  const written = writtenOut(term);
  return written.kind === 'literal' && Array.isArray(written.value);
}

/** A test as it is written, but for its lists: the policy holds them, and every record would repeat them. */
const wordsOf = once((test: Condition) =>
  clip(
    nodesOf(test, 'literal')
      .filter(isOwnList)
      .reduce((words, { text }) => words.replace(text, '[…]'), test.text),
  ),
);

/** Why a test is unknown although nothing is missing. */
function sayDoubt(test: Tested, scope: Scope): MaybeMasked {
  const unknown = `so ${wordsOf(test)} is unknown`;
  for (const term of termsOf(test)) {
    scope.work = 0;
    const value = valueOf(term, scope);
    if (!(value instanceof Uncertain)) continue;
    const { needs, absent } = value.doubt;
    const isOverList = nodesOf(term, 'list-count').some(({ text }) => text === needs);
    const why = absent
      ? ABSENCES[absent]
      : isOverList
        ? 'its test is unknown for an element'
        : needs.toLowerCase().startsWith('request')
          ? 'the latest one may have been lost'
          : 'an earlier call may or may not count';
    const said = `${nameOf(term, scope)} is ${quotedValue(term, scope)}, because ${why}, ${unknown}`;
    return { value: said, masked: isSecret(term, scope) };
  }
  return unmasked(`the call's text does not tell, ${unknown}`);
}

function sayComparison(test: Comparison, truth: boolean, scope: Scope): MaybeMasked {
  const { left, right, operator } = test;
  const secret = [left, right].find((term) => isSecret(term, scope));
  // The other side stays unsaid as well, since the masked value may be equal to it.
  if (secret)
    return {
      value: `${nameOf(secret, scope)} = ${quotedValue(secret, scope)}, for which the test ${truth ? 'holds' : 'fails'}`,
      masked: true,
    };
  const verb = truth
    ? /^(con|sta|end|mat)/.test(operator)
      ? operator.replace(' text', '')
      : `is ${operator}`
    : negated(test);
  const other = isOwnList(right)
    ? OWN_LIST
    : right.kind === 'literal'
      ? quote(right.value)
      : right.kind === 'duration'
        ? right.text
        : `${nameOf(right, scope)} (${quotedValue(right, scope)})`;
  if (isOwnList(left)) return unmasked(`${OWN_LIST} ${verb} ${other}`);
  if (left.kind === 'literal') return unmasked(`${quote(left.value)} ${verb} ${other}`);
  return unmasked(
    `${nameOf(left, scope)} = ${quotedValue(left, scope)}, ${verb.startsWith('is not') ? verb.slice(3) : `which ${verb}`} ${other}`,
  );
}

function sayOrigin(test: Origin, truth: Truth, scope: Scope): MaybeMasked {
  const { of, source } = test;
  const result = recallOrigin(test, scope);
  const lacking = result ? undefined : (missingIn(test, scope) ?? 'run');
  if (lacking !== undefined) return unmasked(`${clip(lacking)} is missing, so ${wordsOf(test)} is unknown`);
  const value =
    of.kind === 'literal' ? quotedValue(of, scope) : `${nameOf(of, scope)} = ${quotedValue(of, scope)}, which`;
  const isUser = source.gives === 'words';
  if (truth) return unmasked(`${value} ${isUser ? 'the user wrote' : `is in ${clip(source.text)}`}`);
  const none = isUser ? 'no request of this run' : `none of ${clip(source.text)}`;
  if (truth === false) return unmasked(`${value} is in ${none}`);
  const { absent, flaw } = result ?? {};
  const otherwise = isUser ? 'one may have been lost' : 'an earlier call may or may not count';
  const why = absent ? ABSENCES[absent] : flaw === 'masked' || flaw === 'cut' ? `a part of one is ${flaw}` : otherwise;
  return unmasked(`${value} is seen in ${none}, but ${why}, so ${wordsOf(test)} is unknown`);
}

function sayGoal(goal: Goal, truth: Truth, scope: Scope): MaybeMasked {
  const knowledge = knowledgeOf(goal, scope);
  const showsMask = goal.terms.some((term) => isSecret(term, scope));
  const masked = showsMask || knowledge.secret;
  const atom = atomText(
    goal.predicate,
    goal.terms.map((term) => quotedValue(term, scope)),
  );
  if (truth) return { value: `${atom} is proved`, masked: showsMask };
  const miss = masked
    ? `it depends on a ${MASK} value`
    : nearestMiss(knowledge, { predicate: goal.predicate, values: goalValues(goal, scope) ?? [] });
  return { value: `${atom} not proved: ${miss ?? 'no fact or clause gives it'}`, masked };
}

const wordFor = (truth: Truth) => (truth === undefined ? 'is unknown' : truth ? 'holds' : 'fails');

const PLAIN_VERBS = {
  runs: 'run',
  'runs only': 'run only',
  touches: 'touch',
  writes: 'write',
  'writes outside': 'write outside',
};

function sayAct({ verb, patterns, surely, find }: Act, truth: Truth, { stored }: Scope): MaybeMasked {
  const only = patterns.length === 1 ? patterns[0] : undefined;
  const some = verb === 'runs only' ? 'what' : verb === 'writes outside' ? 'all that' : truth ? 'one that' : 'any that';
  // The evidence is taken from the stored call, which holds no secret.
  const { evidence } = verb === 'does' && truth === false ? {} : find(stored.value);
  const shown = evidence === undefined ? '' : ` (${quote(evidence)})`;
  if (verb === 'does') {
    const effects = only ?? 'have an effect that the rule lists';
    if (truth === undefined) return unmasked(`the call's text does not tell whether it would ${effects}${shown}`);
    return unmasked(truth ? `the call would ${effects}${shown}` : `not seen to ${effects}`);
  }
  const what = only === undefined ? `${some} the rule lists` : quote(only);
  if (truth === undefined) return unmasked(`the call's text does not tell whether it ${verb} ${what}${shown}`);
  return unmasked(
    `the call ${truth ? verb : `does not ${surely ? 'surely ' : ''}${PLAIN_VERBS[verb]}`} ${what}${shown}`,
  );
}

/** For a test over a list that no one element settled. */
function sayList(test: Quantified, truth: boolean, scope: Scope): MaybeMasked {
  const list = nameOf(test.list, scope);
  const elements = valueOf(test.list, scope, true);
  if (Array.isArray(elements) && elements.length === 0) return unmasked(`${list} is empty`);
  const among = isOwnList(test.list) ? OWN_LIST : `${list} = ${quotedValue(test.list, scope)}`;
  return unmasked(`${wordsOf(test.condition)} holds for ${truth ? 'every' : 'no'} ${test.name} in ${among}`);
}

function sayTest(test: Tested, truth: Truth, scope: Scope): MaybeMasked {
  if (test.kind === 'act') return sayAct(test, truth, scope);
  if (test.kind === 'origin') return sayOrigin(test, truth, scope);
  if (test.kind === 'quantified' && isSecret(test, scope))
    return { value: `${wordsOf(test)} ${wordFor(truth)}, and reads a ${MASK} value`, masked: true };
  if (truth === undefined) {
    const missing = missingIn(test, scope);
    const isTwin = nodesOf(test, 'reference').some(
      ({ text, path }) => text === missing && caseVariantAlong(scope.action.arguments, path),
    );
    if (missing !== undefined)
      return unmasked(
        `${clip(missing)} is ${isTwin ? 'there only in another letter case' : 'missing'}, so ${wordsOf(test)} is unknown`,
      );
    if (test.kind !== 'goal' || !goalValues(test, scope)) return sayDoubt(test, scope);
  }
  switch (test.kind) {
    case 'presence':
      return unmasked(`${nameOf(test.of, scope)} is ${truth === test.present ? 'present' : 'missing'}`);
    case 'goal':
      return sayGoal(test, truth, scope);
    case 'comparison':
      return sayComparison(test, truth === true, scope);
    case 'quantified':
      return sayList(test, truth === true, scope);
  }
}

function sayGround(ground: DecidingTest, scope: Scope): MaybeMasked {
  const { test, truth, indexes, over } = enterScopeOf(ground, scope);
  const list = over && pathText(over.list.slice(0, -1));
  if (over && hiddenReasonAt(scope.stored, over.list, indexes, true))
    return { value: `${list ?? ''} = ${MASK}, for which the test ${wordFor(truth)}`, masked: true };
  const first = over && indexes.length === 0 && lookUp(scope.action, over.list.slice(0, over.list.indexOf(ANY_INDEX)));
  if (list !== undefined && Array.isArray(first)) return unmasked(`${list} is empty`);
  const said = sayTest(test, truth, scope);
  let elements = '';
  for (let binding = ground.bound; binding; binding = binding.outer)
    elements = `for ${binding.over.name} = ${clip(binding.over.list.text)}[${binding.index}], ${elements}`;
  const none = list !== undefined && truth === false ? `no element of ${list} passes: ` : '';
  return { ...said, value: elements + none + said.value };
}

const MOST_GROUNDS = 5;
const LONGEST_WHY = 2000;

/** Why a condition has the answer that it has, with the values. */
export function whyOf(condition: Condition, scope: Scope): MaybeMasked & { records: number[] } {
  scope.bound = undefined;
  const grounds = decidingTestsOf(condition, scope);
  const first = grounds.slice(0, MOST_GROUNDS);
  const said = first.map((ground) => sayGround(ground, scope));
  const more = grounds.length > MOST_GROUNDS ? `; and ${grounds.length - MOST_GROUNDS} more` : '';
  return {
    value: clip(said.map(({ value }) => value).join('; ') + more, LONGEST_WHY),
    masked: said.some(({ masked }) => masked),
    records: [...new Set(first.flatMap((ground) => recordsBehind(enterScopeOf(ground, scope).test, scope)))],
  };
}

/** For a rule that applied because its condition was unknown: the value that is missing, and the remedy. */
export function unknownNote(condition: Condition, scope: Scope): MaybeMasked {
  const why = whyOf(condition, scope);
  scope.bound = undefined;
  const [ground] = decidingTestsOf(condition, scope);
  if (ground) enterScopeOf(ground, scope);
  const missing = ground && (missingIn(ground.test, scope) ?? missingBehind(ground.test, scope));
  // Each test goes through a list on its own, so no other test can shield this one from an element.
  const canShield = scope.indexes.length === 0 && !ground?.bound && ground?.test.kind !== 'presence';
  const remedy = missing === undefined ? '' : remedyFor(missing, condition, canShield);
  return { ...why, value: `${why.value}, and an unknown condition satisfies block and ask.${remedy}` };
}

function remedyFor(missing: string, { kind, text }: Condition, canShield: boolean): string {
  if (missing === '_') return ' "_" stands for any value only in a clause.';
  if (missing === 'run')
    return ` The agent sent no run: give each conversation one, as the client's option or the message's member "run".`;
  if (!canShield || /\s/.test(missing)) return '';
  return ` To let such calls past this rule, write: ${clip(missing)} is present and ${clip(kind === 'or' ? `(${text})` : text)}`;
}

/** The `error` of a decision. `test` is the one that was being tried, at the element where it failed. */
export function sayError({ cause, secret }: ConditionError, test: Condition | undefined, scope: Scope): MaybeMasked {
  if (typeof cause === 'string') return unmasked(cause);
  const { term, found, wanted } = cause;
  const name = cause.name === undefined ? nameOf(term, scope) : clip(cause.name);
  const place =
    test?.kind === 'goal' && nodesOf(term, 'variable').length > 0 ? ` in the clauses for ${test.predicate}` : '';
  if (secret || isSecret(term, scope) || (test && isSecret(test, scope))) {
    return { value: `${name}${place} = ${MASK}, which is not of the type that the rule needs`, masked: true };
  }
  const digits = typeof found === 'string' && wanted === 'a number' ? digitsOf(exactNumber(found)) : undefined;
  const hint = digits === undefined || fitsDouble(digits) ? '' : '. A number with so many digits is kept as text';
  return unmasked(`${name}${place} = ${quote(found)}, which is ${typeOf(found)}, not ${wanted}${hint}`);
}
