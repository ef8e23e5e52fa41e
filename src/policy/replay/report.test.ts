import { expect, test } from 'vitest';
import { memoryGuard } from '../../../tests/deciding';
import { bytesOf as linesOf, sampleRecord } from '../../../tests/sample-records';
import { parseOrThrow } from '../../core/syntax/parse';
import { parseFilter } from '../../journal/search/filter';
import { compareReplays } from './compare';
import { matchingLines, narrowReport } from '../../journal/replay-filter';
import { CallDetails, listedCalls } from './listed-calls';
import { pageOf } from './listing';
import { bytesOf } from './reader';
import { replay } from './replay';
import { unusedRules } from './report';
import { changeText, replaySentence, responsibleText, sideLine } from './sentences';

const replayed = (text, source) => replay(parseOrThrow(text), source);
const compared = async (text, saved, source) =>
  compareReplays(parseOrThrow(text), await replayed(text, source), await replayed(saved, source));

async function opened(report, source, count) {
  const details = new CallDetails(report, source.policies ?? new Map());
  const pages = [...pageOf(report, count, 0, 100)].map(([chunk, listing]) =>
    details.of(source.parts()[chunk], listing),
  );
  return (await Promise.all(pages)).flat().map(({ seq }) => seq);
}

async function payments() {
  const world = await memoryGuard('allow pay');
  for (const n of [1, 2, 3, 4]) await world.call('pay', { n }, { agent: n > 2 ? 'late' : 'early' });
  for (const args of [{}, {}, '{']) await world.call('get', args);
  return world.source({ size: 3 });
}

test('a draft is compared with the saved policy, each with its own history', async () => {
  const source = await payments();
  const saved = 'block pay when count(pay in 1d) > 5\nallow *';
  const draft = `block pay when sum(n of pay in 1d) > 2\n${saved}`;
  expect(replaySentence(await replayed(draft, source))).toMatch(
    /^3 of 7 calls would change: 2 newly allowed, 1 newly b/,
  );

  const report = await compared(draft, saved, source);
  expect(replaySentence(report)).toBe('1 of 7 calls would change: 1 newly blocked.');
  expect(responsibleText(report.groups[0].responsible)).toBe('line 1: block pay when sum(n of pay in 1d) > 2');
  const { value: calls } = await listedCalls(source, report).next();
  expect(calls).toMatchObject([{ seq: 4, before: { rule: { text: 'allow *' } } }]);
  expect(calls[0].before.tried[0].why).toContain('= 1');
  expect(sideLine(calls[0].after)).toContain('= 3');
});

test('what the saved policy cannot be told of is not called a change', async () => {
  const world = await memoryGuard('allow *\nmask pin');
  await world.call('pay', { pin: '1' });
  const report = await compared('block pay', 'allow pay when pin = "1"', world.source());
  expect(replaySentence(report)).toBe('0 of 1 call would change. 1 cannot be told.');
  expect(changeText(report.groups[0])).toBe('cannot be told → block');
});

test('a filter chooses the calls, and leaves their history whole', async () => {
  const source = await payments();
  const { filter } = parseFilter('agent:late n:>3', 0);
  const matches = await Promise.all(source.parts().map(async (lines) => matchingLines(await bytesOf(lines), filter)));
  const report = narrowReport(await replayed('block pay when count(pay in 1d) > 0\nallow *', source), matches);
  expect(replaySentence(report)).toBe('1 of 1 call would change: 1 newly blocked.');
  expect(await opened(report, source, 'group 0')).toEqual([4]);
});

test.each([
  ['decided 0', [5, 6]],
  ['decided 1', [3, 4]],
  ['allow to allow', [1, 2]],
  ['block to block', [5, 6, 7]],
  ['unread', [7]],
])('the count "%s" opens its calls', async (count, seqs) => {
  const source = await payments();
  expect(await opened(await replayed('ask pay when n > 2\nallow pay', source), source, count)).toEqual(seqs);
});

test('an approval that grown history blocked counts for its rule, and is listed once it would be sent', async () => {
  const text = 'block pay when count(pay in 1d) > 0\nask pay';
  const world = await memoryGuard(text);
  for (const n of [1, 2]) await world.start('pay', { n });
  await world.answer({ verdict: 'approved' });
  await world.reply();
  await world.answer({ verdict: 'approved' });

  const same = await replayed(text, world.source());
  expect([same.groups, unusedRules(same)]).toEqual([[], []]);
  expect(await opened(same, world.source(), 'approvals 1')).toEqual([2]);
  expect(replaySentence(await replayed('ask pay', world.source()))).toBe(
    '0 of 2 calls would change. 1 blocked approval would now be sent.',
  );
  const stricter = await compared(text, 'ask pay', world.source());
  expect(stricter.groups).toMatchObject([{ kind: 'approval', changedArguments: false, count: 1 }]);
});

test.each([
  ['block pay when count(get in 1h) > 3', 2],
  ['allow pay\nblock pay when count(other in 1h) > 3', 0],
  ['block pay when count(get in this run) > 3', 0],
])('under %j, a duration meets %i calls with no time', async (text, count) => {
  const records = ['get', 'pay', 'list'].map((operation, at) => {
    const record = sampleRecord(at + 1, { action: { operation } });
    return {
      ...record,
      action: { ...record.action, time: undefined },
      decision: { ...record.decision, time: undefined },
    };
  });
  expect((await replayed(text, { parts: () => [linesOf(records)] })).timeless).toBe(count);
});
