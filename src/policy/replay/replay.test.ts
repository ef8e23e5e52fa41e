import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { memoryGuard } from '../../../tests/deciding';
import { hasShared, shared } from '../../../tests/shared-files';
import { callsOf } from '../../../tests/transcripts';
import { sha256 } from '../../core/call/sha256';
import { maskObserved, observe } from '../../core/guard/observe';
import { EMPTY_CHAIN } from '../../core/journal/chain';
import { sealAfter } from '../../core/journal/seal';
import { History } from '../../core/policy/history';
import { explainDecision } from '../explain/explain';
import { parseOrThrow } from '../../core/syntax/parse';
import { replayCsvHeader, replayCsvRows } from '../../journal/replay-csv';
import { listedCalls } from './listed-calls';
import { pageOf } from './listing';
import { replay } from './replay';
import { unusedRules, isUnchanged } from './report';
import { changeText, replaySentence, responsibleText } from './sentences';

async function replayed(text, source) {
  const policy = parseOrThrow(text);
  const report = await replay(policy, source);
  const calls = [];
  for await (const some of listedCalls(source, report)) calls.push(...some);
  const groups = report.groups.map(
    (group) => `${group.count}: ${changeText(group)}, ${responsibleText(group.responsible)}`,
  );
  return { report, calls, groups, sentence: replaySentence(report) };
}

test('the report has the table, groups, rule counts, explanations and CSV', async () => {
  const world = await memoryGuard('block drop\nallow get\nallow pay when n < 100\nallow *');
  for (const n of [1, 50, 60, 500]) await world.call('pay', { n }, { agent: '=cmd' });
  for (const [operation, args] of [
    ['drop', {}],
    ['get', {}],
    ['get', '{'],
  ])
    await world.call(operation, args);
  const { report, calls, groups, sentence } = await replayed(
    'ask pay when n > 10 and n < 99\nblock never\nALLOW  get\nallow *',
    world.source({ size: 2 }),
  );

  expect(sentence).toBe(
    '3 of 7 calls would change: 1 newly allowed, 2 newly asked about. 1 would get the same decision by another rule.',
  );
  expect(groups).toEqual([
    '1: block → allow, no longer by the old line 1: block drop',
    '2: allow → ask, line 1: ask pay when n > 10 and n < 99',
    '1: still allow, no longer by the old line 3: allow pay when n < 100',
  ]);
  expect(report.table).toMatchObject({ allow: { allow: 3, ask: 2, block: 0 }, block: { allow: 1, block: 1 } });
  expect([report.rules.map(({ decided }) => decided), report.byDefault.decided, report.byGuard]).toEqual([
    [2, 0, 1, 3],
    0,
    1,
  ]);
  expect(unusedRules(report).map(({ line }) => line)).toEqual([2]);
  expect(calls[1]).toMatchObject({
    seq: 2,
    before: { rule: { line: 3 } },
    after: { effect: 'ask', values: { n: 50 } },
  });
  expect([...pageOf(report, 'group 1', 1, 5)].map(([part, listing]) => [part, listing.entries[0]])).toEqual([[1, 0]]);

  const rows = Papa.parse(replayCsvHeader() + replayCsvRows(calls, report.groups), {
    header: true,
    skipEmptyLines: true,
  }).data;
  expect(rows.map(({ seq }) => seq)).toEqual(['1', '2', '3', '5']);
  expect(rows[1]).toMatchObject({ agent: "'=cmd", result: 'would change', old_decision: 'allow', new_decision: 'ask' });
});

describe('a masked value', () => {
  const OLD = 'ask pay when pin = "1"\nallow pay when known(pin)\nmask pin\nfact known("2")';
  const journal = async () => {
    const world = await memoryGuard(OLD);
    for (const pin of ['2', '3']) await world.call('pay', { pin });
    return world.source();
  };

  test.each([
    [OLD, '0 of 2 calls would change.'],
    [`# moved\n${OLD.replace('ask', 'BLOCK')}\nfact other(1)`, '0 of 2 calls would change.'],
    [`${OLD}\ndefault ask`, '1 of 2 calls would change: 1 newly asked about.'],
    [`${OLD}\nfact known("3")`, '0 of 2 calls would change. 2 cannot be told.'],
    ['block pay when pin = "9"\nallow *', '0 of 2 calls would change. 2 cannot be told.'],
    ['block pay when pin is missing\nallow *', '0 of 2 calls would change. 2 cannot be told.'],
    ['block pay when pin = "9"', '1 of 2 calls would change: 1 newly blocked.'],
  ])('under %j', async (text, expected) => {
    expect((await replayed(text, await journal())).sentence).toBe(expected);
  });

  test("is told by the record's own account, even with no policies at hand", async () => {
    expect(isUnchanged((await replayed(OLD, { ...(await journal()), policies: undefined })).report)).toBe(true);
    const { calls } = await replayed(`\n${OLD}\ndefault ask`, await journal());
    expect(calls[0].after.tried).toEqual(calls[0].before.tried.map(({ line, why }) => ({ line: line + 1, why })));
  });
});

