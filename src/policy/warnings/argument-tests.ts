// Tests that go wrong for some calls only: those that leave an argument out, and those that send a list for a text.
import { ANY_INDEX, type Path } from '../../core/call/path';
import { counted, formatNumber } from '../../core/call/wording';
import { writtenOut } from '../../core/policy/evaluate/compare';
import type { Comparison, Policy, Rule, Term } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { type Problem, problemAt, shown } from '../../core/syntax/diagnostic';
import { sumOf } from '../sum';
import { leavesOf } from './conditions';
import { type KnownOperation, type KnownOperations, pathKey } from './setup';
import { spellPath } from './spell-path';

function argumentPath(term: Term): Path | undefined {
  const named = writtenOut(term);
  return named.kind === 'reference' && named.path[0] === 'arguments' ? named.path.slice(1) : undefined;
}

/** Whether a term is an argument that a schema says is a list or, if none names it, that mostly was one. */
export function isKnownList(term: Term, operations: KnownOperation[]): boolean {
  const path = argumentPath(term);
  if (!path) return false;
  const [whole, element] = [pathKey(path), pathKey([...path, ANY_INDEX])];
  return operations.some(({ offered, recorded }) => {
    if (offered.has(whole)) return offered.has(element);
    const callsWith = (key: string) => recorded?.paths.get(key)?.calls ?? 0;
    return 2 * callsWith(element) > callsWith(whole);
  });
}

/** The `contains` tests that stop a call, and that a list around the text would get past. */
export function* textTestsThatAListPasses({ rules }: Policy, known: KnownOperations): Generator<Problem> {
  const isOnText = ({ operator, left, right }: Comparison) =>
    operator === 'contains' &&
    right.kind === 'literal' &&
    typeof right.value === 'string' &&
    (argumentPath(left) !== undefined || left.kind === 'member' || left.kind === 'element');
  for (const { effect, condition, operations } of rules) {
    for (const { test, negated } of leavesOf(condition)) {
      if (negated !== (effect === 'allow')) continue;
      for (const comparison of nodesOf(test, 'comparison').filter(isOnText)) {
        const { left, right, from, to } = comparison;
        if (isKnownList(left, known.coveredBy(operations))) continue;
        yield problemAt(
          comparison,
          `If ${shown(left.text)} comes as a list, "contains" looks only for an equal element, so [${right.text.replace('"', '"… ')}] gets past this rule.`,
          `"contains text" takes only text, and blocks anything else. For a list, write ${right.text} in ${left.text}.`,
          { from, to, name: 'Change to contains text', insert: `${left.text} contains text ${right.text}` },
        );
      }
    }
  }
}

/** Why a call may lack this argument, if that is known. */
function whyOptional(path: Path, operations: KnownOperation[]): string | undefined {
  const key = pathKey(path);
  const optional = operations.find(({ offered }) => offered.get(key)?.required === false);
  if (optional) return `${optional.name} does not require it`;
  const recorded = operations.flatMap((each) =>
    each.offered.has(key) || !each.recorded?.complete ? [] : each.recorded,
  );
  const calls = sumOf(recorded, (each) => each.calls);
  const having = sumOf(recorded, ({ paths }) => paths.get(key)?.calls);
  const isKnown = having > 0 || operations.some(({ offered }) => offered.has(key));
  return isKnown && having < calls
    ? `${formatNumber(calls - having)} of ${counted(calls, 'recorded call')} lacked it`
    : undefined;
}

const presencesOf = ({ condition }: Rule) =>
  nodesOf(condition, 'presence').flatMap(({ of, present }) => {
    const path = argumentPath(of);
    return path ? [{ path, present }] : [];
  });

const isPrefix = (a: Path, b: Path) => a.every((step, index) => step === b[index]);

/** The tests of `ask` and `block` rules on an argument that calls leave out, which makes the rule apply. */
export function* testsOnOptionalArguments({ rules, lets }: Policy, known: KnownOperations): Generator<Problem> {
  /** What earlier rules have dealt with, by section: every call of an operation, or those without an argument. */
  const settled = new Set<string>();
  const isSettled = ({ section }: Rule, operation: string, key: string) =>
    [undefined, section].some((each) => ['', key].some((what) => settled.has(JSON.stringify([each, operation, what]))));

  for (const rule of rules) {
    const operations = known.coveredBy(rule.operations);
    const presences = presencesOf(rule);
    for (const { test, negated, not } of rule.effect === 'allow' ? [] : leavesOf(rule.condition)) {
      if (test.kind === 'presence') continue;
      for (const reference of nodesOf(test, 'reference')) {
        const whole = argumentPath(reference) ?? [];
        const path = whole.includes(ANY_INDEX) ? whole.slice(0, whole.indexOf(ANY_INDEX)) : whole;
        if (path.length === 0 || presences.some((each) => isPrefix(each.path, path) || isPrefix(path, each.path)))
          continue;
        const why = whyOptional(
          path,
          operations.filter(({ name }) => !isSettled(rule, name, pathKey(path))),
        );
        if (!why) continue;

        const name = `${lets.some((each) => each.name.name === path[0]) ? 'args.' : ''}${spellPath(path)}`;
        const [guarded, underNot] = not ? [not, !negated] : [test, negated];
        const insert = underNot ? `(${name} is missing or ${guarded.text})` : `${name} is present and ${guarded.text}`;
        yield problemAt(
          test,
          `This rule ${rule.effect === 'ask' ? 'asks about' : 'blocks'} a call that has no ${shown(name)}, and ${why}.`,
          `If such a call is fine, test "${name} is present" first, which lets it past this rule. If not, say so with "${name} is missing or".`,
          { from: guarded.from, to: guarded.to, name: `Test only when ${name} is present`, insert },
        );
        break;
      }
    }
    const dealtWith = rule.condition
      ? presences.filter(({ present }) => !present).map(({ path }) => pathKey(path))
      : [''];
    for (const what of dealtWith)
      for (const { name } of operations) settled.add(JSON.stringify([rule.section, name, what]));
  }
}
