import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { memoryGuard } from '../../../tests/deciding';
import { checkProofs } from '../../core/certificate/check-proofs';
import { parseOrThrow } from '../../core/syntax/parse';
import { listedCalls } from './listed-calls';
import { replay } from './replay';

const TESTS = [
  'n > 5',
  'n is present',
  'key = "a"',
  'length(key) < 2',
  'items[*] > 5',
  'api_key starts with "k"',
  'within_limit(agent)',
  'known(key)',
  'known(items[*])',
  'count(pay in 1m) >= 2',
  'count(* with same key in this run) = 0',
  'sum(n of pay, tip in 5m) + n > 12.3',
  'sum(items[*] of * with same key in 1h) < 9',
];
const LOGIC =
  'fact limit("a", 6)\nfact known("a")\nfact known(7)\nwithin_limit(A) if limit(A, L), argument("n", N), N <= L because "{N} is within {L}"';

const literal = fc.tuple(fc.constantFrom('', '', 'not '), fc.constantFrom(...TESTS)).map((words) => words.join(''));
const condition = fc.oneof(
  literal,
  fc.tuple(literal, fc.constantFrom(' and ', ' or '), literal).map((words) => words.join('')),
);
const rule = fc
  .tuple(fc.constantFrom('allow', 'allow', 'ask', 'block'), fc.constantFrom('*', 'pay', 't*'), condition)
  .map(([effect, operations, when]) => `${effect} ${operations} when ${when}`);
const policyText = fc
  .tuple(
    fc.array(rule, { minLength: 1, maxLength: 4 }),
    fc.constantFrom('allow', 'allow', 'ask', 'block'),
    fc.constantFrom('', '', 'mask n', 'mask key, items'),
  )
  .map(([rules, effect, mask]) => [...rules, `default ${effect}`, mask, LOGIC].join('\n'));

const args = fc.record(
  {
    n: fc.constantFrom(0.1, 2.2, 3, 5, 10, -4, '7', null),
    key: fc.constantFrom('a', 'a', 'bb', 'long-enough-key', 1),
    items: fc.array(fc.constantFrom(1, 7), { maxLength: 2 }),
    api_key: fc.constantFrom('k-123456789', 'long-enough-key'),
  },
  { requiredKeys: ['key'] },
);
const step = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.tuple(
      fc.constant('start'),
      fc.constantFrom('pay', 'tip'),
      fc.oneof({ weight: 20, arbitrary: args }, fc.constant('{')),
      fc.record({ agent: fc.constantFrom('a', 'a', 'b'), run: fc.constantFrom('r', 'r', 's', undefined) }),
    ),
  },
  {
    weight: 3,
    arbitrary: fc.tuple(fc.constant('reply'), fc.nat(5), fc.constantFrom('done', { password: 'long-enough-key' })),
  },
  {
    weight: 2,
    arbitrary: fc.tuple(
      fc.constant('answer'),
      fc.record({
        verdict: fc.constantFrom('approved', 'approved', 'refused'),
        arguments: fc.option(args.map(JSON.stringify), { nil: undefined }),
      }),
      fc.nat(5),
    ),
  },
  fc.tuple(fc.constant('wait'), fc.constantFrom(1, 30_000, 60_000, 300_000)),
);
const steps = fc.array(step, { maxLength: 50, size: 'max' });

async function journalOf(text, taken) {
  const world = await memoryGuard(text);
  for (const [name, ...given] of taken) await world[name](...given);
  return world;
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test('any journal replays unchanged under its own policy, on another day, in another zone, and with parts gone', async () => {
  vi.useFakeTimers({ now: Date.parse('2031-07-01T00:00:00Z'), toFake: ['Date'] });
  let records = 0;
  const unchanged = async (text, taken, size, gone) => {
    vi.stubEnv('TZ', 'Europe/London');
    const world = await journalOf(text, taken);
    vi.stubEnv('TZ', 'Pacific/Chatham');
    const policy = parseOrThrow(text);
    for (const keep of [() => true, ({ seq }) => seq > gone, ({ seq }) => seq !== gone]) {
      const report = await replay(policy, world.source({ size, keep }));
      expect([report.groups, report.unreadable]).toEqual([[], 0]);
    }
    for (const { record } of world.sealed) expect(checkProofs(record, policy).wrong).toEqual([]);
    records += world.sealed.length;
  };
  await fc.assert(fc.asyncProperty(policyText, steps, fc.integer({ min: 1, max: 6 }), fc.nat(6), unchanged), {
    seed: 11,
    numRuns: 120,
  });
  expect(records).toBeGreaterThan(600);
});

test('what is told with history absent is what the whole journal tells, and each explanation agrees', async () => {
  const effectsOf = async (policy, source) => {
    const report = await replay(policy, source);
    const effects = new Map();
    for await (const calls of listedCalls(source, report)) {
      for (const { seq, group, after } of calls) {
        expect(after.effect).toBe(report.groups[group].to);
        if (!report.groups[group].kind.startsWith('approval')) effects.set(seq, after);
      }
    }
    return effects;
  };
  const neverGuesses = async (text, taken, gone) => {
    const world = await journalOf('allow *', taken);
    const policy = parseOrThrow(text);
    const whole = await effectsOf(policy, world.source());
    for (const [seq, told] of await effectsOf(
      policy,
      world.source({ size: 2, keep: (record) => record.seq !== gone }),
    )) {
      // An absent call is taken to be one that history can count.
      if (told.effect && whole.get(seq).effect && !whole.get(seq).error)
        expect(told.effect).toBe(whole.get(seq).effect);
    }
  };
  await fc.assert(fc.asyncProperty(policyText, steps, fc.nat(4), neverGuesses), { seed: 13, numRuns: 100 });
});
