// The check, run on the small journal in memory.
import { expect } from 'vitest';
import { ChainCheck, readingOf } from '../src/journal/check/chain-check';
import { checkChunk } from '../src/journal/check/check-chunk';
import { verify } from '../src/core/journal/verify';
import { verifyJournal } from '../src/core/journal/verify-journal';
import { coverage, headline } from '../src/journal/findings/sentences';
import { splitChunks } from '../src/storage/folder/chunks';
import { chainOf, hashOf, POLICY, smallLines, textOf } from './small-journal';

export const N = 7;
export const lines = smallLines(N);
export const chain = chainOf(lines);
export const checkpointAt = (seq) => ({ seq, hash: JSON.parse(lines[seq - 1]).hash });

/** Each without its LF. */
export const splitLines = (bytes) =>
  Buffer.from(bytes)
    .toString('latin1')
    .split('\n')
    .map((line) => Buffer.from(line, 'latin1'));

const digest = async (bodies) => bodies.map(hashOf);

/**
 * `content` is lines, or a file's text or bytes. With `apart`, each line is checked as a chunk of its own.
 * Unless `unchallenged`, it fails where the plain `verify`, the fast check and the findings disagree.
 */
export async function conclude(
  content,
  { apart = false, file = 'day.jsonl', unchallenged, checkpoint, ...given } = {},
) {
  const companions = { chain, policies: new Map([[hashOf(POLICY), POLICY]]), ...given };
  const whole = Buffer.from(Array.isArray(content) ? textOf(content) : content);
  const chunks = apart
    ? content.map((line, index) => ({ bytes: Buffer.from(`${line}\n`), line: index + 1 }))
    : splitChunks([whole]);
  let evidence, everyFinding;
  const reader = {
    async check(_, asked) {
      const check = new ChainCheck((evidence = asked));
      for await (const { bytes, line } of chunks)
        check.add(await checkChunk(bytes, evidence, digest), { file, line, day: 'd' });
      const ofLines = check.conclude();
      ({ everyFinding } = ofLines);
      return readingOf(ofLines);
    },
  };
  const { explanation } = await verifyJournal({ ...companions, chunks: [{ file }] }, { checkpoint }, reader);
  const conclusion = { result: explanation, everyFinding };
  if (unchallenged) return conclusion;
  const { verdict, total, findings } = conclusion.result;
  const plain = await verify(splitLines(whole), evidence);
  expect(verdict === 'newer' ? 'broken' : verdict).toBe(plain);
  expect(total > 0).toBe(plain === 'broken');
  expect(findings[0]?.text ?? '').not.toMatch(/no one of them can be blamed/);
  return conclusion;
}
export const check = async (content, given) => (await conclude(content, given)).result;
export const brief = ({ findings }) =>
  findings.map(({ kind, seq, last }) => [kind, seq, last].filter(Boolean).join(' '));
export const said = (result) => [headline(result), ...coverage(result)].join(' ');

/** The same findings, whether the lines are one chunk or many. */
export async function found(damaged, given) {
  const result = await check(damaged, given);
  expect(await check(damaged, { ...given, apart: true })).toEqual(result);
  return brief(result);
}
