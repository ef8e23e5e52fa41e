import type { Effect } from '../call/decision';
import type { HistoryTerm, Notification, NotifyEvent, Policy, Rule, Ruling, Term } from '../policy/policy';
import { refuse } from './diagnostic';
import { readCondition } from './read-condition';
import { readExpectation } from './read-expectation';
import { readDuration, readOperations, readPlainName, readSteps, readString } from './read-literal';
import { readClause, readFact } from './read-logic';
import { readNewName, readTerm, withoutWildcard } from './read-term';
import type { Compilers } from './setting';
import { shown } from './quoting';
import { type Node, partAt, partNamed, written } from './statements';
import { DAY_MS } from '../call/durations';

/** Every rule has a place in a decision's `tried`, and a record must fit in a journal's line. */
const MOST_RULES = 50_000;

const LONGEST_BECAUSE = 2000;

/** Browsers' timers cannot wait much longer. */
const LONGEST_WAIT_MS = 24 * DAY_MS;

/** A policy as far as it has been read. */
export interface Reading {
  policy: Policy;
  terms: Map<string, HistoryTerm>;
  /** The lines of the statements that may be there only once. */
  single: Map<string, number>;
  lets: Map<string, Term | undefined>;
  compilers: Compilers;
}

const effectOf = (node: Node) => partAt(node, 0).text.toLowerCase() as Effect;

/** A part that a statement may have once. */
function singlePart(node: Node, name: string): Node | undefined {
  const [part, again] = node.parts.filter((each) => each.name === name);
  if (again) refuse(again, `This rule has "${name.toLowerCase()}" twice.`, 'Remove one.', '');
  return part;
}

function readWait(within: Node, effect: Effect): number {
  if (effect !== 'ask')
    refuse(
      within,
      '"within" is how long a person has to answer, so it goes only with "ask".',
      'For a window of history, write count(OPERATIONS in DURATION).',
    );
  const ms = readDuration(partAt(within, 0));
  return ms <= LONGEST_WAIT_MS ? ms : refuse(within, 'A call cannot wait that long.', 'The most is 24d.', 'within 24d');
}

function readRemember(remember: Node, effect: Effect, { terms, lets, compilers }: Reading): Term[] {
  if (effect !== 'ask')
    refuse(remember, '"remember" is about what a person approves, so it goes only with "ask".', 'Remove it.', '');
  return remember.parts.map((path) => {
    if (partNamed(path, 'Times')) refuse(path, '"remember" takes a whole list, without [*].', 'Name the list.');
    return readTerm(path, { ...compilers, terms, lets });
  });
}

function readRuling(node: Node, line: number, reading: Reading): Ruling {
  const { sections } = reading.policy;
  const effect = effectOf(node);
  const [within, remember] = [singlePart(node, 'Within'), singlePart(node, 'Remember')];
  return {
    ...written(node),
    line,
    effect,
    ...(within && { withinMs: readWait(within, effect) }),
    ...(remember && { remember: readRemember(remember, effect, reading) }),
    ...(sections.length > 0 && { section: sections.length - 1 }),
  };
}

function readRule(node: Node, line: number, reading: Reading): Rule {
  const { policy, terms, lets, compilers } = reading;
  if (policy.rules.length === MOST_RULES)
    refuse(node, 'This policy has over 50,000 rules.', 'Put long lists in facts.');
  const [when, because] = [partNamed(node, 'When'), singlePart(node, 'Because')];
  if (because && because.text.length > LONGEST_BECAUSE)
    refuse(because, 'This reason is over 2,000 characters.', 'Shorten it.');
  return {
    operations: readOperations(partAt(node, 1)),
    ...(when && { condition: readCondition(partAt(when, 0), { ...compilers, terms, lets }) }),
    ...readRuling(node, line, reading),
    notify: node.parts.filter(({ name }) => name === 'Notify').flatMap(({ parts }) => parts.map(readPlainName)),
    ...(because && { because: readString(partAt(because, 0)) }),
  };
}

function readNotification(node: Node, line: number): Notification {
  const operations = partNamed(node, 'Operations');
  return {
    ...written(node),
    line,
    names: partAt(node, 0).parts.map(readPlainName),
    event: partAt(node, 1).text.toLowerCase().replace(/\s+/, ' ') as NotifyEvent,
    ...(operations && { operations: readOperations(operations) }),
  };
}

function readLet(node: Node, line: number, reading: Reading): void {
  const { policy, terms, lets, compilers } = reading;
  const [named, sign] = [partAt(node, 0), partAt(node, 1)];
  const name = readNewName(named);
  if (sign.text !== '=') refuse(sign, 'A "let" takes "=".', 'Write let NAME = VALUE.', '=');
  onlyOnce(node, line, `let ${name}`, reading);
  const term = withoutWildcard(readTerm(partAt(node, 2), { ...compilers, terms, lets }));
  lets.set(name, term);
  policy.lets.push({ ...written(node), line, name: { name, from: named.from, to: named.to }, term });
}

function onlyOnce(node: Node, line: number, word: string, { single }: Reading): void {
  const first = single.get(word);
  if (first !== undefined)
    refuse(node, `There is already a ${shown(word)} line, line ${first}.`, 'Remove one of them.');
  single.set(word, line);
}

/** Adds a statement to the policy that is being read. */
export function readStatement(node: Node, line: number, reading: Reading): void {
  const { policy } = reading;
  switch (node.name) {
    case 'NameLine':
      onlyOnce(node, line, 'policy', reading);
      policy.name = readPlainName(partAt(node, 0)).name;
      break;
    case 'DefaultLine':
      onlyOnce(node, line, 'default', reading);
      (policy.sections.at(-1) ?? policy).default = effectOf(node);
      policy.defaultLines.push(readRuling(node, line, reading));
      break;
    case 'ForLine':
      policy.sections.push({ ...written(node), line, agents: readOperations(node) });
      reading.single.delete('default');
      break;
    case 'LetLine':
      readLet(node, line, reading);
      break;
    case 'MaskLine':
      for (const path of node.parts) policy.masking[/^un/i.test(node.text) ? 'unmask' : 'mask'].push(readSteps(path));
      break;
    case 'KeepLine':
      (policy.masking.keepRequests ??= []).push(policy.sections.length > 0 ? policy.sections.length - 1 : 'everyone');
      break;
    case 'Rule':
      policy.rules.push(readRule(node, line, reading));
      break;
    case 'NotifyLine':
      policy.notifications.push(readNotification(node, line));
      break;
    case 'FactLine':
      policy.facts.push(readFact(node, line));
      break;
    case 'Clause':
      policy.clauses.push(readClause(node, line, reading.compilers));
      break;
    default:
      policy.expectations.push(readExpectation(node, line));
  }
}
