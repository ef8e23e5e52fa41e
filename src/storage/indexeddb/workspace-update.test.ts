import { describe, expect, test } from 'vitest';
import { datedJournal } from '../../../tests/dated-journal';
import { signedJournal } from '../../../tests/signed-journal';
import { newSigningKey } from '../../core/signing/keys';
import { readSignature } from '../../core/signing/read-signature';
import { receiptFromFiles } from '../../journal/evidence/receipt-from-files';
import { ForeignFolder, JournalFolder } from './workspace-files';
import { updateFolder } from './workspace-update';

const DAYS = ['2026-12-01', '2026-12-02', '2026-12-03'];
const journal = await datedJournal(DAYS);
const records = journal.lines.map((line) => JSON.parse(line));
const startAt = (seq) => ({ seq, prev: records[seq - 1]?.prev ?? journal.chain.head.hash });
const headAt = (seq) => ({ seq, hash: records[seq - 1].hash });

/** The studio's journal when it holds the records from `first` to `last`, a span for each. */
const studio = (first, last) => ({
  chain: { v: 1, start: startAt(first), head: headAt(last) },
  chunks: records.slice(first - 1, last).map(({ seq, time }) => ({
    day: time.slice(0, 10),
    first: seq,
    last: seq,
    blob: new Blob([journal.lines[seq - 1]]),
  })),
  policies: new Map([[journal.policyHash, 'allow *\n']]),
});

/** A directory handle over `files`, by path. `step` runs before each change, and may throw to cut the work short. */
function handleOver(files, step, prefix = '') {
  const fileAt = (path) => ({
    kind: 'file',
    getFile: async () => new Blob([files[path]]),
    createWritable: async ({ keepExistingData }) => {
      let text = keepExistingData ? files[path] : '';
      return {
        write: async ({ position, data }) => (text = Buffer.from(text).subarray(0, position) + (await data.text())),
        close: async () => (step(), (files[path] = text)),
      };
    },
  });
  return {
    entries: () => Object.keys(files).map((path) => [path, fileAt(path)]),
    getDirectoryHandle: async (name) => handleOver(files, step, `${name}/`),
    removeEntry: async (name) => (step(), delete files[name]),
    async getFileHandle(name, { create = false } = {}) {
      if (!(prefix + name in files)) {
        if (!create) throw new DOMException('', 'NotFoundError');
        step();
        files[prefix + name] = '';
      }
      return fileAt(prefix + name);
    },
  };
}

async function update(files, original, memory = { since: 1 }, step = () => undefined) {
  await updateFolder(new JournalFolder(handleOver(files, step)), original, memory, () => undefined);
  return files;
}

const without = (files, ...days) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !days.includes(path.slice(0, 10))));
const startingAt = (seq, files) => ({
  ...files,
  'chain.json': `${JSON.stringify({ ...JSON.parse(files['chain.json']), start: startAt(seq) })}\n`,
});

/** Every record from the start to the head is there, in order, with its policy. */
function expectWhole(files) {
  const days = Object.keys(files).filter((path) => path.endsWith('.jsonl'));
  const text = days
    .sort()
    .map((path) => files[path])
    .join('');
  if (text === '' && !files['chain.json']) return;
  const { start, head } = JSON.parse(files['chain.json']);
  expect(text).toContain(journal.lines.slice(start.seq - 1, head.seq).join(''));
  expect(journal.lines.join('')).toContain(text);
  if (text !== '') expect(files[`policies/${journal.policyHash}.policy`]).toBe('allow *\n');
}

test('from any earlier state, the folder becomes the journal', async () => {
  for (let last = 1; last <= 6; last++) {
    expect(await update(await update({}, studio(1, last)), studio(1, 6))).toEqual(journal.files);
  }
});

describe.each([
  ['a first write', async () => ({}), studio(1, 6), journal.files],
  ['catching up', () => update({}, studio(1, 3)), studio(1, 6), journal.files],
  ['retention', () => update({}, studio(1, 5)), studio(5, 6), startingAt(5, without(journal.files, DAYS[0], DAYS[1]))],
])('%s', (_, before, original, after) => {
  test('cut short at any step leaves a whole folder, which the next write finishes', async () => {
    let steps = 0;
    await update(await before(), original, undefined, () => steps++);
    expect(steps).toBeGreaterThan(3);
    for (let failing = 0; failing < steps; failing++) {
      const files = await before();
      let step = 0;
      const cut = update(files, original, undefined, () => {
        if (step++ === failing) throw new Error('cut short');
      });
      await expect(cut).rejects.toThrow('cut short');
      expectWhole(files);
      expect(await update(files, original)).toEqual(after);
    }
  });
});

