import { ANY_INDEX, type Path } from '../call/path';
import { messageOf } from '../call/wording';
import { WEEKDAYS } from '../policy/evaluate/time';
import type { Comparison, Condition, Goal, Operator, Term, Test } from '../policy/policy';
import { typeOf } from '../policy/values';
import { nodesOf } from '../policy/walk';
import { listed, refuse, shown } from './diagnostic';
import { fixedType, isTemporal, requireAlike, requireType } from './fixed-types';
import { isActOnOne, readAct } from './read-act';
import { readOrigin } from './read-history';
import { readOverList, readTerm } from './read-term';
import type { Setting } from './setting';
import { type Node, partAt, written } from './statements';

const LONGEST_PATTERN = 2000;

function readPattern(term: Term, { compilers }: Setting): Comparison['pattern'] {
  if (term.kind !== 'literal' || typeof term.value !== 'string')
    refuse(term, '"matches" needs a pattern in double quotes.');
  if (term.value.includes('\b')) {
    refuse(
      term,
      'In quotes, \\b is a backspace.',
      'Write \\\\b for the edge of a word.',
      term.text.replace(/\\./g, (pair) => (pair === '\\b' ? '\\\\b' : pair)),
    );
  }
  if (term.value.length > LONGEST_PATTERN)
    refuse(term, 'This pattern is over 2,000 characters.', 'Split it, and join the tests with "or".');
  try {
    return compilers.compilePattern(term.value);
  } catch (error) {
    const cause = messageOf(error).replace('error parsing regexp: ', '').split(':')[0] ?? '';
    return refuse(
      term,
      `This is not an RE2 pattern: ${cause}.`,
      'RE2 has no lookaround or backreferences. Put \\\\ before a sign that stands for itself.',
    );
  }
}

/** A day or an outcome that is spelt wrongly would silently never be equal. */
function checkWords(left: Term, right: Term): void {
  const isOutcome = left.kind === 'earlier' && left.path[0] === 'outcome';
  const words = isOutcome
    ? ['ok', 'error', 'unknown', 'not-sent']
    : left.kind === 'function' && left.name === 'weekday' && WEEKDAYS;
  if (!words || right.kind !== 'literal') return;
  const other = [right.value].flat().find((word) => typeof word === 'string' && !words.includes(word));
  if (typeof other === 'string')
    refuse(right, `${shown(left.text)} is never ${shown(other)}.`, `It is ${listed(words.map(shown))}.`);
}

/** Refuses a comparison that could only ever be unknown or an error. */
function checkComparison(comparison: Comparison): void {
  const { operator, left, right } = comparison;
  for (const [side, other] of [
    [left, right],
    [right, left],
  ] as const) {
    if (side.kind !== 'literal') continue;
    if (side.value === null) {
      const remedy = `${other.text} is ${operator === '!=' ? 'present' : 'missing'}`;
      refuse(
        comparison,
        'A comparison with null is never true or false.',
        `Write ${shown(remedy)}.`,
        other.kind === 'reference' ? remedy : undefined,
      );
    }
    if (/^[<>]/.test(operator) && typeof side.value === 'string' && /^-?\d+(\.\d+)?$/.test(side.value)) {
      refuse(
        side,
        'In quotes this is text, and "9" would come after "10".',
        'Write the number without quotes.',
        side.value,
      );
    }
  }

  checkWords(left, right);
  if (!/^[a-z]/.test(operator) && [left, right].map(fixedType).some(isTemporal)) requireAlike([left, right], operator);
  else if (operator === 'in') {
    requireType(right, ['a list'], operator);
    const members = right.kind === 'literal' && Array.isArray(right.value) ? right.value : [];
    if (members.includes(null)) refuse(right, 'Nothing is ever equal to null.', 'Test for it with "is missing".');
    if (members.length > 0) requireType(left, [...new Set(members.map(typeOf))], operator);
  } else if (operator === 'contains') {
    requireType(left, ['text', 'a list'], operator);
    if (fixedType(left) === 'text') requireType(right, ['text'], operator);
  } else if (/^[a-z]/.test(operator)) {
    for (const side of [left, right]) requireType(side, ['text'], operator);
  } else {
    if (/^[<>]/.test(operator)) for (const side of [left, right]) requireType(side, ['a number', 'text'], operator);
    const type = fixedType(left);
    if (type !== undefined) requireType(right, [type], `${left.text} ${operator}`);
  }
}

