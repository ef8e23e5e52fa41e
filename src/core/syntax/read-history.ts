import { ANY_INDEX } from '../call/path';
import { ensure } from '../policy/once';
import type { HistoryTerm, Match, Reference, Term } from '../policy/policy';
import { meaningOf } from '../policy/walk';
import { refuse } from './diagnostic';
import { requireType } from './fixed-types';
import { readCondition } from './read-condition';
import { readDuration, readOperations } from './read-literal';
import { readMembers, readReference } from './read-path';
import type { Setting } from './setting';
import { shown } from './quoting';
import { type Node, partAt, partNamed, written } from './statements';

function readKey(node: Node): Reference {
  const key = readReference(node);
  if (key.path.includes(ANY_INDEX))
    refuse(key, '"with same" takes one value.', 'Name an element, such as [0], or the whole list.');
  return key;
}

function readMatch(node: Node, { lets, elements }: Setting): Match {
  const [their, own] = node.name === 'Their' ? [partAt(node, 0), partAt(node, 2)] : [node, node];
  if (node.name === 'Their' && !partAt(node, 1).text.startsWith('='))
    refuse(partAt(node, 1), '"with their" takes only "=".', 'Put other tests in a "where".', '=');
  const name = partAt(own, 0).text;
  if (lets?.has(name) || elements?.includes(name))
    refuse(
      own,
      `History is looked up only by a call's own values, and ${shown(name)} is not one.`,
      `For the argument, write args.${name}.`,
    );
  return { their: readKey(their), own: readKey(own) };
}

/** `node` holds only what is between the brackets. */
function readCalls(node: Node, setting: Setting): HistoryTerm {
  const { terms } = setting;
  if (!terms) refuse(node, 'A clause cannot read history.', "Test it in the rule's condition.");
  if (setting.inWhere) refuse(node, 'A "where" cannot read history.', "Test it in the rule's condition.");
  const [sum, where, window] = ['Path', 'Where', 'Duration'].map((name) => partNamed(node, name));
  const matches = node.parts
    .flatMap(({ name, parts }) => (name === 'Same' ? parts : []))
    .map((part) => readMatch(part, setting));
  const term: HistoryTerm = {
    kind: 'history',
    ...written(node),
    index: terms.size,
    gives: node.name.toLowerCase() as HistoryTerm['gives'],
    operations: readOperations(partAt(node, sum ? 1 : 0)),
    ...(sum && { sum: readReference(sum) }),
    matches,
    ...(where && { where: readCondition(partAt(where, 0), { ...setting, inWhere: true, elements: [] }) }),
    ...(window && { windowMs: readDuration(window), window: written(window) }),
  };
  if (term.sum) requireType(term.sum, ['a number'], 'sum');
  return { ...term, index: ensure(terms, meaningOf(term), () => term).index };
}

/** `count(…)`, `sum(…)`, or `answer(…)` with the path that may follow it. */
export function readHistory(node: Node, setting: Setting): Term {
  const steps = node.parts.findIndex(({ name }) => name === 'Duration' || name === 'ThisRun') + 1;
  if (steps === node.parts.length) return readCalls(node, setting);
  const window = partAt(node, steps - 1);
  const [text = ''] = /^(?:"(?:[^"\\]|\\.)*"|[^"])*?\bin\s*(?:this\s+run|[\d.]+[a-z]*)\s*\)/i.exec(node.text) ?? [];
  const calls = { ...node, text, to: window.to + 1, parts: node.parts.slice(0, steps) };
  const path = { ...node, parts: [calls, ...node.parts.slice(steps)] };
  return readMembers(readCalls(calls, setting), path, 1, setting);
}
