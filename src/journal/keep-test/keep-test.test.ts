import { expect, test } from 'vitest';
import { memoryGuard } from '../../../tests/deciding';
import { bytesOf } from '../../../tests/sample-records';
import { summarize } from '../search/summary';
import { withLine } from './expect-line';
import { doubtsAboutLastTest, testOf } from './keep-test';

const LOOKED_UP = 'block refund when count(get_order with same id where it.outcome = "ok" in this run) = 0';
const BUDGET = 'block refund when sum(amount of refund in 1d) + amount > 100';
const TOTAL = 'block refund when amount > answer(get_order with same id in this run).total';
const ALLOW = 'allow * when service = "shop"';
const POLICY = [LOOKED_UP, BUDGET, TOTAL, ALLOW].join('\n');

async function keptFrom(world, record, text) {
  const chunks = world.sealed.map((each) => bytesOf([each.record]));
  const source = {
    snapshot: async () => ({ chunks: chunks.map((bytes) => ({ blob: new Blob([bytes]), bytes })) }),
    summary: async ({ bytes }) => summarize(bytes),
    policyText: async () => text,
  };
  return testOf(record, source, text);
}

test('a test of requests and origins holds only the words and the parts of answers that its rules read', async () => {
  const text = `keep requests
block pay when not (id comes from user and every(c in cards: c comes from answers(* in this run)))
block pay when request() != "Yes"
allow *`;
  const world = await memoryGuard(text);
  await world.start('look', {}, { requests: ['I am ill, and it is O-1'] });
  await world.reply(0, JSON.stringify({ diagnosis: 'flu', cards: ['c-1', 'c-2'] }));
  await world.call('pay', { id: 'o-1', cards: ['c-2'] }, { requests: ['No'] });
  await world.call('pay', { id: 'o-1', cards: ['c-3'] }, { requests: ['Yes'] });
  await world.call('pay', { id: 'o-1', cards: ['c-2'] });
  const lines = [];
  for (const record of world.records) {
    const { line } = await keptFrom(world, record, text);
    expect(doubtsAboutLastTest(withLine(text, line), record)).toBe('');
    lines.push(line);
  }
  expect(world.records.map(({ decision }) => decision.rule.line)).toEqual([4, 3, 2, 4]);
  expect(lines[3].split('\n').slice(1)).toEqual([
    '  after request "o-1"',
    '  after request "Yes"',
    '  after look answered {"cards": [null, "c-2"]}',
  ]);
});

test('every record passes as a test at once, by its own rule, and fails without that rule', async () => {
  const world = await memoryGuard(POLICY);
  const lookUp = async (id, total, run) => {
    await world.start('get_order', { id }, { run });
    await world.reply(0, JSON.stringify({ total }));
  };
  await lookUp('a', 90, 'r-1');
  await world.call('refund', { id: 'a', amount: 60 }, { run: 'r-1' });
  await world.wait(2 * 3_600_000);
  await world.call('refund', { id: 'b', amount: 5 }, { run: 'r-2' });
  await lookUp('b', 70, 'r-2');
  await world.call('refund', { id: 'b', amount: 50 }, { run: 'r-2' });
  await world.wait(23 * 3_600_000);
  await world.call('refund', { id: 'b', amount: 80 }, { run: 'r-2' });
  await world.call('refund', { id: 'b', amount: 70 }, { run: 'r-2' });

  const records = world.sealed.map(({ record }) => record);
  expect(records.map(({ decision }) => decision.rule.text)).toEqual([
    ALLOW,
    ALLOW,
    LOOKED_UP,
    ALLOW,
    BUDGET,
    TOTAL,
    ALLOW,
  ]);
  for (const record of records) {
    const { line } = await keptFrom(world, record, POLICY);
    expect(doubtsAboutLastTest(withLine(POLICY, line), record)).toBe('');
    const broken = POLICY.replace(record.decision.rule.text, '').replace(
      record.decision.rule.text === LOOKED_UP ? TOTAL : '',
      '',
    );
    expect(doubtsAboutLastTest(withLine(broken, line), record)).toMatch(/^It fails/);
  }
  expect((await keptFrom(world, records[4], POLICY)).line).toContain(
    '\n  after refund with {"amount": 60} 2h ago in another run\n',
  );
});

test('a lookup that was still under way is kept as unanswered, though it ended before the call did', async () => {
  const text = 'allow get_order\nask refund when count(get_order where it.outcome = "ok" in this run) = 0\nallow *';
  const world = await memoryGuard(text);
  await world.start('get_order', {});
  await world.start('refund', {});
  await world.reply();
  await world.answer({ verdict: 'refused' });
  const { record } = world.sealed.at(-1);
  const { line } = await keptFrom(world, record, text);
  expect(line).toContain('after get_order unanswered');
  expect(doubtsAboutLastTest(withLine(text, line), record)).toBe('');
});

test('of a long run, it keeps the calls that counted and the last few that did not', async () => {
  const text = 'block send when count(read where it.n >= 0 and it.secret = true in this run) > 0\nallow *';
  const world = await memoryGuard(text);
  for (let n = 0; n < 9; n++) await world.call('read', { n, secret: n === 1 });
  await world.call('send', {});
  const { line } = await keptFrom(world, world.sealed.at(-1).record, text);
  expect(Array.from(line.matchAll(/"n": (\d)/g), ([, n]) => Number(n))).toEqual([1, 6, 7, 8]);
});

test('a long number in an answer that is JSON text keeps its digits', async () => {
  const text = 'allow get_order\nallow refund when answer(get_order in this run).owner = owner';
  const world = await memoryGuard(text);
  await world.start('get_order', {});
  await world.reply(0, '{"owner": 1234567890123456789}');
  await world.call('refund', { owner: '1234567890123456789' });
  const { record } = world.sealed.at(-1);
  const { line } = await keptFrom(world, record, text);
  expect(line).toContain('answered {"owner": "1234567890123456789"}');
  expect(doubtsAboutLastTest(withLine(text, line), record)).toBe('');
});

const USER = {
  dob: '1990-04-05',
  tier: 'gold',
  cards: { c1: { cap: 9, pan: 'x' } },
  trips: [{ id: 't1', dob: '1990' }],
};
const ANSWER = 'answer(get_user in this run)';

test.each([
  [`allow book when ${ANSWER}.tier = "gold"`, '{"tier": "gold"}'],
  [`let user = ${ANSWER}\nallow book when user.cards[card].cap > 1`, '{"cards": {"c1": {"cap": 9}}}'],
  [`allow book when any(t in ${ANSWER}.trips: t.id = trip)`, '{"trips": [{"id": "t1"}]}'],
  [`allow book when length(${ANSWER}.trips) = 1 and ${ANSWER}.cards is present`, '{"cards": {}, "trips": [null]}'],
  [`allow book when ${ANSWER} is present`, '{}'],
  ['allow book when count(get_user where it.answer.tier = "gold" in this run) > 0', '{"tier": "gold"}'],
])('of an earlier call, it keeps only what is read by %s', async (rule, kept) => {
  const text = `allow get_user\n${rule}`;
  const world = await memoryGuard(text);
  await world.start('get_user', { born: '1990-04-05' });
  await world.reply(0, JSON.stringify(USER));
  await world.call('book', { card: 'c1', trip: 't1' });
  const { record } = world.sealed.at(-1);
  const { line } = await keptFrom(world, record, text);
  expect([record.decision.effect, line.split('\n')[1]]).toEqual(['allow', `  after get_user answered ${kept}`]);
  expect(doubtsAboutLastTest(withLine(text, line), record)).toBe('');
});
