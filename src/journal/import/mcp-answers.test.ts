import { expect, test } from 'vitest';
import { importingJournal, lines } from '../../../tests/transcripts';

const logOf = (text) =>
  lines(
    { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'get_order', arguments: {} } },
    { jsonrpc: '2.0', id: 1, result: { content: [{ type: 'text', text }] } },
  );

test("a log's text answer is recorded as data, and is known again also where an earlier version kept its wrapping", async () => {
  const text = '{"total": 5}';
  const journal = importingJournal();
  await journal.add([logOf(text)]);
  const [record] = journal.records;
  expect(record.outcome.answer).toEqual({ total: 5 });

  const wrapped = { ...record, outcome: { ...record.outcome, answer: { content: [{ type: 'text', text }] } } };
  for (const stored of [record, wrapped]) {
    expect((await importingJournal([stored]).add([logOf(text)])).calls).toEqual([]);
    expect((await importingJournal([stored]).add([logOf('{"total": 6}')])).calls).toHaveLength(1);
  }
});
