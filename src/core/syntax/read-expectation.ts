import type { Effect } from '../call/decision';
import type { JsonObject } from '../call/json';
import { parseTime } from '../policy/evaluate/time';
import type { EarlierCall, Expectation } from '../policy/policy';
import { refuse } from './diagnostic';
import { readDuration, readJson, readPlainName, readString } from './read-literal';
import { type Node, partAt, partNamed, singlePart, type StatementNode, written } from './statements';

/** What the part of this name holds, if there is one. */
function detail(node: Node, name: string): Node | undefined {
  const part = singlePart(node, name, 'This call has that twice.');
  return part && (part.parts[0] ?? part);
}

function readCall(node: Node, operation: Node) {
  const [on, cwd, given] = ['On', 'Directory', 'With'].map((name) => detail(node, name));
  return {
    ...written(node),
    operation: readPlainName(operation).name,
    ...(on && { service: readPlainName(on).name }),
    ...(cwd && { cwd: readString(cwd) }),
    arguments: given ? (readJson(given, true) as JsonObject) : {},
  };
}

function readEarlierCall(node: Node): EarlierCall {
  const [answered, ending, ago] = ['Answered', 'Ending', 'Ago'].map((name) => detail(node, name));
  return {
    ...readCall(node, partAt(node, 0)),
    status: !ending ? 'ok' : /^failed$/i.test(ending.text) ? 'error' : 'unknown',
    ...(answered && { answer: readJson(answered, true) }),
    ...(ago && { agoMs: readDuration(ago) }),
    otherRun: partNamed(node, 'OtherRun') !== undefined,
  };
}

function readTime(node: Node): string {
  const time = parseTime(readString(node));
  if (time === undefined) refuse(node, 'This is not an ISO time.', 'Write it as "2026-05-15T15:00:00Z".');
  return new Date(time).toISOString();
}

function readLabels(node: Node): Record<string, string> {
  const labels = readJson(node) as JsonObject;
  if (Object.values(labels).some((value) => typeof value !== 'string')) refuse(node, 'Each label is text.');
  return labels as Record<string, string>;
}

export function readExpectation(node: StatementNode): Expectation {
  const [by, via, at, labels] = ['By', 'Via', 'At', 'Labels'].map((name) => detail(node, name));
  return {
    ...readCall(node, partAt(node, 1)),
    line: node.line,
    effect: partAt(node, 0).text.toLowerCase() as Effect,
    ...(by && { agent: readPlainName(by).name }),
    ...(via && { via: readPlainName(via).name }),
    ...(at && { time: readTime(at) }),
    ...(labels && { labels: readLabels(labels) }),
    after: node.parts.filter(({ name }) => name === 'After').map(readEarlierCall),
    requests: node.parts.filter(({ name }) => name === 'AfterRequest').map((part) => readString(partAt(part, 0))),
  };
}
