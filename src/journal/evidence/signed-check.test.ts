import { expect, test } from 'vitest';
import { digest, signedJournal, VERSIONS } from '../../../tests/signed-journal';
import { chainLines, chainOf, hashOf, POLICY, smallLines, textOf } from '../../../tests/small-journal';
import { verifyJournal } from '../../core/journal/verify-journal';
import { readCheckpoint, signCheckpoint } from '../../core/signing/signed-checkpoint';
import { readerOnThisThread } from '../check/chain-check';
import { headline, signatureSentence } from '../findings/sentences';
import { periodCompanions } from './period';

const lines = smallLines(9);
const records = lines.map((line) => JSON.parse(line));
const { signed, key: signing, receipt } = await signedJournal(lines);
const key = signing.verifier;
const rewritten = chainLines(records.with(2, { ...records[2], id: 'forged' }));

async function check(content, companions, given) {
  const journal = { chain: chainOf(content), policies: new Map([[hashOf(POLICY), POLICY]]), ...companions };
  const chunks = [{ blob: new Blob([textOf(content)]) }];
  const result = (await verifyJournal({ ...journal, chunks }, given ?? {}, readerOnThisThread(digest))).explanation;
  const said = [headline(result), ...result.findings.map(({ text }) => text), signatureSentence(result)].join(' ');
  return { passes: result.passed, state: result.signature?.state, said };
}
const outcome = (passes, state, said) => ({ passes, state, said: expect.stringMatching(said) });

