import { expect, test } from 'vitest';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { findSeqs } from '../../../tests/finding';
import { argumentTerm } from './edit';
import { tallyPlaces, totalLines } from './match-lines';
import { allRows } from './match-summary';
import { readPlace } from './place';
import { summarize } from './summary';
import { formatTotal } from './total';

const answered = (answer) => ({ outcome: { status: 'ok', answer } });
const text = (value) => ({ type: 'text', text: JSON.stringify(value) });
const records = [
  sampleRecord(1, {
    action: { via: 'relay', cwd: '/srv/app', labels: { ticket: 'T-1' } },
    ...answered({ refunded: 10 }),
  }),
  sampleRecord(2, {
    action: {
      via: 'https://shop.example',
      labels: { ticket: 'T-2', 'git branch': 'main' },
      arguments: { via: 'relay' },
    },
    ...answered('{"refunded": 20.5}'),
  }),
  sampleRecord(3, answered({ content: [text({ refunded: 300 })], structuredContent: { refunded: 300 } })),
  sampleRecord(4, answered([text({ refunded: 4000 })])),
  sampleRecord(5, { action: { arguments: { via: 'email', cwd: '/tmp', label: 'bug', labels: ['bug'], answer: 42 } } }),
  sampleRecord(6, { ...answered('{"note": "lo'), cut: [{ path: '/outcome/answer', bytes: 99_999 }] }),
];

test.each([
  ['via:relay', [1]],
  ['via:https://shop.example', [2]],
  ['args.via:relay', [2]],
  ['cwd:/srv/*', [1]],
  ['label.ticket:t-1', [1]],
  ['labels.ticket:T-2', [2]],
  ['label["git branch"]:main', [2]],
  ['label:ticket=T-2', [2]],
  ['label:T-1', [1]],
  ['label:ticket', [1, 2]],
  ['-has:label.ticket', [3, 4, 5, 6]],
  ['answer.refunded:>15', [2, 3, 4]],
  ['has:answer.refunded', [1, 2, 3, 4]],
  ['via:email', []],
  ['cwd:/tmp', []],
  ['args.via:email args.cwd:/tmp label:bug labels:bug answer:42', [5]],
  [argumentTerm(['label'], 'bug'), [5]],
])('%s finds %j', (filter, seqs) => expect(findSeqs(filter, records)).toEqual(seqs));

test('a total of answers takes each once, however it is wrapped, and counts those that were cut', () => {
  const bytes = bytesOf(records);
  const [total] = totalLines(bytes, summarize(bytes), allRows(6), [readPlace('answer.refunded')]);
  expect([formatTotal(total), total.numbers, total.cut]).toEqual(['4,330.5', 4, 1]);
});

test('labels and the paths in answers are counted as the filter spells them', () => {
  const bytes = bytesOf(records);
  expect(Object.fromEntries(tallyPlaces(bytes, summarize(bytes), allRows(6)))).toMatchObject({
    'label.ticket': 2,
    'label["git branch"]': 1,
    'answer.refunded': 4,
  });
});
