import { isObject } from '../../core/call/json';
import { type JournalRecord, VIA_CLOCK } from '../../core/journal/record';
import { hasFailed } from '../../policy/error-answers';

/** The fields that a filter can test without reading a line. Their order is part of a summary's layout. */
export const COLUMNS = [
  'decision',
  'by',
  'agent',
  'run',
  'service',
  'operation',
  'rule',
  'policy',
  'verdict',
  'approver',
  'outcome',
  'webhook',
  'is',
  'via',
  'cwd',
  'project',
] as const;

export type Column = (typeof COLUMNS)[number];

/** A record can have several values in these, so their entries are JSON lists. */
const LISTS: ReadonlySet<Column> = new Set(['decision', 'by', 'rule', 'webhook', 'is']);

/** What a record has in each column, as one text. A member of the wrong type counts as absent. */
export function entriesOf(record: JournalRecord): Record<Column, string | undefined> {
  const { action, person, policy } = record;
  // The record which says that the time was set back is no call, and so was neither blocked nor left unsent.
  const isCall = action.via !== VIA_CLOCK;
  const decisions = isObject(person?.decision) ? [record.decision, person.decision] : isCall ? [record.decision] : [];
  return {
    decision: list(decisions.map(({ effect }) => effect)),
    by: list(decisions.map(({ by }) => by)),
    agent: action.agent,
    run: text(action.run),
    service: action.service,
    operation: action.operation,
    rule: list(decisions.map(({ rule }) => ruleValue(rule))),
    policy: `${text(policy.name) ?? ''}@${policy.hash}`,
    verdict: text(person?.verdict),
    approver: text(person?.name),
    outcome: isCall ? record.outcome.status : undefined,
    webhook: list(record.webhooks),
    is: list([
      record.imported ? 'imported' : 'live',
      record.masked?.length && 'masked',
      record.cut?.length && 'cut',
      person?.arguments !== undefined && 'changed',
      person?.remembered !== undefined && 'remembered',
      isUntimed(record) && 'untimed',
      hasFailed(record) && 'failure',
    ]),
    via: text(action.via),
    cwd: text(action.cwd),
    project: text(action.cwd),
  };
}

/** The values in an entry. A rule is `LINE TEXT`, and a policy is `NAME@HASH`. */
export function valuesIn(column: Column, entry: string | undefined): string[] {
  if (entry === undefined) return [];
  return LISTS.has(column) ? (JSON.parse(entry) as string[]) : [entry];
}

/** The call's own time, else the record's. NaN if neither can be read. */
export function timeOf({ action, time }: Pick<JournalRecord, 'action' | 'time'>): number {
  const own = typeof action.time === 'string' ? Date.parse(action.time) : NaN;
  return Number.isNaN(own) ? Date.parse(time) : own;
}

/** Whether its transcript gave the call no time, so that `timeOf` is only when it was imported. */
export function isUntimed({ action, imported }: Pick<JournalRecord, 'action' | 'imported'>): boolean {
  return Boolean(imported) && (typeof action.time !== 'string' || Number.isNaN(Date.parse(action.time)));
}

function ruleValue(rule: unknown): string | undefined {
  if (!isObject(rule) || typeof rule.line !== 'number' || typeof rule.text !== 'string') return undefined;
  return `${rule.line} ${rule.text}`;
}

function text(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function list(values: unknown[]): string | undefined {
  const texts = values.filter(
    (value, index): value is string => typeof value === 'string' && values.indexOf(value) === index,
  );
  return texts.length > 0 ? JSON.stringify(texts) : undefined;
}