test('only the key that the reader gave confirms a journal', async () => {
  expect(await check(lines, { signed }, { key })).toEqual(
    outcome(true, 'confirmed', /whole.*signed through #9 by the key/),
  );
  expect(await check(lines, { signed })).toEqual(outcome(true, 'unconfirmed', `unconfirmed key \\(${key.fingerprint}`));
  expect(await check(lines, {}, { key })).toEqual(outcome(false, 'unsigned', /^The journal is not confirmed/));
});

test('a rewrite is never confirmed, under a new key or the old checkpoint', async () => {
  const forged = (await signedJournal(rewritten)).signed;
  for (const keys of [forged.keys, signed.keys + forged.keys]) {
    expect(await check(rewritten, { signed: { ...forged, keys } }, { key })).toEqual(
      outcome(false, 'other-key', /^The journal is not confirmed.*not the key that you gave/),
    );
  }
  const renamed = forged.checkpoint.replace(/— \S+/, `— ${key.name}`);
  expect(await check(rewritten, { signed: { ...signed, checkpoint: renamed } }, { key })).toEqual(
    outcome(false, 'invalid', /broken/),
  );
  expect(await check(rewritten, { signed }, { key })).toEqual(
    outcome(false, 'not-held', /broken.*#9 is not the record that was signed/),
  );
});

test('a root that is not that of the records is found, though the head is', async () => {
  const { root } = readCheckpoint((await signedJournal(rewritten)).signed.checkpoint);
  const checkpoint = await signCheckpoint({ ...readCheckpoint(signed.checkpoint), root }, signing);
  for (const tree of [signed.tree, undefined]) {
    expect(await check(lines, { signed: { ...signed, checkpoint, tree } }, { key })).toEqual(
      outcome(false, 'not-held', /broken.*signed root is not that of these records/),
    );
  }
  const { kept, signed: pruned } = await signedJournal(lines, { key: signing, removed: 5 });
  const said = async (files) => (await check(kept, { signed: { ...pruned, ...files } }, { key })).said;
  expect(await said({})).toMatch(/whole.*signed through #9(?!.*root)/);
  for (const files of [{ checkpoint }, { tree: undefined }]) expect(await said(files)).toMatch(/root.*not confirmed/);
});

test('the first sentence says which records are gone and who vouches for that, and an unconfirmed root fails', async () => {
  const firstDayDeleted = await check(lines.slice(3), { signed }, { key });
  expect(firstDayDeleted).toEqual(
    outcome(
      false,
      'confirmed',
      /^The journal is not confirmed[^.]*#1 to #3 are gone, and the key did not sign that start\./,
    ),
  );
  for (const [start, removed, word] of [
    [1, 3, 'did not sign'],
    [4, 3, 'signed'],
    [4, 4, 'did not sign'],
  ]) {
    const made = await signedJournal(lines, { key: signing, removed, start });
    expect(await check(made.kept, { signed: made.signed }, { key })).toEqual(
      outcome(
        true,
        'confirmed',
        `^The journal is whole[^.]*#1 to #${removed} are gone, and the key ${word} that start`,
      ),
    );
  }
});

test('a period is called one even when it is unsigned and begins at the first record', async () => {
  const period = periodCompanions({}, records[0], records[3], undefined);
  expect((await check(lines.slice(0, 4), period)).said).toMatch(/^The period is whole/);
});

test('a period does not pass for a journal, and a later checkpoint does not call it broken', async () => {
  const made = await signedJournal(lines.slice(0, 6), { key: signing, period: { first: 3, last: 6 } });
  expect(await check(lines.slice(3, 6), { signed: made.signed }, { key })).toEqual(
    outcome(false, 'invalid', /a period's/),
  );
  const period = periodCompanions({ signed }, records[2], records[5], await made.receipt(6));
  expect(await check(lines.slice(2, 6), period, { key, checkpoint: records[8] })).toEqual(
    outcome(false, 'confirmed', /^The checkpoint is from after this period/),
  );
});

test('a cut end is found, and an added one is not confirmed', async () => {
  expect(await check(lines.slice(0, 8), { signed })).toEqual(outcome(false, 'not-held', /broken/));
  expect(await check(smallLines(11), { signed }, { key })).toEqual(
    outcome(false, 'confirmed', /not confirmed.*2 records after that are not signed/),
  );
  expect(await check(smallLines(11).slice(9), { signed }, { key })).toEqual(outcome(false, 'too-old', /confirms none/));
});

test('the history of policies is signed too', async () => {
  for (const versions of [VERSIONS.replace('Ana', 'Bo'), undefined]) {
    expect(await check(lines, { signed: { ...signed, versions } })).toEqual(
      outcome(false, 'invalid', /list of policy changes/),
    );
  }
  const windows = Object.fromEntries(
    Object.entries(signed).map(([name, text]) => [name, `\uFEFF${text.replaceAll('\n', '\r\n')}`]),
  );
  expect((await check(lines, { signed: windows }, { key })).passes).toBe(true);
});

test('a period is confirmed, and fails with any record left out, even if chain.json is made to match', async () => {
  const last = await (await signedJournal(lines, { key: signing, period: { first: 3, last: 6 } })).receipt(6);
  const period = periodCompanions({ signed }, records[2], records[5], last);
  const held = lines.slice(2, 6);
  expect(await check(held, period, { key })).toEqual(
    outcome(true, 'confirmed', /^The period is whole: 4 records, #3 to #6/),
  );
  for (const at of held.keys()) {
    for (const companions of [period, { signed: period.signed }, { ...period, chain: undefined }]) {
      expect(await check(held.toSpliced(at, 1), companions, { key })).toMatchObject({
        passes: false,
        said: expect.stringMatching(/broken/),
      });
    }
  }
  const plain = periodCompanions({ signed }, records[2], records[5], await receipt(6));
  expect((await check(held, plain, { key })).said).toMatch(/Where the period begins is not signed/);
  expect([(await check(held, plain, { key })).passes, (await check(held.slice(1), plain, { key })).passes]).toEqual([
    true,
    false,
  ]);
});

test('a checkpoint that was given before goes on finding a rewrite', async () => {
  const remembered = [records[1], records[4]];
  expect((await check(lines, {}, { remembered })).passes).toBe(true);
  expect((await check(rewritten, {}, { remembered })).said).toMatch(
    /broken.*#5 is not the record of a checkpoint that you gave before/,
  );
});
