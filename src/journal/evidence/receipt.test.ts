import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { chunksOf, digest, signedJournal } from '../../../tests/signed-journal';
import { chainOf, rehash, smallLines, textOf } from '../../../tests/small-journal';
import { caughtUp } from '../../core/keeping/sign';
import { readerOnThisThread } from '../check/chain-check';
import { EMPTY_CHAIN } from '../../core/journal/chain';
import { parseCheckpoint } from '../checkpoint';
import { growTree, newTree, pruneTree } from '../../core/signing/journal-tree';
import { newSigningKey, readVerifierKey } from '../../core/signing/keys';
import { checkReceipt, LONGEST_RECEIPT, readReceipt, readReceiptFile } from '../../core/signing/receipt';
import { receiptFromFiles } from './receipt-from-files';
import { callFacts, receiptHeadline } from './receipt-words';
import { readCheckpoint } from '../../core/signing/signed-checkpoint';

const vectors = JSON.parse(gunzipSync(readFileSync(new URL('../../../tests/go/vectors.json.gz', import.meta.url))));
const lines = smallLines(1500);
const small = await signedJournal(lines.slice(0, 7));
const receipt = await small.receipt(3);

test('a receipt is genuine exactly when Go accepted it', async () => {
  expect(vectors.filter(({ go }) => go !== 'ok').map(({ changed }) => changed)).toEqual(
    expect.arrayContaining(['line', 'index', 'proof', 'root', 'signature']),
  );
  for (const { key, receipt, go } of vectors) {
    const { kind } = await checkReceipt(readReceipt(receipt), [await readVerifierKey(key)]);
    expect(kind).toBe(go === 'ok' ? 'genuine' : 'not-genuine');
  }
}, 60_000);

test('the receipts that are made today, from a tree or from files, are those that Go accepted', async () => {
  const unsigned = (text) => text.slice(0, text.lastIndexOf('\n— '));
  const accepted = vectors.filter(({ go, size }) => go === 'ok' && (size <= 33 || size === 1025));
  const journals = new Map();
  for (const { size, removed, seq, receipt } of accepted) {
    const name = `${size} ${removed}`;
    if (!journals.has(name)) journals.set(name, await signedJournal(lines.slice(0, size), { removed }));
    const { signed, kept, receipt: make } = journals.get(name);
    expect(unsigned(await make(seq))).toBe(unsigned(receipt));
    expect(unsigned(await receiptFromFiles(signed, [{ bytes: Buffer.from(textOf(kept)) }], seq))).toBe(
      unsigned(receipt),
    );
  }
}, 120_000);

test('a receipt reads only the chunks around its record', async () => {
  const reads = [];
  await (await signedJournal(lines)).receipt(10, reads);
  expect(reads).toEqual([1, 301]);
}, 60_000);

test('without the key, or with another, it is unconfirmed', async () => {
  const other = (await newSigningKey()).verifier;
  expect(receiptHeadline(await checkReceipt(readReceipt(receipt), []))).toMatch(
    /^The receipt is signed by an unconfirmed key/,
  );
  expect(receiptHeadline(await checkReceipt(readReceipt(receipt), [other]), other)).toMatch(
    /unconfirmed key.*not the key that you gave/,
  );
});

test('a key is read as it is pasted from an email, and a signed checkpoint as a plain one', async () => {
  const { text } = small.key.verifier;
  for (const pasted of [`“${text}”.`, `${text.slice(0, 70)}\r\n> ${text.slice(70)} `, `\u200b${text}`]) {
    expect((await readVerifierKey(pasted)).text).toBe(text);
  }
  const { checkpoint } = small.signed;
  expect(parseCheckpoint(checkpoint.replaceAll('\n', ' ')).checkpoint).toEqual(readCheckpoint(checkpoint).head);
});

test('files that gained CRLF or lost their tree give the same receipt', async () => {
  const signed = { checkpoint: small.signed.checkpoint.replaceAll('\n', '\r\n') };
  expect(await receiptFromFiles(signed, [{ bytes: Buffer.from(textOf(small.kept)) }], 3)).toBe(receipt);
});

test('what the agent asked for is told apart from what the approver made of it', () => {
  const person = { verdict: 'approved', arguments: { n: 1 } };
  expect(Object.fromEntries(callFacts({ ...JSON.parse(lines[2]), person }))).toMatchObject({
    With: 'n: 3, who: "Zoë 张"',
    'Changed to': 'n: 1',
  });
});

test.each(['\r\n', '\r', ' \t\n', '\u00a0\r\n  '])(
  'one whose lines were mailed ending in %j is the same',
  async (end) => {
    const mailed = Buffer.from(`\uFEFF${receipt.replace('\n\n', '\n\n\n').replaceAll('\n', end)}\r\n`);
    const check = await checkReceipt(await readReceiptFile(mailed.length, async () => mailed), [small.key.verifier]);
    expect(check.kind).toBe('genuine');
    expect(Object.fromEntries(callFacts(check.record))).toMatchObject({
      When: '2026-03-01 10:00:00 UTC',
      With: 'n: 3, who: "Zoë 张"',
    });
  },
);

test('what is cut short or too large gets a message', async () => {
  for (let length = 0; length < receipt.length - 1; length++) {
    const read = readReceipt(receipt.slice(0, length));
    if (!read.problem) expect((await checkReceipt(read, [small.key.verifier])).kind).toBe('not-genuine');
  }
  expect((await readReceiptFile(LONGEST_RECEIPT + 1, expect.unreachable)).problem).toMatch(/over 22 MB/);
  expect(readCheckpoint('x'.repeat(100_001)).problem).toMatch(/over 100 kB/);
  expect((await readVerifierKey(small.key.verifier.text.slice(0, -4))).problem).toMatch(/Copy all of its line/);
});

test.each([
  ['an edit', lines.slice(0, 9).with(4, lines[4].replace('Zoë', 'Zoe'))],
  ['a gap', lines.slice(0, 9).toSpliced(4, 1)],
  ['a swap', lines.slice(0, 9).with(4, lines[5]).with(5, lines[4])],
  ['a repeat', lines.slice(0, 9).toSpliced(4, 0, lines[1])],
  ['a wrong link', lines.slice(0, 9).with(4, rehash(lines[4], { prev: 'f'.repeat(64) }))],
])('the tree stops before %s', async (_, damaged) => {
  const hashes = lines.slice(0, 4).map((line) => JSON.parse(line).hash);
  for (let cut = 0; cut < damaged.length; cut++) {
    const chunks = [damaged.slice(0, cut), damaged.slice(cut)].map((part) => ({ blob: new Blob([textOf(part)]) }));
    const snapshot = { chunks, notes: {}, state: { chain: chainOf(lines.slice(0, 9)) } };
    const { tree } = (await caughtUp(snapshot, readerOnThisThread(digest))).stored;
    expect([tree.head.seq, tree.frontier.size]).toEqual([4, 4]);
    expect(tree).toEqual(await growTree(newTree(EMPTY_CHAIN.start), hashes));
  }
});

test('records that changed after they were signed get no receipt, and are not stood for', async () => {
  const sound = lines.slice(0, 7);
  const forged = sound.with(1, rehash(sound[1], { id: 'forged' }));
  await expect(receiptFromFiles(small.signed, [{ bytes: Buffer.from(textOf(forged)) }], 5)).rejects.toThrow(
    /no longer those/,
  );
  const tree = await growTree(
    newTree(EMPTY_CHAIN.start),
    sound.map((line) => JSON.parse(line).hash),
  );
  await expect(pruneTree(tree, chunksOf(forged), 4)).rejects.toThrow(/no longer those/);
});
