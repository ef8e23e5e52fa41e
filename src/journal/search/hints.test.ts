import { expect, test } from 'vitest';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { surveyOf } from '../../../tests/survey';
import { matchingLines } from '../replay-filter';
import { parseFilter } from './filter';
import { FilterHints } from './hints';
import { summarize } from './summary';

const records = [
  {
    action: { arguments: { order_id: 'o-12', amount: 100, tags: ['a', 'b'] }, labels: { ticket: 't-1' } },
    outcome: { status: 'ok', answer: { refund: { status: 'paid' }, items: [{ price: 3 }] } },
  },
  { action: { arguments: { order_id: 'o-13', amount: 200 } }, person: { verdict: 'approved', name: 'Ana Silva' } },
  { action: { operation: 'Write', cwd: '/p', arguments: { file_path: '/p/src/a.ts' } }, outcome: { status: 'error' } },
].map((record, at) => sampleRecord(at + 1, record));
const chunks = records.map((record) => bytesOf([record]));

const count = (text) => chunks.flatMap((bytes) => [...matchingLines(bytes, parseFilter(text, 0).filter)]).length;

function hintsFor(text) {
  const hints = new FilterHints(text);
  for (const bytes of chunks) hints.add(summarize(bytes));
  return hints.result(count(text), hints.needsLines ? surveyOf(records) : undefined);
}

test.each([
  ['-outcom:error', '-outcome:error', 2],
  ['agent:shop amont:!=100', 'agent:shop amount:!=100', 2],
  ['-has:amont', '-has:amount', 1],
  ['tool:write', 'operation:write', 1],
  ['approver:ana', 'approver:"Ana Silva"', 1],
  ['-approver:silva', '-approver:"Ana Silva"', 2],
  ['operation:write,get_ordr', 'operation:write,get_order', 3],
  ['order_id:o-12 agent:shop order_id:o-13', 'order_id:o-12,o-13 agent:shop', 2],
  ['amount:100 amount:200', 'amount:"100","200"', 2],
  ['label.tiket:t-1', 'label.ticket:t-1', 1],
  ['-answer.refund.staus:paid', '-answer.refund.status:paid', 2],
  ['answer.items[*].prise:>2', 'answer.items[*].price:>2', 1],
  ['has:answer.refnud', 'has:answer.refund', 1],
  ['writes:a.ts', 'writes:**/a.ts', 1],
])('%s is marked, and mended to %s', (text, mended, calls) => {
  expect(hintsFor(text)).toMatchObject([{ mended }]);
  expect([count(mended), hintsFor(mended)]).toEqual([calls, []]);
});

test.each([
  '',
  'order_id:o-99',
  'tags:a tags:b',
  'amount:>50 amount:<60',
  'decision:block',
  'approver:ana*',
  '-run:*',
  'label.ticket:1',
  'answer.refund.status:open',
  'not outcome:error',
])('%s has no hint', (text) => expect(hintsFor(text)).toEqual([]));
