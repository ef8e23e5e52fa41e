// What follows a journal through retention, a restore and a new journal.
import { expect, test } from 'vitest';
import { setTimeBack } from '../src/core/guard/set-time-back';
import { StorageFull } from '../src/core/guard/store';
import { verifyJournal } from '../src/core/journal/verify-journal';
import { recordCheck, verifyOwn } from '../src/core/keeping/check';
import { restoreJournal, startNewJournal } from '../src/core/keeping/replace';
import { applyRetention, setRetention } from '../src/core/keeping/retention';
import { recordsBehind, signJournal } from '../src/core/keeping/sign';
import { newSigningKey } from '../src/core/signing/keys';
import { parseOrThrow } from '../src/core/syntax/parse';
import { readerOnThisThread } from '../src/journal/check/chain-check';
import { webDigest } from '../src/journal/check/web-digest';
import { headline } from '../src/journal/findings/sentences';
import { printChain, readChain } from '../src/storage/folder/chain-file';
import { datedJournal } from './dated-journal';
import { memoryGuard } from './memory-guard';
import { chunkOf, MemoryJournal } from './stores/memory-journal';

const key = await newSigningKey();
const reader = readerOnThisThread(webDigest);
/** As the guard in memory has it. */
const NOW = '2026-03-28T22:00:00.000Z';
const after = (days) => new Date(Date.parse(NOW) + days * 86_400_000).toISOString();
const BUDGET = 'block pay when count(* in 5d) >= 3\nallow *\n';

async function journalOf(ages, options?) {
  const days = ages.map((age) => after(-age).slice(0, 10));
  const { lines, chain, policyHash } = await datedJournal(days, { perDay: 1, ...options });
  const chunks = lines.map((line, at) => chunkOf(days[at], [{ line: line.trimEnd(), record: JSON.parse(line) }]));
  return { chunks, chain, policies: new Map([[policyHash, 'allow *\n']]), underWay: [] };
}

async function studioWith(journal, trust = {}) {
  const world = await memoryGuard('allow *\n', new MemoryJournal(key));
  await restoreJournal(world.store, reader, journal, { trust, ticket: journal.chain.head.seq, now: NOW });
  return world;
}

async function check(store, checkpoint?) {
  const snapshot = await store.snapshot();
  const verification = await verifyOwn(snapshot, { checkpoint }, reader);
  await recordCheck(store, snapshot, verification, { checkpoint, now: NOW });
  return verification.verdict;
}

const keep = (store, days) => setRetention(store, days, NOW).then(() => applyRetention(store, reader, NOW));
const numbers = ({ records }) => records.map(({ seq }) => seq);
const asked = ({ retention }) => retention.question?.cautions.map(({ kind }) => kind);
const lastEffect = ({ records }) => records.at(-1).decision.effect;

test('a rewrite that a checkpoint showed stays broken and unsigned after a restore', async () => {
  const { head } = (await journalOf([9, 1])).chain;
  for (const trust of [{ checkpoint: head }, { remembered: [head] }]) {
    const { store } = await studioWith(await journalOf([9, 1], { padding: 'forged' }), trust);
    expect(store.notes.damage.result.verdict).toBe('broken');
    expect(await check(store)).toBe('broken');
    expect((await signJournal(store, reader, { now: NOW })).signed.checkpoint).toBeUndefined();
  }
});

test('a restore grows the tree of a sound journal, and takes no leaf from a rewritten one', async () => {
  const journal = await journalOf([9, 5, 1]);
  const { store } = await studioWith(journal);
  expect(recordsBehind(await store.snapshot())).toBe(0);
  const { signed } = await signJournal(store, reader, { now: NOW });
  expect((await verifyJournal({ ...journal, signed }, { key: key.verifier }, reader)).passed).toBe(true);

  const forged = await studioWith(await journalOf([9, 5, 1], { padding: 'forged' }), {
    checkpoint: journal.chain.head,
  });
  expect(forged.store.notes.tree.tree.frontier.size).toBe(0);
});

test('retention asks before it takes the record that a checkpoint contradicts', async () => {
  const world = await studioWith(await journalOf([20, 15, 1]));
  await check(world.store, { seq: 1, hash: 'f'.repeat(64) });
  await keep(world.store, 7);
  expect([asked(world.store), numbers(world), await check(world.store)]).toEqual([['findings'], [1, 2, 3], 'broken']);
});

test.each([120, 30, 11])('a leap of %i days removes nothing unasked, however long it lasts', async (leap) => {
  const world = await studioWith(await journalOf([80, 1]));
  await keep(world.store, 90);
  await world.wait(leap * 86_400_000);
  await world.call('pay', {});
  for (const days of [leap, leap + 1, leap + 2]) await applyRetention(world.store, reader, after(days));
  expect([asked(world.store), numbers(world)]).toEqual([['clock'], [1, 2, 3]]);
  await applyRetention(world.store, reader, NOW);
  expect([asked(world.store), numbers(world)]).toEqual([undefined, [1, 2, 3]]);
});

test('a leap of four days asks too', async () => {
  const world = await studioWith(await journalOf([88, 1]));
  await keep(world.store, 90);
  await applyRetention(world.store, reader, after(4));
  expect([asked(world.store), numbers(world)]).toEqual([['clock'], [1, 2]]);
});

