import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { memoryGuard } from '../../../tests/deciding';
import { EVALUATOR } from '../../core/call/decision';
import { sha256 } from '../../core/call/sha256';
import { parseOrThrow } from '../../core/syntax/parse';
import { IncrementalReplay } from './incremental';
import { ChunkReader } from './reader';
import { replay } from './replay';
import { ENTRY_SIZE } from './report';
import { ruleCountsOf, stagesOf } from './rule-counts';

function journalOf(lines, size, rest) {
  const texts = Array.from({ length: Math.ceil(lines.length / size) }, (_, at) =>
    lines.slice(at * size, (at + 1) * size).join('\n'),
  );
  return { chunks: texts.map((text) => ({ id: text, blob: new Blob([text]) })), underWay: [], ...rest };
}

const plainReplay = (policy, journal) =>
  replay(policy, { ...journal, parts: () => journal.chunks.map(({ blob }) => blob) });

/** The report, with how many decisions were made for it and how many chunks were read. */
async function watched(replays, policy, journal, from?) {
  const work = { decided: 0, chunks: 0 };
  const withReaders = (_, job) => {
    const reader = new ChunkReader();
    const scan = (part, lines, wanted) => {
      work.chunks += Number(lines instanceof Blob);
      return reader.scan(part, lines, wanted);
    };
    const finish = (part, answers) => {
      const result = reader.finish(part, answers);
      work.decided += result.entries.length / ENTRY_SIZE;
      return result;
    };
    return job([{ begin: reader.begin.bind(reader), scan, finish }]);
  };
  return { report: await replays.replay(policy, journal, { from, withReaders }), ...work };
}

const TESTS = [
  'n > 5',
  'n  >  5',
  'n > most',
  'key = "a"',
  'items[*] > 5',
  'api_key starts with "k"',
  'within_limit(agent)',
  'known(key)',
  'count(pay in 1m) >= 2',
  'count(pay in 1m) >= 1',
  'count(pay in 1h) >= 3',
  'count(tip where it.key = "a" in 1h) = 0',
  'count(* where it.n > most in 1h) > 1',
  'count(* with same key in this run) = 0',
  'sum(n of pay, tip in 5m) + n > 12.3',
  'answer(pay in this run).total > 1',
];

const effect = fc.constantFrom('allow', 'allow', 'ask', 'block');
const condition = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...TESTS).map((each) => ` when ${each}`) },
  fc.tuple(fc.constantFrom(...TESTS), fc.constantFrom(...TESTS)).map(([a, b]) => ` when not ${a} or ${b}`),
  fc.constant(''),
);
const rule = fc
  .tuple(effect, fc.constantFrom('*', 'pay', 'pay', 't*', 'look'), condition)
  .map(([decides, operations, when]) => `${decides} ${operations}${when}`);
const line = fc.oneof({ weight: 5, arbitrary: rule }, fc.constantFrom('', '# a note', 'for a', 'for b'));
const SETTINGS = {
  default: effect,
  most: fc.constantFrom(2, 6),
  limit: fc.constantFrom(2, 6),
  known: fc.constantFrom('"a"', '"bb"'),
  mask: fc.constantFrom('', '', 'mask n', 'mask key, items'),
};
const draft = fc.record({ lines: fc.array(line, { minLength: 2, maxLength: 7 }), ...SETTINGS });

const textOf = ({ lines, most, limit, known, mask, default: fallback }) =>
  [
    `default ${fallback}\nlet most = ${most}\n${mask}\nfact limit("a", ${limit})\nfact known(${known})`,
    'within_limit(A) if limit(A, L), argument("n", N), N <= L',
    ...lines.filter((each, at) => !each.startsWith('for') || lines.indexOf(each) === at),
  ].join('\n');

const withLines = (change) => (state) => ({ ...state, lines: change(state.lines) });
const edit = fc.oneof(
  fc.tuple(fc.nat(7), line).map(([at, added]) => withLines((lines) => lines.toSpliced(at, 0, added))),
  fc.tuple(fc.nat(5), rule).map(([at, other]) => withLines((lines) => lines.toSpliced(at, 1, other))),
  fc.nat(4).map((at) => withLines((lines) => lines.toSpliced(at, 1))),
  fc
    .tuple(fc.nat(4), fc.nat(4))
    .map(([at, to]) => withLines((lines) => lines.toSpliced(at, 1).toSpliced(to, 0, ...lines.slice(at, at + 1)))),
  ...Object.entries(SETTINGS).map(([name, values]) => values.map((value) => (state) => ({ ...state, [name]: value }))),
);

