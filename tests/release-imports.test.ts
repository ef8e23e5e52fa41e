// Release 0.1 made tests/fixtures/release-0.1/ in a browser. It imported transcripts/, which hold made-up secrets that it
// missed and texts that it masked by mistake. Each file in grown/ has one call more.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chainLines, chainOf, textOf } from './small-journal';
import { homeWith, journal, ROOT } from './command';
import { chat, fileOf, importingJournal } from './transcripts';

const HOME = join(ROOT, 'tests/fixtures/release-0.1');
const filesIn = (folder) =>
  readdirSync(join(HOME, folder)).map((name) => fileOf(readFileSync(join(HOME, folder, name)), name));
const records = () =>
  readFileSync(join(HOME, 'journal/2026-12-27.jsonl'), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test('its folder is whole', () => {
  expect(journal(HOME, '--verify')).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^The journal is whole: 45 records.*3 policy texts/s),
  });
});

test.each([23, 43, 45])('the calls that were decided by the policy of #%i replay unchanged', (seq) => {
  const { hash } = records()[seq - 1].policy;
  const policies = Object.fromEntries(
    readdirSync(join(HOME, 'journal/policies')).map((name) => [
      `policies/${name}`,
      readFileSync(join(HOME, 'journal/policies', name)),
    ]),
  );
  const lines = chainLines(records().slice(0, seq));
  const home = homeWith({ ...policies, 'all.jsonl': textOf(lines), 'chain.json': JSON.stringify(chainOf(lines)) });
  const { out, err } = journal(home, 'replay', '--policy', join(home, `journal/policies/${hash}.policy`));
  const listed = Array.from(out.matchAll(/^\s*#(\d+) /gm), ([, number]) => records()[number - 1].policy.hash);
  expect([err, out]).toEqual(['', expect.stringContaining(` of ${seq} calls would change`)]);
  expect(listed).not.toContain(hash);
  expect(listed.length > 0).toBe(seq > 23);
});

test('a file that it may have imported adds nothing unasked, though it is renamed or has grown', async () => {
  const files = [...filesIn('transcripts'), ...filesIn('grown')];
  const renamed = files.map((file, at) => new File([file], `${at}.json`));
  const report = await importingJournal(records()).add([...files, ...renamed]);
  expect(report.added).toBe(0);
  expect(report.files.map(({ mayBeOld }) => mayBeOld)).toEqual(Array(36).fill(true));
});

test('other files are imported beside it', async () => {
  const text = readFileSync(join(HOME, 'transcripts/claude-code.jsonl'), 'utf8');
  const later = text.replaceAll('2026-11-05', '2026-11-09').replaceAll('5d1f0c1e', 'another');
  const { files, added } = await importingJournal(records()).add([text, later, chat('Hi', ['get_order', { n: 1 }])]);
  expect([added, files.map(({ mayBeOld }) => mayBeOld)]).toEqual([5, [true, undefined, undefined]]);
});

test('once it is imported anyway, a file is known like any other', async () => {
  const studio = importingJournal(records());
  expect(await studio.add(filesIn('transcripts'), { evenIfOld: true })).toMatchObject({ added: 40 });
  expect(await studio.add(filesIn('transcripts'))).toMatchObject({ added: 0, found: 40 });
  expect(await studio.add(filesIn('grown'))).toMatchObject({ added: 9 });
});
