// `check` fails wherever the fast check, its findings and the plain `verify` disagree.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { brief, check, lines, N } from '../../../tests/small-check';
import { chainLines, chainOf, draft, hashOf, POLICY, rehash, textOf } from '../../../tests/small-journal';
import { findingAbout } from '../findings/named';

/** As a forger would, who hashes whatever bytes are there. */
function hashBytes(line) {
  const body = line.replace(/,"hash":"\w{64}"\}$/, '}');
  return `${body.slice(0, -1)},"hash":"${hashOf(body)}"}`;
}

const FORGERIES = [
  (line) => hashBytes(`oops${line}`),
  (line) => hashBytes(line.replace('"v":1', '"v":1,"v":1')),
  (line) => hashBytes(line.replace('"agent":"shop"', '"agent":"evil","agent":"shop"')),
  (line) => hashBytes(line.replace('"policy"', '"p\\u006flicy"')),
  (line) => hashBytes(line.replace('"v":1', '"v":1.0')),
  (line) => hashBytes(line.replace('Zoë', '\\ud800')),
  (line) => hashBytes(line.replace('"n":', '"z":1,"n":')),
  (line) => hashBytes(line.replace('"n":', '"9":1,"10":1,"n":')),
  (line) => rehash(line, { action: undefined }),
  (line) => rehash(line, { v: 0 }),
];

test.each(FORGERIES)(
  'a last record that is no sealed record is a finding, whatever the head says (%#)',
  async (forge) => {
    const forged = forge(lines[N - 1]);
    const chain = { ...chainOf(lines), head: { seq: N, hash: forged.slice(-66, -2) } };
    expect((await check(lines.with(-1, forged), { chain })).findings).toMatchObject([{ seq: N }]);
  },
);

test('the verdicts agree on any damage, against any evidence', async () => {
  const place = fc.nat(N - 1);
  const rewrites = [
    ...FORGERIES,
    (line) => ` ${line}\r`,
    (line) => line.slice(0, 200),
    (line) => line.replace('Zoë', 'Zoe'),
    ...[{ id: 'x' }, { seq: 4 }, { seq: 0 }, { v: 2 }, { prev: 'f'.repeat(64) }, { policy: { hash: 'a' } }].map(
      (change) => (line) => rehash(line, change),
    ),
  ];
  const step = fc.oneof(
    fc.tuple(place, fc.constantFrom(...rewrites)).map(
      ([at, rewrite]) =>
        (all) =>
          all.toSpliced(at, 1, rewrite(lines[at])),
    ),
    fc.tuple(place, place).map(
      ([at, count]) =>
        (all) =>
          all.toSpliced(at, count),
    ),
    fc.tuple(place, fc.constantFrom('', ...lines)).map(
      ([at, line]) =>
        (all) =>
          all.toSpliced(at, 0, line),
    ),
    place.map((count) => (all) => all.slice(count)),
  );
  const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
  const hashAt = (at) => JSON.parse(lines[at]).hash;
  const given = fc.record({
    apart: fc.boolean(),
    file: fc.constantFrom('day.jsonl', 'okay-guard-matches-1.jsonl'),
    chain: maybe(fc.tuple(place, place).map(([a, b]) => chainOf(lines.slice(Math.min(a, b), Math.max(a, b) + 1)))),
    checkpoint: maybe(fc.tuple(place, fc.nat(5)).map(([at, dice]) => ({ seq: at + 1, hash: hashAt(dice ? at : 0) }))),
    policies: maybe(fc.nat(9).map((dice) => new Map(dice ? [[hashOf(POLICY), dice > 1 ? POLICY : 'x']] : []))),
  });
  const seen = new Set();
  const property = fc.asyncProperty(fc.array(step, { maxLength: 3 }), given, async (steps, evidence) => {
    seen.add(
      (
        await check(
          steps.reduce((all, damage) => damage(all), lines),
          evidence,
        )
      ).verdict,
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 2500 });
  expect([...seen].sort()).toEqual(['broken', 'extract', 'newer', 'whole']);
}, 60_000);

test('an altered policy is a finding though no record uses it', async () => {
  const policies = new Map([POLICY, 'block *\n'].map((text) => [hashOf(text), POLICY]));
  expect((await check(lines, { policies })).findings).toMatchObject([
    { kind: 'policy', text: expect.stringMatching(/decided none of these records does not match its hash/) },
  ]);
});

test('a line in another encoding is told by its cause', async () => {
  const result = await check(Buffer.from(textOf(lines).replaceAll('张', ''), 'latin1'));
  expect(result.findings).toMatchObject([{ seq: 1, last: N, text: expect.stringMatching(/Save it as UTF-8/) }]);
});

test.each([
  ['allow', [1, 3, 4, 5]],
  ['Allow', [1, 2, 3, 4, 5]],
])('under a policy with goals, a call with %s and no proof must have needed none', async (effect, named) => {
  const text = 'allow get_order when may(n)\nallow get_order when n = 2\nblock *\nfact may(0)\n';
  const decided = [{ line: 1 }, { line: 2 }, { line: 3 }, { line: 9 }, undefined].map((rule, at) => ({
    ...draft(at + 1),
    policy: { name: 'p', hash: hashOf(text) },
    decision: { effect, by: rule ? 'rule' : 'default', rule, tried: [] },
  }));
  const written = chainLines(decided);
  const result = await check(written, { chain: chainOf(written), policies: new Map([[hashOf(text), text]]) });
  expect(brief(result)).toEqual(named.map((seq) => `certificate ${seq}`));
});

test.each([
  ['an edit', lines.with(2, lines[2].replace('Zoë', 'Zoe')), {}, [2]],
  ['a changed number', lines.with(2, lines[2].replace('"seq":3', '"seq":99')), {}, [2]],
  ['a swap', lines.with(1, lines[4]).with(4, lines[1]), {}, [1, 4]],
  ['a deletion', lines.toSpliced(2, 1), {}, []],
  ['an absent policy', lines, { policies: new Map() }, [0, 1, 2, 3, 4, 5, 6]],
])('the records that a finding names can be told: %s', async (_, damaged, given, places) => {
  const result = await check(damaged, given);
  expect(damaged.flatMap((line, at) => (findingAbout(result, JSON.parse(line)) ? at : []))).toEqual(places);
});
