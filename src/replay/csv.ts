import { csvTable } from '../journal/csv';
import { decisionLine } from '../journal/sentences';
import type { Group, ReplayedCall } from './report';
import { responsibleText, untoldSentence } from './sentences';

const COLUMNS: Record<string, (call: ReplayedCall, group: Group) => unknown> = {
  seq: ({ seq }) => seq,
  time: ({ time }) => time,
  agent: ({ action }) => action.agent,
  run: ({ action }) => action.run,
  service: ({ action }) => action.service,
  operation: ({ action }) => action.operation,
  arguments: ({ action }) => action.arguments,
  result: (_, { kind }) => RESULTS[kind],
  old_decision: (_, { from }) => from,
  new_decision: (_, { to }) => to,
  responsible: (_, { responsible }) => responsibleText(responsible),
  old_rule: ({ before }) => before.rule?.text,
  new_rule: ({ after }) => after?.rule?.text,
  old_why: ({ before }) => decisionLine(before),
  new_why: ({ after }, { untold }) => (after ? decisionLine(after) : untold && untoldSentence(untold)),
};

const RESULTS = {
  changed: 'would change',
  approval: 'approval would be blocked',
  untold: 'cannot be told',
  'approval-untold': 'approval cannot be told',
  'other-rule': 'same by another rule',
};

const cellOf = (value: unknown = '') =>
  typeof value === 'string' || typeof value === 'number' ? value : JSON.stringify(value);

/** The byte-order mark and the header row. */
export function replayCsvHeader(): string {
  return csvTable([Object.keys(COLUMNS)]);
}

/** A row for each listed call, to follow the header or other rows. */
export function replayCsvRows(calls: ReplayedCall[], groups: Group[]): string {
  const readers = Object.values(COLUMNS);
  const rows = calls.flatMap((call) => {
    const group = groups[call.group];
    return group ? [readers.map((read) => cellOf(read(call, group)))] : [];
  });
  return csvTable(rows).replace(/^\uFEFF/, '');
}
