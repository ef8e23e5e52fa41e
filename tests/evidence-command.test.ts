import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newSigningKey } from '../src/core/signing/keys';
import { homeWith, journal, run, scratch } from './command';
import { datedJournal, daysAgo } from './dated-journal';
import { signedJournal } from './signed-journal';

const dated = await datedJournal([30, 20, 10, 1].map(daysAgo), { perDay: 3 });
const lines = dated.lines.map((line) => line.trimEnd());
const { key, signed, receipt } = await signedJournal(lines);
const [ours, other] = [key.verifier.text, (await newSigningKey()).verifier.text];
const ended = (code, out) => ({ code, out: expect.stringMatching(out) });

test('--key exits 0 only for the key that signed, and the tree goes on after --keep', async () => {
  const home = homeWith({ ...dated.files, ...signed });
  expect(journal(home, '--verify', '--key', other)).toMatchObject(ended(1, /not the key that you gave/));
  expect(journal(home, '--verify', '--key', 'nonsense')).toMatchObject({
    code: 2,
    err: expect.stringMatching(/not a verifier key/),
  });
  expect(journal(home, '--keep', '5').code).toBe(0);
  expect(readFileSync(join(home, 'journal/tree'), 'utf8')).toBe(
    (await signedJournal(lines, { removed: 9 })).signed.tree,
  );
  expect(journal(home, '--verify', '--key', ours)).toMatchObject(ended(0, /whole.*signed through #12 by the key/s));
}, 60_000);

test('receipt exits 0 only if the key signed it', async () => {
  const file = join(scratch(), 'r.tlog-proof');
  const text = await receipt(5);
  writeFileSync(file, text);
  expect(run(['receipt', file, '--key', ours])).toMatchObject(ended(0, /^The receipt is genuine.*get_order/s));
  expect(run(['receipt', file])).toMatchObject(ended(1, /^The receipt is signed by an unconfirmed key/));
  writeFileSync(file, text.replace('index 4', 'index 5'));
  expect(run(['receipt', file, '--key', ours])).toMatchObject(ended(1, /^The receipt is not genuine[^\n]*\n$/));
}, 60_000);