export function readComparison(node: Node, setting: Setting): Comparison {
  const spelt = partAt(node, 1).text.toLowerCase().replace(/\s+/, ' ');
  if (/ text$/.test(spelt) && spelt !== 'contains text')
    refuse(partAt(node, 1), '"text" goes only after "contains".', 'Remove it.', spelt.split(' ')[0]);
  if (!setting.terms && (spelt === 'inside' || spelt === 'like'))
    refuse(partAt(node, 1), `A clause cannot use ${shown(spelt)}.`, "Test it in the rule's condition.");
  const comparison: Comparison = {
    kind: 'comparison',
    ...written(node),
    operator: (spelt === '==' ? '=' : spelt) as Operator,
    left: readTerm(partAt(node, 0), setting),
    right: readTerm(partAt(node, 2), setting),
  };
  checkComparison(comparison);
  if (comparison.operator === 'matches') comparison.pattern = readPattern(comparison.right, setting);
  return comparison;
}

export function readGoal(node: Node, setting: Setting): Goal {
  const terms = node.parts.slice(1).map((part) => readTerm(part, setting));
  for (const term of terms) requireType(term, ['text', 'a number', 'true or false', 'null'], partAt(node, 0).text);
  return { kind: 'goal', ...written(node), predicate: partAt(node, 0).text, terms };
}

function readTest(node: Node, setting: Setting): Test {
  if (node.name === 'Comparison') return readComparison(node, setting);
  if (node.name === 'Origin') return readOrigin(node, setting);
  if (node.name === 'Act' || isActOnOne(node)) return readAct(node, setting);
  if (node.name === 'Goal' && (setting.inWhere || setting.loops))
    refuse(
      node,
      `A goal cannot stand inside ${setting.inWhere ? 'a "where"' : 'a test over a list'}.`,
      'Compare with "in" and a list, or write the goal with [*].',
    );
  if (node.name === 'Goal') return readGoal(node, setting);
  if (node.name !== 'Presence') {
    const meant = node.name === 'Path' ? `${node.text} = true` : undefined;
    refuse(
      node,
      `${shown(node.text)} is a value, and a test is needed here.`,
      `Compare it with something${meant ? `, as in ${shown(meant)}` : ''}.`,
      meant,
    );
  }
  const of = readTerm(partAt(node, 0), setting);
  if (
    ['literal', 'duration', 'length', 'arithmetic'].includes(of.kind) ||
    (of.kind === 'history' && fixedType(of) === 'a number')
  )
    refuse(of, 'Only a path can be missing or present.');
  return { kind: 'presence', ...written(node), of, present: /present$/i.test(node.text) };
}

/** Within one test, `[*]` means the same element wherever it stands. */
function overElements(test: Test): Condition {
  let list: Path = [];
  for (const reference of nodesOf(test, 'reference')) {
    const own = reference.path.slice(0, reference.path.lastIndexOf(ANY_INDEX) + 1);
    const [shorter, longer] = own.length > list.length ? [list, own] : [own, list];
    if (shorter.some((step, index) => step !== longer[index])) {
      refuse(reference, 'One test can go through only one list with [*].', 'Write a test for each list, or use "in".');
    }
    list = longer;
  }
  return list.length === 0 ? test : { kind: 'any', ...written(test), list, test };
}

export function readCondition(node: Node, setting: Setting): Condition {
  switch (node.name) {
    case 'Brackets':
      return readCondition(partAt(node, 0), setting);
    case 'Not':
      return { kind: 'not', ...written(node), of: readCondition(partAt(node, 0), setting) };
    case 'Quantified': {
      const [over, inner] = readOverList(node, setting);
      const quantifier = /^any/i.test(node.text) ? 'any' : 'every';
      return { kind: 'quantified', ...over, quantifier, condition: readCondition(partAt(node, 2), inner) };
    }
    case 'And':
    case 'Or':
      return {
        kind: node.name === 'And' ? 'and' : 'or',
        ...written(node),
        parts: node.parts.map((part) => readCondition(part, setting)),
      };
    default:
      return overElements(readTest(node, setting));
  }
}
