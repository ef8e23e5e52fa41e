import type { Effect } from '../call/decision';
import { DAY_MS } from '../call/durations';
import type { HistoryTerm, Notification, NotifyEvent, Policy, Rule, Ruling, Term } from '../policy/policy';
import { refuse, shown } from './diagnostic';
import { readCondition } from './read-condition';
import { readExpectation } from './read-expectation';
import { readDuration, readOperations, readPlainName, readSteps, readString } from './read-literal';
import { readClause, readFact } from './read-logic';
import { readNewName, readTerm, withoutWildcard } from './read-term';
import type { Setting } from './setting';
import { type Node, partAt, partNamed, singlePart, stated, type StatementNode } from './statements';

/** Every rule has a place in a decision's `tried`, and a record must fit in a journal's line. */
const MOST_RULES = 50_000;

const LONGEST_BECAUSE = 2000;

/** Browsers' timers cannot wait much longer. */
const LONGEST_WAIT_MS = 24 * DAY_MS;

/** A policy as far as it has been read. */
export interface Reading extends Setting {
  policy: Policy;
  terms: Map<string, HistoryTerm>;
  /** The lines of the statements that may be there only once. */
  single: Map<string, number>;
  lets: Map<string, Term | undefined>;
}

const effectOf = (node: Node) => partAt(node, 0).text.toLowerCase() as Effect;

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

function readRemember(remember: Node, effect: Effect, reading: Reading): Term[] {
  if (effect !== 'ask')
    refuse(remember, '"remember" is about what a person approves, so it goes only with "ask".', 'Remove it.', '');
  return remember.parts.map((path) => {
    if (partNamed(path, 'Times')) refuse(path, '"remember" takes a whole list, without [*].', 'Name the list.');
    return readTerm(path, reading);
  });
}

function readRuling(node: StatementNode, reading: Reading): Ruling {
  const { sections } = reading.policy;
  const effect = effectOf(node);
  const [within, remember] = [singlePart(node, 'Within'), singlePart(node, 'Remember')];
  return {
    ...stated(node),
    effect,
    ...(within && { withinMs: readWait(within, effect) }),
    ...(remember && { remember: readRemember(remember, effect, reading) }),
    ...(sections.length > 0 && { section: sections.length - 1 }),
  };
}

function readRule(node: StatementNode, reading: Reading): Rule {
  if (reading.policy.rules.length === MOST_RULES)
    refuse(node, 'This policy has over 50,000 rules.', 'Put long lists in facts.');
  const [when, because] = [partNamed(node, 'When'), singlePart(node, 'Because')];
  if (because && because.text.length > LONGEST_BECAUSE)
    refuse(because, 'This reason is over 2,000 characters.', 'Shorten it.');
  return {
    operations: readOperations(partAt(node, 1)),
    ...(when && { condition: readCondition(partAt(when, 0), reading) }),
    ...readRuling(node, reading),
    notify: node.parts.filter(({ name }) => name === 'Notify').flatMap(({ parts }) => parts.map(readPlainName)),
    ...(because && { because: readString(partAt(because, 0)) }),
  };
}

function readNotification(node: StatementNode): Notification {
  const operations = partNamed(node, 'Operations');
  return {
    ...stated(node),
    names: partAt(node, 0).parts.map(readPlainName),
    event: partAt(node, 1).text.toLowerCase().replace(/\s+/, ' ') as NotifyEvent,
    ...(operations && { operations: readOperations(operations) }),
  };
}

function readLet(node: StatementNode, reading: Reading): void {
  const [named, sign] = [partAt(node, 0), partAt(node, 1)];
  const name = readNewName(named);
  if (sign.text !== '=') refuse(sign, 'A "let" takes "=".', 'Write let NAME = VALUE.', '=');
  onlyOnce(node, `let ${name}`, reading);
  const term = withoutWildcard(readTerm(partAt(node, 2), reading));
  reading.lets.set(name, term);
  reading.policy.lets.push({ ...stated(node), name: { name, from: named.from, to: named.to }, term });
}

function onlyOnce(node: StatementNode, word: string, { single }: Reading): void {
  const first = single.get(word);
  if (first !== undefined)
    refuse(node, `There is already a ${shown(word)} line, line ${first}.`, 'Remove one of them.');
  single.set(word, node.line);
}

/** Adds a statement to the policy that is being read. */
export function readStatement(node: StatementNode, reading: Reading): void {
  const { policy } = reading;
  switch (node.name) {
    case 'NameLine':
      onlyOnce(node, 'policy', reading);
      policy.name = readPlainName(partAt(node, 0)).name;
      break;
    case 'DefaultLine':
      onlyOnce(node, 'default', reading);
      (policy.sections.at(-1) ?? policy).default = effectOf(node);
      policy.defaultLines.push(readRuling(node, reading));
      break;
    case 'ForLine':
      policy.sections.push({ ...stated(node), agents: readOperations(node) });
      reading.single.delete('default');
      break;
    case 'LetLine':
      readLet(node, reading);
      break;
    case 'MaskLine':
      for (const path of node.parts) policy.masking[/^un/i.test(node.text) ? 'unmask' : 'mask'].push(readSteps(path));
      break;
    case 'KeepLine':
      (policy.masking.keepRequests ??= []).push(policy.sections.length > 0 ? policy.sections.length - 1 : 'everyone');
      break;
    case 'Rule':
      policy.rules.push(readRule(node, reading));
      break;
    case 'NotifyLine':
      policy.notifications.push(readNotification(node));
      break;
    case 'FactLine':
      policy.facts.push(readFact(node));
      break;
    case 'Clause':
      policy.clauses.push(readClause(node, { compilers: reading.compilers }));
      break;
    default:
      policy.expectations.push(readExpectation(node));
  }
}
