import { csvTable } from './csv';
import { type Group, isDecision, type ReplayedCall } from '../policy/replay/report';
import { responsibleText, sideLine } from '../policy/replay/sentences';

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
  old_rule: ({ before }) => (isDecision(before) ? before.rule?.text : undefined),
  new_rule: ({ after }) => (isDecision(after) ? after.rule?.text : undefined),
  old_why: ({ before }) => sideLine(before),
  new_why: ({ after }) => sideLine(after),
};

const RESULTS = {
  changed: 'would change',
  approval: 'approval would be blocked',
  'approval-sent': 'approval would be sent',
  undetermined: 'cannot be told',
  'approval-undetermined': 'approval cannot be told',
  'other-rule': 'same by another rule',
  reread: 'set apart: read differently now',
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
    const group = call.group === undefined ? undefined : groups[call.group];
    return group ? [readers.map((read) => cellOf(read(call, group)))] : [];
  });
  return csvTable(rows).replace(/^\uFEFF/, '');
}
