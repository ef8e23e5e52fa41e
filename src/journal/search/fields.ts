import { type Column, COLUMNS } from './summary-columns';

/** A policy's tests on what a call does. */
export const ACT_FIELDS = ['runs', 'writes', 'touches', 'does'] as const;

export type ActField = (typeof ACT_FIELDS)[number];

export type Field = Column | ActField | 'request' | 'since' | 'until' | 'seq' | 'has';

/** Every name that is not an argument's, with what it tests. */
export const FIELDS: Record<Field, string> = {
  decision: 'allow, ask or block',
  by: 'how it was decided',
  operation: 'the tool that was called',
  agent: 'who made the call',
  service: 'where it was sent',
  project: 'the project’s folder, by name or path',
  runs: 'a command, such as "git push"',
  writes: 'a path that it changes, such as src/**',
  touches: 'a path that it reads or changes',
  does: 'an effect, such as "lose work"',
  request: 'words that the user wrote',
  via: 'how the call came in',
  cwd: 'the directory that it was made in',
  run: 'one conversation or task',
  rule: 'the deciding rule, by line or text',
  policy: 'a name or a version',
  verdict: 'what the person said',
  approver: 'who answered',
  outcome: 'what came of it',
  webhook: 'who was notified',
  since: 'from a time: 7d, 2026-12-01',
  until: 'up to a time',
  is: 'imported, masked, changed…',
  has: 'an argument, label or answer that is present',
  seq: 'the record’s number',
};

/** The fields that have only these values. */
export const CHOICES: Partial<Record<Field, string[]>> = {
  decision: ['allow', 'ask', 'block'],
  by: ['rule', 'default', 'proof', 'guard'],
  verdict: ['approved', 'refused', 'timed-out', 'approved-earlier', 'handed-over'],
  outcome: ['ok', 'error', 'not-sent', 'unknown'],
  is: ['live', 'imported', 'masked', 'cut', 'changed', 'remembered', 'untimed', 'failure'],
};

export function fieldNamed(name: string): Field | undefined {
  const lower = name.toLowerCase();
  return Object.hasOwn(FIELDS, lower) ? (lower as Field) : undefined;
}

export const isActField = (field: Field | undefined): field is ActField => ACT_FIELDS.includes(field as ActField);

export function isColumn(field: Field | undefined): field is Column {
  return COLUMNS.includes(field as Column);
}

/** The one effect under which a call is counted. An approved call counts as `ask`, unless it was then blocked. */
export function countedEffect(effects: string[]): string | undefined {
  return effects.includes('block') ? 'block' : effects[0];
}

/** A summary's value for a rule is `LINE TEXT`. */
export function splitRule(value: string): { line: string; text: string } {
  const space = value.indexOf(' ');
  return { line: value.slice(0, space), text: value.slice(space + 1) };
}

/** A summary's value for a policy is `NAME@HASH`. */
export function splitPolicy(value: string): { name: string; hash: string } {
  const at = value.lastIndexOf('@');
  return { name: value.slice(0, at), hash: value.slice(at + 1) };
}

/** `shop-support@ec62a3ed` */
export function policyLabel({ name, hash }: { name: string; hash: string }): string {
  return `${name}@${hash.slice(0, 8)}`;
}

/** The last part of a project's path. */
export const projectName = (cwd: string): string => cwd.split(/[\\/]/).findLast(Boolean) ?? cwd;

/** A summary's value as people see and type it. One rule is the same rule on whatever line. */
export function labelOf(column: Column, value: string): string {
  if (column === 'rule') return splitRule(value).text;
  if (column === 'project') return projectName(value);
  return column === 'policy' ? policyLabel(splitPolicy(value)) : value;
}
