import { ANY_INDEX } from '../call/path';
import { ensure } from '../policy/once';
import type { HistoryTerm, Match, Origin, Reference, Term } from '../policy/policy';
import { meaningOf, nodesOf } from '../policy/walk';
import { refuse, shown } from './diagnostic';
import { requireType } from './fixed-types';
import { readCondition } from './read-condition';
import { readDuration, readOperations } from './read-literal';
import { readMembers, readReference } from './read-path';
import { readTerm } from './read-term';
import type { Setting } from './setting';
import { type Node, partAt, partNamed, written } from './statements';

function readKey(node: Node): Reference {
  const key = readReference(node);
  if (key.path.includes(ANY_INDEX))
    refuse(key, '"with same" takes one value.', 'Name an element, such as [0], or the whole list.');
  return key;
}

function readMatch(node: Node, { lets, loops }: Setting): Match {
  const [their, own] = node.name === 'Their' ? [partAt(node, 0), partAt(node, 2)] : [node, node];
  if (node.name === 'Their' && !partAt(node, 1).text.startsWith('='))
    refuse(partAt(node, 1), '"with their" takes only "=".', 'Put other tests in a "where".', '=');
  const name = partAt(own, 0).text;
  if (lets?.has(name) || loops?.some((over) => over.name === name))
    refuse(
      own,
      `History is looked up only by a call's own values, and ${shown(name)} is not one.`,
      `For the argument, write args.${name}.`,
    );
  return { their: readKey(their), own: readKey(own) };
}

function termsIn(node: Node, { terms, inWhere }: Setting): Map<string, HistoryTerm> {
  if (!terms) refuse(node, 'A clause cannot read history.', "Test it in the rule's condition.");
  if (inWhere) refuse(node, 'A "where" cannot read history.', "Test it in the rule's condition.");
  return terms;
}

/** The term with the index of the first that means the same. */
function numbered(term: HistoryTerm, terms: Map<string, HistoryTerm>): HistoryTerm {
  return { ...term, index: ensure(terms, meaningOf(term), () => term).index };
}

/** `request()` or, with `sought`, `user`. Both read every call of the run. */
export function readRequests(node: Node, setting: Setting, sought?: HistoryTerm['sought']): HistoryTerm {
  const terms = termsIn(node, setting);
  const operations = [{ name: '*', from: node.from, to: node.to }];
  const gives = sought ? 'words' : 'request';
  return numbered(
    { kind: 'history', ...written(node), index: terms.size, gives, operations, matches: [], sought },
    terms,
  );
}

/** `node` holds only what is between the brackets. */
function readCalls(node: Node, setting: Setting, sought?: HistoryTerm['sought']): HistoryTerm {
  const terms = termsIn(node, setting);
  const [sum, where, window] = ['Path', 'Where', 'Duration'].map((name) => partNamed(node, name));
  const matches = node.parts
    .flatMap(({ name, parts }) => (name === 'Same' ? parts : []))
    .map((part) => readMatch(part, setting));
  const term: HistoryTerm = {
    kind: 'history',
    ...written(node),
    index: terms.size,
    gives: sought ? 'values' : (node.name.toLowerCase() as HistoryTerm['gives']),
    ...(sought && { sought }),
    operations: readOperations(partAt(node, sum ? 1 : 0)),
    ...(sum && { sum: readReference(sum) }),
    matches,
    ...(where && { where: readCondition(partAt(where, 0), { ...setting, inWhere: true, loops: [] }) }),
    ...(window && { windowMs: readDuration(window), window: written(window) }),
  };
  if (term.sum) requireType(term.sum, ['a number'], 'sum');
  return numbered(term, terms);
}

export function readOrigin(node: Node, setting: Setting): Origin {
  const of = requireType(readTerm(partAt(node, 0), setting), ['text', 'a number'], 'comes from');
  const loops = nodesOf(of, 'element').length > 0 ? (setting.loops ?? []) : [];
  const [recalled] = [of, ...loops.map(({ list }) => list)].flatMap((term) => nodesOf(term, 'history'));
  if (recalled)
    refuse(of, `"comes from" tests a value of this call, and ${shown(recalled.text)} is not one.`, 'Name an argument.');
  const answers = partNamed(node, 'Answers');
  const source = answers ? readCalls(answers, setting, { of, loops }) : readRequests(node, setting, { of, loops });
  return { kind: 'origin', ...written(node), of, source };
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