test('only a person sets the time back, and then a daily budget renews in a whole journal', async () => {
  const policy = 'block pay when count(pay in 1d) >= 2\nallow *\n';
  const world = await memoryGuard(policy, new MemoryJournal(key));
  const pay = async () => (await world.call('pay', {}), lastEffect(world));
  const days = (count) => world.wait(count * 86_400_000);
  await pay();
  await days(30);
  expect([await pay(), await pay()]).toEqual(['allow', 'allow']);
  await days(-30);
  expect(await pay()).toBe('block');
  const before = [...world.sealed];

  await setTimeBack(world.store, after(29), world.now(), 'stale');
  await Promise.all(['a', 'b'].map((id) => setTimeBack(world.store, after(30), world.now(), id)));
  expect(world.sealed.slice(0, -1)).toEqual(before);
  expect(world.records.at(-1)).toMatchObject({ time: NOW, action: { arguments: { from: after(30), to: NOW } } });
  // The call from before the leap still counts.
  expect([await pay(), await pay()]).toEqual(['allow', 'block']);
  await days(2);
  await world.reload();
  expect([await pay(), await pay(), await pay()]).toEqual(['allow', 'allow', 'block']);
  expect(world.records.at(-1).time).toBe(after(2));
  expect(await check(world.store)).toBe('whole');
});

test('a clock that moves a few days at a time removes days unasked', async () => {
  const world = await studioWith(await journalOf([80, 1]));
  await keep(world.store, 90);
  for (const days of [3, 6, 9, 12]) await applyRetention(world.store, reader, after(days));
  expect(numbers(world)).toEqual([2]);
});

test('a yes does not cover a policy that was saved since the question', async () => {
  const world = await studioWith(await journalOf([20]));
  await keep(world.store, 7);
  const { question } = world.store.retention;
  await world.store.putInForce(parseOrThrow('block * when count(* in 30d) > 5'));
  await applyRetention(world.store, reader, NOW, question);
  expect([asked(world.store), numbers(world)]).toEqual([['history', 'everything'], [1]]);
  await applyRetention(world.store, reader, NOW, world.store.retention.question);
  expect(numbers(world)).toEqual([]);
});

test('lines that are kept under too old a day are not removed', async () => {
  const world = await studioWith(await journalOf([1, 0]));
  const { snapshot } = MemoryJournal.prototype;
  world.store.snapshot = async () => {
    const real = await snapshot.call(world.store);
    return { ...real, chunks: real.chunks.with(0, { ...real.chunks[0], day: '2020-01-01' }) };
  };
  await expect(keep(world.store, 7)).rejects.toThrow(/holds #1/);
  expect(numbers(world)).toEqual([1, 2]);
});

test('the last removed day moves with the journal, so a budget that does not reach it goes on', async () => {
  const { store } = await studioWith(await journalOf([20, 1]));
  await keep(store, 7);
  const zip = await signJournal(store, reader, { now: NOW });
  const verified = await verifyJournal(zip, { key: key.verifier }, reader);
  expect(headline(verified.explanation)).toMatch(/#1 is gone, and the key signed that start/);
  const { chain } = readChain(printChain(zip.chain));
  for (const [moved, effect] of [
    [chain, 'allow'],
    [{ ...chain, removed: undefined }, 'block'],
  ]) {
    const world = await studioWith({ ...zip, chain: moved });
    await world.save(BUDGET);
    await world.call('pay', {});
    expect(lastEffect(world)).toBe(effect);
  }
});

test('a budget stops trusting a record once the check has found it changed', async () => {
  const world = await memoryGuard('block pay when sum(n of pay in 1d) + n > 100\nallow *\n', new MemoryJournal(key));
  await world.call('pay', { n: 90 });
  await world.call('pay', { n: 1 });
  const [first] = world.sealed;
  first.line = first.line.replace('"n":90', '"n":10');
  await world.reload();
  await world.call('look', {});
  expect(await check(world.store)).toBe('broken');
  await world.call('pay', { n: 50 });
  expect(lastEffect(world)).toBe('block');
});

test('a new journal goes by the clock and has no history, in a tab that never reloads', async () => {
  const world = await memoryGuard(BUDGET, new MemoryJournal(key));
  await world.wait(30 * 86_400_000);
  for (let calls = 0; calls < 3; calls++) await world.call('pay', {});
  await world.wait(-30 * 86_400_000);
  await startNewJournal(world.store, world.records.at(-1).hash, NOW);
  await world.call('pay', {});
  expect(world.records).toMatchObject([{ seq: 1, time: NOW, decision: { effect: 'allow' } }]);
});

test('a period is not restored as a journal', async () => {
  const journal = await journalOf([2, 1]);
  for (const period of [{ chain: { ...journal.chain, period: true } }, { signed: { 'period.tlog-proof': '' } }]) {
    await expect(studioWith({ ...journal, ...period })).rejects.toThrow(/one period of a longer journal/);
  }
});

test('a download is signed through its last record when nothing can be stored', async () => {
  const { store } = await studioWith(await journalOf([2, 1]));
  store.commit = () => Promise.reject(new StorageFull());
  const zip = await signJournal(store, reader, { now: NOW });
  expect((await verifyJournal(zip, { key: key.verifier }, reader)).passed).toBe(true);
});
