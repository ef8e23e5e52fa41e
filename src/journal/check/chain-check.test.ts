import canonicalize from 'canonicalize';
import { describe, expect, test } from 'vitest';
import { brief, chain, check, checkpointAt, conclude, found, lines, said } from '../../../tests/small-check';
import { chainLines, chainOf, draft, hashOf, POLICY, rehash, smallLines, textOf } from '../../../tests/small-journal';
import { EMPTY_CHAIN } from '../../core/journal/chain';
import { LINE_LIMIT } from '../../core/journal/lines';
import { MOST_FINDINGS } from '../findings/blame';
import { changesSince, headline } from '../findings/sentences';
import { webDigest } from './web-digest';

test("the browser's digests are SHA-256", async () => {
  const bodies = ['', ...lines];
  expect(await webDigest(bodies)).toEqual(bodies.map(hashOf));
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
    expect(said(result)).toMatch(
      /#4 to #7.*2 records from before the start.*as far as record 5; the 2 records after that/,
    );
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
    expect(result.passed).toBe(false);
  });

  test('gaps are an extract only in a file that is named as filtered', async () => {
    const some = [lines[0], lines[2], lines[5]];
    const filtered = { chain: undefined, file: 'okay-guard-matches-2026-03-01 (1).jsonl' };
    expect(said(await check(some, filtered))).toMatch(/^An extract of 3 records, #1 to #6, with 2 gaps.*file's name/);
    expect(brief(await check(some.with(1, some[1].replace('Zoë', 'Zoe')), filtered))).toEqual(['changed 3']);
    expect(brief(await check(some, { file: filtered.file }))).toEqual(['missing 2', 'missing 4 5', 'missing 7']);
    const otherName = { chain: undefined, file: 'football-matches.jsonl' };
    expect(said(await check(some, otherName))).toMatch(/broken.*A filtered download has such gaps/);
  });

  test('a record forged before the start is not vouched for, even with a checkpoint', async () => {
    const forged = [rehash(lines[0], { id: 'forged' }), ...lines.slice(2)];
    const result = said(await check(forged, { chain: chainOf(lines.slice(2)), checkpoint: checkpointAt(7) }));
    expect(result).toMatch(/^The journal is whole: 5 records, #3 to #7.*not vouch for it.*every record back to #3/);
  });

  test('a break says that it can hide a rewrite before it', async () => {
    const hidden = await check(lines.with(2, rehash(lines[2], { id: 'forged' })).toSpliced(3, 1));
    expect([brief(hidden), said(hidden)]).toEqual([['missing 4'], expect.stringMatching(/can hide a rewrite/)]);
    expect(said(await check(lines, { policies: new Map() }))).not.toMatch(/can hide/);
  });

  test('a result says what the journal has gained and lost since', async () => {
    const result = await check(lines.slice(0, 4), { chain: chainOf(lines.slice(0, 4)) });
    expect(changesSince(result, chainOf(lines.slice(0, 4)))).toBeUndefined();
    expect(changesSince(result, chainOf(lines.slice(1)))).toMatch(/3 calls were recorded and retention removed 1 /);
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
    expect((await check(lines, { checkpoint: checkpointAt(7) })).passed).toBe(true);
  });

  test('a checkpoint from before the start is no finding, and does not pass', async () => {
    const result = await check(lines.slice(3), { chain: chainOf(lines.slice(3)), checkpoint: checkpointAt(2) });
    expect(said(result)).toMatch(/^The checkpoint is too old to check, and confirms nothing/);
    expect(result.passed).toBe(false);
  });

  test('the last removed record’s checkpoint is compared with the start', async () => {
    const kept = { chain: chainOf(lines.slice(3)) };
    const result = await check(lines.slice(3), { ...kept, checkpoint: checkpointAt(3) });
    expect([result.passed, said(result)]).toEqual([true, expect.stringMatching(/checkpoint matches the start/)]);
    expect(await found(lines.slice(3), { ...kept, checkpoint: { ...checkpointAt(2), seq: 3 } })).toEqual([
      'checkpoint 3',
    ]);
  });

  test('a copy that ends before the checkpoint may just be older', async () => {
    const older = lines.slice(0, 5);
    const { findings } = await check(older, { chain: chainOf(older), checkpoint: checkpointAt(7) });
    expect(findings).toMatchObject([{ text: expect.stringMatching(/may just be an older copy/) }]);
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
    const written = chainLines([draft(1), deciding(2, { proofs: ['bad'] }), deciding(3), draft(4)]);
    const result = await check(written, { chain: chainOf(written) });
    expect(brief(result)).toEqual(['certificate 2', 'certificate 3']);
    expect(result).toMatchObject({ proved: 2, findings: [{ text: expect.stringMatching(/it is not an object/) }, {}] });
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
