// Release 0.1 made tests/fixtures/release-0.1/ in a browser. It imported transcripts/, which hold made-up secrets that it
// missed and texts that it masked by mistake. Each file in grown/ has one call more.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { releasedCalls } from '../src/journal/import/frozen/release-ids';
import { chainLines, chainOf, textOf } from './small-journal';
import { homeWith, journal, ROOT } from './command';
import { fileOf, importingJournal } from './transcripts';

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

test('the frozen readers give the ids of its imported records', async () => {
  const ids = [];
  for (const file of filesIn('transcripts'))
    for await (const calls of releasedCalls(file)) ids.push(...calls.map(({ id }) => id));
  expect(ids).toEqual(records().flatMap(({ id, imported }) => (imported ? id : [])));
});

test('nothing is imported twice, and a grown file adds its new call to the same run, under a new kind of id', async () => {
  const studio = importingJournal(records());
  expect(await studio.add(filesIn('transcripts'))).toMatchObject({ added: 0, found: 40 });
  const { calls } = await studio.add(filesIn('grown'));
  expect(calls.map(({ action }) => action.operation)).toEqual(Array(9).fill('create_refund'));
  for (const { id, action, imported } of calls) {
    expect(action.run).toBe(records().find((record) => record.imported?.file === imported.file).action.run);
    expect(id).not.toMatch(/^[\da-f]{64}$/);
  }
  expect(await studio.add([...filesIn('transcripts'), ...filesIn('grown')])).toMatchObject({ added: 0, found: 49 });
});

test('a call that it dropped for looking like another is imported now', async () => {
  const text = readFileSync(join(HOME, 'transcripts/mcp.jsonl'), 'utf8').replace('Welcome, ana', 'Locked out');
  expect((await importingJournal(records()).add([text])).calls).toMatchObject([{ action: { operation: 'login' } }]);
});

test('the frozen code imports nothing from outside its folder', () => {
  const folder = join(ROOT, 'src/journal/import/frozen');
  const targets = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) =>
      Array.from(readFileSync(join(folder, name), 'utf8').matchAll(/ from '(.+)';/g), ([, path]) =>
        path.startsWith('.') ? join(folder, name, '..', path) : path,
      ),
    );
  expect(targets.length).toBeGreaterThan(20);
  expect(targets.filter((path) => !path.startsWith(folder))).toEqual([]);
});
