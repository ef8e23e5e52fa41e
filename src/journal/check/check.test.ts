import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chainLines, chainOf, draft, hashOf, POLICY, rehash, smallLines, textOf } from '../../../tests/small-journal';
import { EMPTY_CHAIN } from '../chain';
import { LINE_LIMIT, splitRuns } from '../jsonl';
import { ChainCheck, MOST_FINDINGS } from './check';
import { sortPolicies } from './policies';
import { scanLines } from './scan';
import { coverage, findingLine, headline, passes } from './sentences';
import { webPlatform } from './web-platform';

const N = 7;
const lines = smallLines(N);
const chain = chainOf(lines);
const places = lines.map((_, index) => index);
const pairs = places.flatMap((a) => places.map((b) => [a, b]));
const checkpointAt = (seq) => ({ seq, hash: JSON.parse(lines[seq - 1]).hash });

const tools = {
  ...webPlatform,
  digest: async (bodies) => bodies.map(hashOf),
  checkProofs: ({ decision }) => ({
    wrong: decision.proofs?.[0] === 'good' ? [] : ['step 0 is no fact'],
    unchecked: 0,
  }),
};

/** `content` is lines, or a file's text or bytes. With `apart`, each line is scanned as a part of its own. */
async function conclude(content, { apart = false, file = 'day.jsonl', ...given } = {}) {
  const { policies, ...rest } = { chain, policies: new Map([[hashOf(POLICY), POLICY]]), ...given };
  const evidence = { ...rest, policies: await sortPolicies(policies) };
  const check = new ChainCheck(evidence);
  const runs = apart
    ? content.map((line, index) => ({ bytes: Buffer.from(`${line}\n`), line: index + 1 }))
    : splitRuns([Buffer.from(Array.isArray(content) ? textOf(content) : content)]);
  for await (const { bytes, line } of runs)
    check.add(await scanLines(bytes, evidence, tools), { file, line, day: 'd' });
  return check.conclude();
}
const check = async (content, given) => (await conclude(content, given)).result;
const brief = ({ findings }) => findings.map(({ kind, seq, last }) => [kind, seq, last].filter(Boolean).join(' '));
const said = (result) => [headline(result), ...coverage(result)].join(' ');

/** The same findings, whether the lines are one part or many. */
async function found(damaged, given) {
  const result = await check(damaged, given);
  expect(await check(damaged, { ...given, apart: true })).toEqual(result);
  return brief(result);
}

test("the browser's digests are SHA-256", async () => {
  const bodies = ['', ...lines].map((line) => Buffer.from(line));
  expect(await webPlatform.digest(bodies)).toEqual(bodies.map(hashOf));
});

