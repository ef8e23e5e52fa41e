import { isObject, type JsonObject } from '../../core/call/json';
import { hiddenInside, MASK } from '../../core/call/masked';
import { type JournalRecord, lastAction, lastDecision } from '../../core/journal/record';
import type { Rule } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { jsonIn } from '../../core/call/intake';
import { spellJson, spellName } from '../../policy/warnings/spell-path';
import type { EarlierRecord } from './earlier-calls';
import { partRead, placesOf, readsOf } from './parts-read';

export type ExpectLine = { ok: true; line: string; masked: boolean } | { ok: false; reason: string };

const given = (args: JsonObject) => (Object.keys(args).length > 0 ? [`with ${spellJson(args)}`] : []);

/** Rounded down to a second, so that the call stays inside every window that held it. */
function spellAge(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const [unit, size] = Object.entries({ d: 86_400, h: 3600, m: 60 }).find(([, each]) => seconds % each === 0) ?? [
    's',
    1,
  ];
  return `${seconds / size}${unit}`;
}

function afterLine(
  { record: earlier, terms, hadEnded, values }: EarlierRecord,
  { action, decision }: JournalRecord,
  conditions: Rule['condition'][],
): string {
  const { operation, service, cwd, run, arguments: args } = lastAction(earlier).value;
  const { status, answer } = earlier.outcome;
  const reads = [...readsOf(conditions, terms), ...placesOf(values, jsonIn(answer ?? null))];
  const answerRead = hadEnded && answer !== undefined ? partRead(jsonIn(answer), 'answer', reads) : undefined;
  const argumentsRead = partRead(args, 'arguments', reads);
  const age = Date.parse(decision.time ?? '') - Date.parse(lastDecision(earlier).time ?? '');
  return [
    `  after ${spellName(operation)}`,
    service !== action.service && `on ${spellName(service)}`,
    cwd !== undefined && cwd !== action.cwd && `in ${spellJson(cwd)}`,
    ...given(isObject(argumentsRead) ? argumentsRead : {}),
    answerRead !== undefined && `answered ${spellJson(answerRead)}`,
    !hadEnded || status === 'unknown' ? 'unanswered' : status !== 'ok' && 'failed',
    age >= 1000 && `${spellAge(age)} ago`,
    (run === undefined || run !== action.run) && 'in another run',
  ]
    .filter(Boolean)
    .join(' ');
}

/** The test that this call, as the agent made it and after the calls that `rules` read, gets the decision that it got. */
export function expectLine(
  record: JournalRecord,
  rules: Rule[],
  earlier: EarlierRecord[],
  requests: string[] = [],
): ExpectLine {
  const { operation, agent, service, cwd, via, labels = {}, arguments: args } = record.action;
  const { effect, time } = record.decision;
  if (!isObject(args)) return { ok: false, reason: 'Its arguments are not a JSON object, which a test needs.' };
  if (hiddenInside('/action', record).cut.some(({ path }) => !path.startsWith('/requests/')))
    return { ok: false, reason: 'The record holds only a part of its arguments.' };

  const conditions = rules.map(({ condition }) => condition);
  const readsTime = conditions.some((each) => nodesOf(each, 'function').some(({ name }) => name === 'now'));
  const readsVia = conditions.some((each) => nodesOf(each, 'reference').some(({ path }) => path[0] === 'via'));
  const first = [
    `expect ${effect} ${spellName(operation)}`,
    service !== '' && `on ${spellName(service)}`,
    agent !== '' && `by ${spellName(agent)}`,
    cwd !== undefined && `in ${spellJson(cwd)}`,
    readsVia && via !== undefined && `via ${spellName(via)}`,
    readsTime && time !== undefined && `at ${spellJson(time)}`,
    Object.keys(labels).length > 0 && `labelled ${spellJson(labels)}`,
    ...given(args),
  ];
  const line = [
    first.filter(Boolean).join(' '),
    ...requests.map((text) => `  after request ${spellJson(text)}`),
    ...earlier.map((each) => afterLine(each, record, conditions)),
  ].join('\n');
  return { ok: true, line, masked: line.includes(MASK) };
}

/** The policy's text with the test at its end, unless it has that very test. */
export function withLine(text: string, line: string): string {
  const ended = text === '' || text.endsWith('\n') ? text : `${text}\n`;
  const copies = `\n${ended}`.split(`\n${line}\n`).slice(1);
  return copies.some((rest) => !/^[ \t]+\S/.test(rest)) ? text : `${ended}${line}\n`;
}