const args = fc.record(
  {
    n: fc.constantFrom(0.1, 3, 5, 10, '7'),
    key: fc.constantFrom('a', 'a', 'bb'),
    items: fc.array(fc.constantFrom(1, 7), { maxLength: 2 }),
    api_key: fc.constant('k-123456789'),
  },
  { requiredKeys: ['key', 'n'] },
);
const who = fc.record({ agent: fc.constantFrom('a', 'a', 'b', 'c'), run: fc.constantFrom('r', 'r', 's', undefined) });
const start = (name) =>
  fc.tuple(
    fc.constant(name),
    fc.constantFrom('pay', 'pay', 'tip', 'look'),
    fc.oneof({ weight: 20, arbitrary: args }, fc.constant('{')),
    who,
  );
const step = fc.oneof(
  { weight: 3, arbitrary: start('call') },
  start('start'),
  fc.tuple(fc.constant('reply'), fc.nat(5), fc.constantFrom('done', { total: 2 })),
  fc.tuple(
    fc.constant('answer'),
    fc.record({
      verdict: fc.constant('approved'),
      arguments: fc.option(args.map(JSON.stringify), { nil: undefined }),
    }),
  ),
  fc.tuple(fc.constant('wait'), fc.constantFrom(1, 40_000)),
);

const hide = (pointer) => (record) => ({ ...record, masked: [...(record.masked ?? []), pointer] });
const decided = (members) => (record) => ({ ...record, decision: { ...record.decision, ...members } });
const DAMAGE = [
  hide('/action/operation'),
  hide('/action/agent'),
  hide('/action/run'),
  decided({ effect: 'ask' }),
  decided({ evaluator: undefined }),
  decided({ evaluator: undefined, effect: 'allow' }),
  decided({ evaluator: undefined, effect: 'block', rule: undefined }),
  decided({ rule: { line: 7, text: 'allow something else' } }),
  decided({ time: '2020-01-01T00:00:00.000Z' }),
  (record) => ({ ...record, action: { ...record.action, time: undefined }, imported: { format: 'any', file: 'a' } }),
  (record) => ({ ...record, outcome: { ...record.outcome, ticket: 1 } }),
  (record) => ({ ...record, policy: { name: 'lost', hash: 'f00d' } }),
  () => 'not a record',
];
const damage = fc.array(fc.tuple(fc.nat(15), fc.constantFrom(...DAMAGE)), { maxLength: 6 });

/** What is done between two replays. */
const change = fc.record({
  edit,
  /** How many of the oldest records are gone, and how many of the newest are yet to come. */
  span: fc.option(fc.tuple(fc.nat(3), fc.nat(3)), { freq: 2, nil: undefined }),
  forgetsPolicies: fc.boolean(),
  newestFirst: fc.boolean(),
  backToFirst: fc.constantFrom(false, false, false, true),
});

test('after any edits, and as the journal changes, the report is that of a plain replay', async () => {
  const totals = { decisions: 0, decided: 0 };
  const agrees = async (first, taken, damaged, size, changes) => {
    const world = await memoryGuard(textOf(first));
    for (const [name, ...given] of taken) await world[name](...given);
    const records = [...world.records];
    for (const [at, harm] of damaged) if (records[at]?.action) records[at] = harm(records[at]);
    const lines = records.map((record) => JSON.stringify(record));
    const { policies, underWay } = world.source();

    const replays = new IncrementalReplay();
    let [state, journal] = [first, journalOf(lines, size, { policies, underWay })];
    await replays.replay(parseOrThrow(textOf(state)), journal);
    for (const [turn, { edit, span, forgetsPolicies, newestFirst, backToFirst }] of changes.entries()) {
      state = backToFirst ? first : edit(state);
      if (span && turn % 2 === 1) {
        const rest = { policies: forgetsPolicies ? undefined : policies, underWay: underWay.slice(span[1]) };
        journal = journalOf(lines.slice(span[0] * size, lines.length - span[1]), size, rest);
      }
      const policy = parseOrThrow(textOf(state));
      const partial = newestFirst && (await watched(replays, policy, journal, journal.chunks.length >> 1));
      const { report, decided } = await watched(replays, policy, journal);
      expect(report).toEqual(await plainReplay(policy, journal));
      totals.decisions += report.calls;
      totals.decided += decided + (partial ? partial.decided : 0);
    }
  };
  const steps = fc.array(step, { minLength: 15, maxLength: 35 });
  const changes = fc.array(change, { minLength: 6, maxLength: 8 });
  await fc.assert(fc.asyncProperty(draft, steps, damage, fc.integer({ min: 1, max: 6 }), changes, agrees), {
    seed: 17,
    numRuns: 100,
  });
  // Otherwise the two could agree because nothing was carried over.
  expect(totals.decisions).toBeGreaterThan(4000);
  expect(totals.decided).toBeLessThan(totals.decisions / 2);
});