describe.each([
  ['with chain.json', {}],
  ['with lines alone', { chain: undefined, policies: undefined }],
])('one fault gives one finding, %s', (_, given) => {
  const anchored = !('chain' in given);

  test('every byte of the file, changed', async () => {
    const three = lines.slice(0, 3);
    const bytes = Buffer.from(textOf(three));
    const options = { ...given, ...(anchored && { chain: chainOf(three) }) };
    for (let at = 0, seq = 1; at < bytes.length; seq += bytes[at++] === 10 ? 1 : 0) {
      for (const byte of [bytes[at] ^ 1, bytes[at] ^ 4, 10, 34].filter((byte) => byte !== bytes[at])) {
        const { findings } = await check(Uint8Array.from(bytes).with(at, byte), options);
        const line = byte === 10 && bytes[at] === 123 && (bytes[at - 1] ?? 10) === 10 ? seq + 1 : seq;
        // A vertical tab after the last record is only blank space.
        if (at === bytes.length - 1 && byte === 11) continue;
        expect(findings, `byte ${at} made ${byte}`).toMatchObject([
          { kind: expect.stringMatching(/changed|unreadable/), seq, line, file: 'day.jsonl' },
        ]);
      }
    }
  });

  test.each([
    ['content', { id: 'other' }],
    ['prev', { prev: 'f'.repeat(64) }],
    ['seq, to a number in use', { seq: 4 }],
    ['seq, to a new number', { seq: 99 }],
    ['policy', { policy: { name: 'small', hash: 'a'.repeat(64) } }],
  ])('%s changed, with the old hash or a new one', async (_, change) => {
    for (const at of places.filter((at) => at + 1 !== change.seq)) {
      const edited = JSON.stringify({ ...JSON.parse(lines[at]), ...change });
      expect(await found(lines.with(at, edited), given)).toEqual([`changed ${at + 1}`]);
      if (at === N - 1 && !anchored) continue;
      expect(await found(lines.with(at, rehash(lines[at], change)), given)).toEqual([`changed ${at + 1}`]);
    }
  });

  test('every deletion of a record or a block', async () => {
    for (const [from, to] of pairs.filter(([from, to]) => from <= to)) {
      const unseen = !anchored && (from === 0 || to === N - 1);
      expect(await found(lines.toSpliced(from, to - from + 1), given)).toEqual(
        unseen ? [] : [from === to ? `missing ${from + 1}` : `missing ${from + 1} ${to + 1}`],
      );
    }
  });

  test('every swap', async () => {
    for (const [a, b] of pairs.filter(([a, b]) => a < b)) {
      const { findings } = await check(lines.with(a, lines[b]).with(b, lines[a]), given);
      expect(findings).toMatchObject([{ kind: 'moved', text: `#${a + 1} and #${b + 1} have changed places.` }]);
    }
  });

  test('every move', async () => {
    for (const [from, to] of pairs.filter(([from, to]) => Math.abs(from - to) > 1)) {
      expect(await found(lines.toSpliced(from, 1).toSpliced(to, 0, lines[from]), given)).toEqual([`moved ${from + 1}`]);
    }
    expect(await found([...lines.slice(3), ...lines.slice(0, 3)], given)).toEqual(['moved 1 3']);
  });

  test('every repeat, fork and edited copy, wherever it is put', async () => {
    for (const at of places) {
      for (const to of [...places, N]) {
        expect(await found(lines.toSpliced(to, 0, lines[at]), given)).toEqual([`repeated ${at + 1}`]);
        const forked = await check(lines.toSpliced(to, 0, rehash(lines[at], { id: 'fork' })), given);
        expect(brief(forked), `${at} put at ${to}`).toEqual([`forked ${at + 1}`]);
        if (anchored || at < N - 1) expect(forked.findings[0].line).toBe(to + 1);
        const copy = lines[at].replace('get_order', 'got_order');
        expect(await found(lines.toSpliced(to, 0, copy), given), `${at} at ${to}`).toEqual([`changed ${at + 1}`]);
      }
    }
    expect(await found([...lines, ...lines], given)).toEqual(['repeated 1 7']);
  });

  test('every line torn, and a last line torn at every length', async () => {
    for (const at of places) {
      expect(await found(lines.with(at, lines[at].slice(0, 99)), given)).toEqual([`unreadable ${at + 1}`]);
    }
    for (let length = 1; length < lines[N - 1].length; length++) {
      const torn = textOf(lines.slice(0, -1)) + lines[N - 1].slice(0, length);
      expect(brief(await check(torn, given))).toEqual([`unreadable ${N}`]);
    }
  });

  test('a repeated key, at any depth, even with the same value', async () => {
    for (const at of places) {
      for (const [from, to] of [
        ['{"action":', '{"id":"x","action":'],
        ['"agent":"shop"', '"agent":"evil","\\u0061gent":"shop"'],
        ['"v":1', '"v":1,"v":1'],
      ]) {
        const { findings } = await check(lines.with(at, lines[at].replace(from, to)), given);
        expect(findings).toMatchObject([
          { kind: 'changed', seq: at + 1, text: expect.stringMatching(/repeats a key/) },
        ]);
      }
    }
  });

  test.each(['junk', '{}', '[1]', 'null'])('a stray line, %s, stands in no record’s place', async (junk) => {
    const { findings } = await check(lines.toSpliced(2, 0, junk), given);
    expect(findings.map(findingLine)).toEqual([
      'unreadable: The text after #2 is torn or is not a record. (day.jsonl, line 3)',
    ]);
  });
});

test('faults of several kinds are all reported, in order', async () => {
  const many = smallLines(20);
  const damaged = many
    .with(1, many[1].replace('Zoë', 'Zoe'))
    .with(14, many[15])
    .with(15, many[14])
    .with(11, rehash(many[11], { id: 'x' }))
    .toSpliced(8, 0, many[7])
    .toSpliced(4, 1)
    .slice(0, -2);
  const result = await check(damaged, { chain: chainOf(many) });
  expect(brief(result)).toEqual(['changed 2', 'missing 5', 'repeated 8', 'changed 12', 'moved 15', 'missing 19 20']);
  expect(headline(result)).toBe('The journal is broken: 6 findings in 18 records.');
  expect(result.findingsByDay).toEqual(new Map([['d', 6]]));
});