describe('absent history', () => {
  const journal = async () => {
    const world = await memoryGuard('allow *');
    for (let calls = 0; calls < 6; calls++) {
      await world.call('pay', { n: 10 });
      await world.wait(3_600_000);
    }
    return world;
  };
  const undetermined = ({ report, calls }) =>
    calls
      .filter(({ after }) => !after.effect)
      .map(({ seq, group }) => `${seq} ${report.groups[group].undetermined.reason}`);

  test.each([
    ['sum(n of pay in 90m) > 15', ({ seq }) => seq > 2, ['3 retention', '4 retention']],
    ['sum(n of pay in 90m) > 15', ({ seq }) => seq !== 3, ['4 no-record', '5 no-record']],
    ['count(pay in this run) = 0', ({ seq }) => seq > 2, ['3 retention']],
    ['count(pay in this run) >= 2', ({ seq }) => seq > 2, ['3 retention', '4 retention']],
    ['count(pay in this run) = 2', ({ seq }) => seq > 2, ['3 retention', '4 retention', '5 retention']],
    ['9 - count(pay in this run) > 8', ({ seq }) => seq > 4, ['5 retention']],
  ])('leaves only what depends on it undetermined: %s', async (condition, keep, expected) => {
    expect(
      undetermined(await replayed(`block pay when ${condition}\nallow *`, (await journal()).source({ keep }))),
    ).toEqual(expected);
  });

  test('is not absent while its call is under way, or if it ended much later', async () => {
    const world = await memoryGuard('allow *');
    await world.start('pay', {});
    for (let calls = 0; calls < 9; calls++) await world.call('get', {});
    const text = 'block get when count(pay in 1d) = 1\nallow *';
    expect((await replayed(text, world.source({ size: 1 }))).sentence).toBe(
      '9 of 9 calls would change: 9 newly blocked.',
    );
    await world.reply();
    expect((await replayed(text, world.source({ size: 1 }))).sentence).toBe(
      '9 of 10 calls would change: 9 newly blocked.',
    );
  });
});

test('a call whose run is masked is not taken to be of another run', async () => {
  const world = await memoryGuard('allow *');
  await world.call('login', {}, { run: 'PASSWORD=hunter2' });
  await world.call('pay', {});
  const { report } = await replayed('allow login\nallow pay when count(login in this run) > 0', world.source());
  expect(report.counts).toMatchObject({ changed: 0, undetermined: 1 });
});

test.each(['opensesame is present', 'opensesame > 1', 'named()'])(
  'a member whose name was masked is hidden, not missing: %s',
  async (condition) => {
    const world = await memoryGuard('allow *');
    await world.call('pay', { opensesame: 5, password: 'opensesame' });
    const text = `allow pay when ${condition}\nnamed() if argument("opensesame", _)`;
    expect((await replayed(text, world.source())).sentence).toBe('0 of 1 call would change. 1 cannot be told.');
  },
);

test("an approver's changed arguments that would now be blocked are listed", async () => {
  const world = await memoryGuard('ask pay');
  await world.call('pay', { n: 1 });
  await world.answer({ verdict: 'approved', arguments: '{"n": 500}' });
  await world.reply();
  const { sentence, calls } = await replayed('block pay when n > 100\nask pay', world.source());
  expect(sentence).toBe('0 of 1 call would change. 1 approval would now be blocked.');
  expect(calls).toMatchObject([{ action: { arguments: { n: 500 } }, after: { effect: 'block' } }]);
});

test('lines that are not records are counted, and a resaved file is the same', async () => {
  const world = await memoryGuard('allow *');
  await world.call('pay', {});
  const { line } = world.sealed[0];
  const damaged = [line.slice(0, 50), line.replace('"allow"', '"maybe"'), line.replace('"v":1', '"masked":7')];
  damaged.push(
    line.replace('"line":1', '"line":{"toString":"x"}'),
    line.replace(/"time":"[^"]*","tried"/, '"time":{},"tried"'),
  );
  const { sentence } = await replayed('block *', {
    parts: () => [new Blob([`\uFEFF${line}\r\n\r\n${damaged.join('\r\n')}`])],
  });
  expect(sentence).toBe('1 of 1 call would change: 1 newly blocked. 5 lines could not be read: check the chain.');
});

test.skipIf(!hasShared)('the airline transcripts change by 0, 79 and 4 calls', async () => {
  const filed = { policy: parseOrThrow('allow *'), hash: await sha256('allow *') };
  const [history, drafts] = [new History(filed.policy), []];
  const calls = await callsOf(readFileSync(shared('data/tau-bench-airline/gpt-4o-airline.json')));
  for (const call of calls)
    drafts.push(
      observe(
        await maskObserved(call, filed.policy),
        filed,
        { history, seen: drafts.length, sealed: drafts.length },
        explainDecision,
      ),
    );
  const lines = (await sealAfter(EMPTY_CHAIN.head, drafts, '2026-01-01T00:00:00.000Z')).map(({ line }) => `${line}\n`);
  const under = async (...rules) =>
    (await replayed([...rules, 'allow *'].join('\n'), { parts: () => [new Blob(lines)] })).sentence;

  expect(await under()).toBe('0 of 1,164 calls would change.');
  expect(
    await under(
      'block send_certificate when amount > 100',
      'ask cancel_reservation',
      'ask book_reservation when cabin = "business"',
    ),
  ).toBe('79 of 1,164 calls would change: 77 newly asked about, 2 newly blocked.');
  expect(
    await under(
      'block cancel_reservation, update_* when count(get_reservation_details with same reservation_id in this run) = 0',
    ),
  ).toBe('4 of 1,164 calls would change: 4 newly blocked.');
});
