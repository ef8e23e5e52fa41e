import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, sampleRecord } from '../../tests/sample-records';
import { summarize } from '../journal/search/summary';
import { SummarizingReader } from './replay-reader';

const record = fc
  .record({
    action: fc.record({
      operation: fc.constantFrom('pay', 'look'),
      agent: fc.constantFrom('a', 'Straße'),
      arguments: fc.dictionary(fc.constantFrom('n', 'items'), fc.jsonValue({ maxDepth: 2 })),
    }),
    // One of these cannot be replayed, and is a record all the same.
    decision: fc.constantFrom({}, {}, { by: 'guard' }, { seen: 'many' }),
    outcome: fc.constantFrom({ status: 'ok', answer: 'Error: no' }, { status: 'error' }),
  })
  .map((members) => sampleRecord(1, members));

test('the summary from a replay is the plain one, but for what only a search reads', async () => {
  const agrees = async (lines) => {
    const reader = new SummarizingReader();
    reader.begin('allow *', new Map());
    const { summary } = await reader.scan(0, bytesOf(lines));
    expect(summary).toEqual({ ...summarize(bytesOf(lines)), escaped: [], unusual: [], unreadable: 0 });
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.oneof(record, fc.constant('no record'))), agrees), { seed: 5 });
});