describe('the work after an edit', async () => {
  const RULES = ['block pay when n > 90', 'ask pay when n > 50', 'allow pay', 'allow look', 'block wipe when n > 0'];
  const hash = await sha256('allow *');
  // Of each hundred calls, one is `wipe`, 49 are `look`, and 50 are `pay` with an `n` of 2, 4, … 100.
  const lines = Array.from({ length: 400 }, (_, index) => {
    const [seq, n, time] = [index + 1, (index % 100) + 1, new Date(1e12 + index * 1000).toISOString()];
    const operation = n === 1 ? 'wipe' : n % 2 === 1 ? 'look' : 'pay';
    return JSON.stringify({
      ...{ seq, time, webhooks: [], prev: '', hash: '', policy: { name: 'unnamed', hash } },
      action: { service: 'shop', operation, agent: 'a', time, arguments: { n } },
      decision: {
        effect: 'allow',
        by: 'rule',
        rule: { line: 1, text: 'allow *' },
        tried: [],
        seen: index,
        time,
        evaluator: EVALUATOR,
      },
      outcome: { status: 'ok', ticket: seq },
    });
  });
  const journal = journalOf(lines, 100);
  const policyOf = (rules) => parseOrThrow(rules.join('\n'));
  const limited = (most) => [`block wipe when count(look in 1h) > ${most}`, ...RULES];

  test.each([
    ['a comment moves every line', RULES, ['# Payments', ...RULES], 0, 0],
    ['a rule that decided nothing goes', ['block pay when n < 0', ...RULES], RULES, 0, 0],
    ['a common rule changes, below one that takes 20 calls', RULES, RULES.with(1, 'ask pay when n > 40'), 180, 4],
    ["a rare operation's rule changes", RULES, RULES.with(4, 'ask wipe'), 4, 0],
    ['a rule for every operation comes last', RULES, [...RULES, 'ask *'], 0, 0],
    ['the bound on a history term changes', limited(10), limited(100), 4, 0],
    ['a history term is added', RULES, limited(10), 4, 4],
  ])('when %s', async (_, before, after, decided, chunks) => {
    const replays = new IncrementalReplay();
    await replays.replay(policyOf(before), journal);
    const report = await plainReplay(policyOf(after), journal);
    expect(await watched(replays, policyOf(after), journal)).toEqual({ report, decided, chunks });
  });

  test('is that of the new records when the journal has grown', async () => {
    const replays = new IncrementalReplay();
    await replays.replay(policyOf(RULES), journalOf(lines.slice(0, 300), 100));
    expect(await watched(replays, policyOf(RULES), journal)).toMatchObject({ decided: 100, chunks: 1 });
  });

  test('is none for the saved policy, after drafts that were compared with it', async () => {
    const replays = new IncrementalReplay();
    await replays.replay(policyOf(RULES), journal);
    for (const most of [10, 20, 30, 40]) {
      await replays.replay(policyOf(RULES.with(1, `ask pay when n > ${most}`)), journal);
      expect(await watched(replays, policyOf(RULES), journal)).toMatchObject({ decided: 0, chunks: 0 });
    }
  });

  test('leaves in doubt what the newest calls alone cannot tell, unless the whole has told it', async () => {
    const replays = new IncrementalReplay();
    const countsOf = async (policy, options) => ruleCountsOf(await replays.replay(policy, journal, options), policy);
    const newest = (most) => countsOf(policyOf(limited(most)), { from: 3 });
    expect((await newest(100)).rules[0]).toMatchObject({ decided: 0, undetermined: 1 });
    const whole = await countsOf(policyOf(limited(100)));
    expect(whole.rules.map(({ decided, changed }) => [decided, changed])).toEqual([
      [1, 1],
      [20, 20],
      [80, 80],
      [100, 0],
      [196, 0],
      [3, 3],
      [0, 0],
    ]);
    expect((await newest(120)).rules[0]).toMatchObject({ decided: 1, undetermined: 0 });
  });
});

test('counting begins with the newest chunk, ends with all, and goes through less than half of them twice', () => {
  expect(stagesOf(Array(1000).fill(750_000))).toEqual([999, 994, 964, 784, 0]);
  expect(stagesOf([900, 900])).toEqual([0]);
  expect(stagesOf([])).toEqual([0]);
});