test('no other arrangement of the lines is whole', async () => {
  const pool = [...lines, ...lines.map((line) => rehash(line, { id: 'x' })), 'junk'];
  const arrangement = fc.oneof(fc.array(fc.constantFrom(...pool)), fc.shuffledSubarray(lines, { minLength: N - 1 }));
  const property = fc.asyncProperty(arrangement, async (some) => {
    expect((await check(some)).verdict).toBe(some.join() === lines.join() ? 'whole' : 'broken');
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

describe('no false alarm', () => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  test.each([
    ['as written', textOf(lines)],
    ['no last line break', lines.join('\n')],
    ['keys sorted', textOf(lines.map((line) => canonicalize(JSON.parse(line))))],
    ['keys reversed', textOf(lines.map((line) => JSON.stringify(JSON.parse(line), reversed)))],
    [
      'escapes and spaces',
      textOf(lines.map((line) => ` ${line.replace('ë', '\\u00eb').replace('"v":1', '"v": 1.0')} `)),
    ],
    ['CRLF', lines.join('\r\n') + '\r\n'],
    ['a byte-order mark', `\uFEFF${textOf(lines)}`],
    ['blank lines', `\uFEFF\r\n${lines.join('\n\n \t\n')}\n\n`],
  ])('%s', async (_, text) => {
    expect(headline(await check(text))).toBe('The journal is whole: 7 records, #1 to #7.');
  });

  test('unknown members, odd keys, and links quoted in arguments', async () => {
    const odd = JSON.parse('{"__proto__":{"a":1},"toJSON":"x","constructor":null,"k\\"\\\\":":"}');
    const written = chainLines([
      { ...draft(1), aaa: odd, quality: 1 },
      { ...draft(2), zzz: JSON.parse(lines[4]) },
      { ...draft(3), outcome: { status: 'ok', answer: JSON.parse(lines[5]) }, webhooks: ['a"', 'b'] },
    ]);
    for (const form of [written, written.map((line) => `${line} `)]) {
      expect((await check(form, { chain: chainOf(written) })).verdict).toBe('whole');
    }
  });

  test('records before the start or after the head', async () => {
    const result = await check(lines.toSpliced(1, 1), { chain: chainOf(lines.slice(3, 5)) });
    expect(result.verdict).toBe('whole');
    expect(said(result)).toMatch(/starts at #4.*as far as record 5; the 2 records after that/);
  });

  test('an empty journal, and one that retention emptied', async () => {
    expect(headline(await check('', { chain: EMPTY_CHAIN }))).toBe('The journal is whole: it has no records.');
    const emptied = await check('', { chain: { ...chain, start: { seq: 8, prev: chain.head.hash } } });
    expect(said(emptied)).toMatch(/^The journal is whole.*#1 to #7 were removed/);
  });
});

describe('the start and the end', () => {
  test('retention is whole and says what went; one more record gone is broken', async () => {
    const kept = { chain: chainOf(lines.slice(3)) };
    expect(said(await check(lines.slice(3), kept))).toMatch(/whole.*#1 to #3 were removed.*only chain.json's word/);
    expect(await found(lines.slice(4), kept)).toEqual(['missing 4']);
  });

  test('later lines alone are an extract', async () => {
    const result = await check(lines.slice(3), { chain: undefined, policies: undefined });
    expect(said(result)).toMatch(/^An extract of 4 records, #4 to #7.*were not checked.*Nothing confirms the end/);
    expect(passes(result)).toBe(false);
  });

  test('gaps are an extract only in a file that is named as filtered', async () => {
    const some = [lines[0], lines[2], lines[5]];
    const filtered = { chain: undefined, file: 'journal-matches.jsonl' };
    expect(headline(await check(some, filtered))).toMatch(/^An extract of 3 records, #1 to #6, with 2 gaps/);
    expect(brief(await check(some.with(1, some[1].replace('Zoë', 'Zoe')), filtered))).toEqual(['changed 3']);
    expect(said(await check(some, { chain: undefined }))).toMatch(/broken.*A filtered download has such gaps/);
  });

  test('a checkpoint catches a full rewrite and a cut end', async () => {
    const rewritten = chainLines(lines.map((line, at) => ({ ...JSON.parse(line), ...(at === 2 && { id: 'x' }) })));
    const forged = { chain: chainOf(rewritten) };
    expect(said(await check(rewritten, forged))).toMatch(/whole.*Only a checkpoint/);
    expect(await found(rewritten, { ...forged, checkpoint: checkpointAt(6) })).toEqual(['checkpoint 6']);
    expect(said(await check(rewritten, { ...forged, checkpoint: checkpointAt(2) }))).toMatch(/but not the 5 after it/);
    const cut = lines.slice(0, 5);
    expect(await found(cut, { chain: chainOf(cut), checkpoint: checkpointAt(7) })).toEqual(['checkpoint 7']);
    expect(await found(cut, { checkpoint: checkpointAt(7) })).toEqual(['missing 6 7']);
    expect(passes(await check(lines, { checkpoint: checkpointAt(7) }))).toBe(true);
  });

  test('a checkpoint from before the start is no finding, and does not pass', async () => {
    const result = await check(lines.slice(3), { chain: chainOf(lines.slice(3)), checkpoint: checkpointAt(2) });
    expect(said(result)).toMatch(/whole.*too old/);
    expect(passes(result)).toBe(false);
  });
});

describe('policies and certificates', () => {
  test.each([
    [new Map(), /decided #1 and 6 other records is absent/],
    [new Map([[hashOf(POLICY), `${POLICY} `]]), /does not match its hash/],
  ])('a bad policy is one finding', async (policies, text) => {
    expect((await check(lines, { policies })).findings).toMatchObject([
      { kind: 'policy', seq: 1, text: expect.stringMatching(text) },
    ]);
  });

  test('a policy that gained CRLF and a byte-order mark is still the text that was hashed', async () => {
    const policies = new Map([[hashOf(POLICY), `\uFEFF${POLICY.replaceAll('\n', '\r\n')}`]]);
    expect((await check(lines, { policies })).verdict).toBe('whole');
  });

  test('each claim of a proof goes to the certificate check', async () => {
    const deciding = (seq, more) => ({ ...draft(seq), decision: { ...draft(seq).decision, by: 'proof', ...more } });
    const written = chainLines([
      deciding(1, { proofs: ['good'] }),
      deciding(2, { proofs: ['bad'] }),
      deciding(3),
      draft(4),
    ]);
    const result = await check(written, { chain: chainOf(written) });
    expect(brief(result)).toEqual(['certificate 2', 'certificate 3']);
    expect(result).toMatchObject({ proved: 3, findings: [{ text: expect.stringMatching(/step 0 is no fact/) }, {}] });
  });
});

test('a newer format is said plainly', async () => {
  const newer = lines.map((line, at) => (at < 4 ? line : rehash(line, { v: 2, hash: 'other' })));
  const result = await check(newer);
  expect(headline(result)).toMatch(/newer format.*Update okay-guard/);
  expect(brief(result)).toEqual(['unreadable 5 7']);
});

test('indented JSON is one finding, with the remedy', async () => {
  const { findings } = await check(textOf(lines.map((line) => JSON.stringify(JSON.parse(line), null, 2))));
  expect(findings).toMatchObject([{ seq: 1, last: 7, text: expect.stringMatching(/jq -c/) }]);
});

test('a line past the limit, or nested past any stack, is one finding, and the rest is read', async () => {
  const { findings } = await check(lines.with(2, 'x'.repeat(LINE_LIMIT * 1.5)));
  expect(findings).toMatchObject([{ seq: 3, line: 3, text: expect.stringMatching(/16 MB/) }]);
  const deep = lines[2].replace('"n":3', `"n":${'['.repeat(1e5)}${']'.repeat(1e5)}`);
  expect(brief(await check(lines.with(2, deep)))).toEqual(['changed 3']);
});

test('a result holds the first findings and counts them all', async () => {
  const many = smallLines(2500);
  const edited = many.map((line) => line.replace('Zoë', 'Zoe'));
  const { result, everyFinding } = await conclude(edited, { chain: chainOf(many) });
  expect([result.total, result.findings.length]).toEqual([2500, MOST_FINDINGS]);
  expect([...everyFinding()].map(({ seq, line }) => [seq, line])).toEqual(many.map((_, at) => [at + 1, at + 1]));
});