test('a signed folder that is cut short at any step of retention still gives a receipt under its checkpoint', async () => {
  const key = await newSigningKey();
  const signing = async (first, last) => {
    const lines = journal.lines.slice(0, last).map((line) => line.trimEnd());
    const { signed, tree } = await signedJournal(lines, { key, removed: first - 1 });
    return { ...studio(first, last), signed, tree };
  };
  const [before, after] = [await update({}, await signing(1, 5)), await signing(5, 6)];
  for (let failing = 0, done = false; !done; failing++) {
    const files = { ...before };
    let step = 0;
    const cut = () => step++ === failing && expect.unreachable();
    done = await update(files, after, undefined, cut).then(Boolean, () => false);
    expectWhole(files);
    expect((await readSignature(files, key.verifier)).signature.state).toBe('confirmed');
    const chunks = DAYS.map((day) => ({ bytes: Buffer.from(files[`${day}.jsonl`] ?? '') }));
    expect(await receiptFromFiles(files, chunks, 5)).toMatch(/^index 4$/m);
    expect(await update(files, after)).toMatchObject(after.signed);
  }
});

test('a day that retention removed there is not brought back, but one deleted by hand is', async () => {
  const pruned = startingAt(3, without(await update({}, studio(1, 5)), DAYS[0], DAYS[1]));
  expect(await update(pruned, studio(1, 6))).toEqual(startingAt(3, without(journal.files, DAYS[0])));
});

test('days that the studio lacked when the folder was chosen stay in it', async () => {
  expect(await update(await update({}, studio(1, 4)), studio(3, 6), { since: 3 })).toEqual(journal.files);
});

test('a folder that fell behind all that the studio keeps goes on from its start', async () => {
  const files = await update(await update({}, studio(1, 1)), studio(5, 6), { since: 1, written: headAt(1) });
  expect(files).toEqual(startingAt(5, without(journal.files, DAYS[0], DAYS[1])));
});

test('a day file that was cut at any byte is completed', async () => {
  for (const name of [`${DAYS[0]}.jsonl`, `${DAYS[2]}.jsonl`]) {
    const text = journal.files[name];
    for (const length of [0, 1, 200, text.indexOf('\n'), text.indexOf('\n') + 1, text.length - 9, text.length - 1]) {
      expect(await update({ ...journal.files, [name]: text.slice(0, length) }, studio(1, 6))).toEqual(journal.files);
    }
  }
});

test.each([
  [`${DAYS[0]}.jsonl`, journal.files[`${DAYS[0]}.jsonl`].replace('o-1', 'o-2')],
  [`${DAYS[2]}.jsonl`, `${journal.files[`${DAYS[2]}.jsonl`]}{"act`],
  [`policies/${journal.policyHash}.policy`, 'allo'],
])('%s is written again when it was changed, and what was there is kept', async (name, damaged) => {
  const files = { ...journal.files, [name]: damaged, [`${name}.damaged`]: 'earlier' };
  const folder = new JournalFolder(handleOver(files, () => undefined));
  await updateFolder(folder, studio(1, 6), { since: 1 }, () => undefined);
  expect(files).toEqual({ ...journal.files, [`${name}.damaged`]: 'earlier', [`${name}.damaged-2`]: damaged });
  expect(folder.mended).toMatchObject([{ keptAs: expect.stringMatching(/damaged-2$/) }]);
});

test('a sound day file is not replaced by the studio’s damaged copy', async () => {
  const damaged = studio(1, 6);
  damaged.chunks[0].blob = new Blob([journal.lines[0].replace('o-1', 'o-2')]);
  const files = { ...journal.files };
  await expect(update(files, damaged)).rejects.toThrow(/copy of that day, which is damaged/);
  expect(files).toEqual(journal.files);
});

const other = (await datedJournal(DAYS, { run: 'other' })).files;

test.each([
  ['another journal', other, studio(1, 6), /different journal/],
  ['another journal’s lines', { [`${DAYS[0]}.jsonl`]: other[`${DAYS[0]}.jsonl`] }, studio(1, 6), /different journal/],
  ['another journal’s chain.json', without(other, ...DAYS), studio(1, 6), /different journal/],
  ['more of this journal', journal.files, studio(1, 4), /goes on to #6/],
  ['an end that cannot be compared', await update({}, studio(1, 2)), studio(5, 6), /ends at #2/],
  ['other lines', { [`${DAYS[0]}.jsonl`]: '{}\n' }, studio(1, 6), /no record/],
  ['a later format', { 'chain.json': '{"v":2}' }, studio(1, 6), /format 2/],
])('a folder with %s is left as it is', async (_, found, original, cause) => {
  const files = { ...found };
  const refusal = await update(files, original, { since: original.chain.start.seq }).catch((error) => error);
  expect(refusal).toBeInstanceOf(ForeignFolder);
  expect(refusal.message).toMatch(cause);
  expect(files).toEqual(found);
});
