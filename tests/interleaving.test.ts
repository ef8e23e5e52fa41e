import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { journalTime } from '../src/core/guard/journal-time';
import { maskObserved, observe } from '../src/core/guard/observe';
import { changeOf } from '../src/core/guard/sequencer';
import { History } from '../src/core/policy/history';
import { newSigningKey } from '../src/core/signing/keys';
import { explainDecision } from '../src/policy/explain/explain';
import { importedCall, interleave } from './stores/interleaving';
import { MemoryJournal } from './stores/memory-journal';

const key = await newSigningKey();

// What Node does on other threads is done here or waited for, so that a seed always gives the same order.
crypto.subtle.digest = async (_, bytes) => new Uint8Array(createHash('sha256').update(bytes).digest()).buffer;
const elsewhere = new Set();
for (const [owner, name] of [
  [crypto.subtle, 'sign'],
  [crypto.subtle, 'verify'],
  [crypto.subtle, 'importKey'],
  [Blob.prototype, 'arrayBuffer'],
]) {
  const real = owner[name];
  owner[name] = function (...given) {
    const work = real.apply(this, given);
    elsewhere.add(work);
    return work.finally(() => elsewhere.delete(work));
  };
}

async function settled() {
  do {
    await Promise.all(elsewhere);
    await new Promise(setImmediate);
  } while (elsewhere.size > 0);
}

const placeOver = (store) => ({
  settled,
  journal: store,
  open: () => store,
  putInForce: (policy) => store.putInForce(policy),
  prepare: async (chunks) => chunks,
  /** As the studio's import does it: decided and sealed with no lock, then written. */
  async importCall(gate, time, acknowledge) {
    const [state, filed] = [await store.state(), await store.policy()];
    const past = { history: new History(filed.policy), seen: state.ticket, sealed: state.chain.head.seq };
    const draft = observe(await maskObserved(importedCall(time()), filed.policy), filed, past, explainDecision);
    const change = await changeOf(state, journalTime(state, Date.parse(time())), [draft]);
    await gate();
    await store.write({ ...change, basis: { state, policy: filed.hash } });
    acknowledge(state.generation, [change.sealed[0].record]);
  },
});

test('2,000 interleavings of two tabs, half of them with no lock, break no promise', async () => {
  const done = new Set();
  for (let seed = 0; seed < 2000; seed++) {
    const run = await interleave(placeOver(new MemoryJournal(key)), seed, { locks: seed % 2 === 0 });
    expect({ seed, broken: run.broken }).toEqual({ seed, broken: [] });
    for (const each of run.done) done.add(each);
  }
  expect([...done].sort().join(', ')).toBe(
    'agreed removal, allow, block, download, import, new journal, removal, restore, slow whole, stayed broken',
  );
}, 600_000);

class BlindWrites extends MemoryJournal {
  write = (change) => super.write({ ...change, basis: { state: this.contents.state } });
}

class OneGeneration extends MemoryJournal {
  state = async () => ({ ...this.contents.state, generation: 1 });
  write = (change) => {
    const { generation } = this.contents.state;
    change.state.generation = change.basis.state.generation = generation;
    return super.write(change);
  };
}

class NoSecondLook extends MemoryJournal {
  snapshot = async () => (this.first ??= this.stored()) && super.snapshot();
  commit = (generation, decide) => super.commit(generation, (now) => decide({ ...now, notes: this.first.notes }));
}

test.each([
  ['a write compares nothing', BlindWrites, /lost|no chain/],
  ['a tab never learns of another generation', OneGeneration, /wrong history/],
  ['a commit does not see newer findings', NoSecondLook, /findings were forgotten|evidence went|became whole/],
])(
  'they do where %s',
  async (_, Broken, promise) => {
    const broken = [];
    for (let seed = 0; seed < 500 && !promise.test(broken.join()); seed++) {
      broken.push(...(await interleave(placeOver(new Broken(key)), seed)).broken);
    }
    expect(broken.join()).toMatch(promise);
  },
  120_000,
);
