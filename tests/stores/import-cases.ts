// An import's batches among live calls, on a real IndexedDB. Its lines must be those that the core gives, call by call.
import { maskObserved, observe } from '../../src/core/guard/observe';
import { sealAfter } from '../../src/core/journal/seal';
import { History } from '../../src/core/policy/history';
import { explainDecision } from '../../src/policy/explain/explain';
import { sameSummary, summarize } from '../../src/journal/search/summary';
import { database } from '../../src/storage/indexeddb/database';
import { batchMasker, batchWriter } from '../../src/storage/indexeddb/import';
import { withJournalLock } from '../../src/storage/indexeddb/locks';
import { policyInForce } from '../../src/storage/indexeddb/policies';
import { readState } from '../../src/storage/indexeddb/state';
import { CALL, isChain, openTab, recordsOf } from './suite';

const POLICY = `block refund when sum(n of refund with same order in 1d) + n > 200
ask refund when answer(refund in this run).left < 3
allow *`;
const BATCH = 450;

const callOf = (at) => ({
  id: `call-${at}`,
  action: {
    ...{ service: 'shop', operation: 'refund', agent: 'größe', run: `r-${at % 7}` },
    time: new Date(Date.UTC(2026, 0, 1) + ((at * 37) % 100) * 60_000).toISOString(),
    arguments: { order: `o-${at % 40}`, n: at % 11, born: '1990-01-02' },
  },
  outcome: { status: 'ok', answer: { left: at % 5 } },
  imported: { format: 'openai-chat', file: 'calls.json' },
});

/** `meanwhile` runs after a batch has been sealed, and before its turn at the lock. */
async function importBatches(count, meanwhile) {
  const seen = { tries: 0, stored: 0 };
  const mask = batchMasker((await readState()).generation);
  const write = batchWriter(async (work) => {
    await meanwhile(++seen.tries);
    return withJournalLock(work);
  });
  const callsOf = (batch) => Array.from({ length: BATCH }, (_, at) => callOf(batch * BATCH + at));
  // As in an import, a batch is masked before the one ahead of it is written.
  for (let at = 0, next = await mask(callsOf(0)); at < count; at++) {
    const batch = next;
    next = await mask(callsOf(at + 1));
    seen.stored += ((await write(batch)) ?? (await write(await mask(callsOf(at))))).length;
  }
  return seen;
}

async function differences(contents) {
  const filed = await policyInForce();
  const history = new History(filed.policy);
  const wrong = [];
  let imported = 0;
  for (const [at, record] of recordsOf(contents).entries()) {
    if (!record.imported) continue;
    const masked = await maskObserved(callOf(imported++), filed.policy);
    const draft = observe(masked, filed, { history, seen: at, sealed: at }, explainDecision);
    const [{ line }] = await sealAfter({ seq: at, hash: record.prev }, [draft], record.time);
    if (line !== contents.lines[at]) wrong.push(record.seq);
  }
  const db = await database();
  for (const key of await db.getAllKeys('segments')) {
    const bytes = new Uint8Array(await (await db.get('segments', key)).blob.arrayBuffer());
    if (!sameSummary(await db.get('summaries', key), summarize(bytes))) wrong.push(`summary ${key}`);
  }
  return wrong;
}

const amongLiveCalls = (comesBefore) => async (place) => {
  await place.putInForce(POLICY);
  const { guard } = openTab(place);
  let live = 0;
  const { stored } = await importBatches(4, async (tries) => {
    if (comesBefore(tries)) await guard.call(CALL).then(() => live++);
  });
  const contents = await place.contents();
  const records = recordsOf(contents);
  return {
    stored,
    effects: [...new Set(records.map(({ decision }) => decision.effect))].sort(),
    liveKept: live > 2 && records.length === stored + live,
    folded: contents.derived[0].length > 0,
    isChain: isChain(records),
    wrong: await differences(contents),
  };
};
const SOUND = {
  stored: 4 * BATCH,
  effects: ['allow', 'ask', 'block'],
  liveKept: true,
  folded: true,
  isChain: true,
  wrong: [],
};

export const IMPORT_CASES = [
  {
    name: 'a batch that a live call overtakes is decided and sealed again behind it',
    run: amongLiveCalls((tries) => [2, 3, 5, 7].includes(tries)),
    expected: SOUND,
  },
  {
    name: 'live calls that never pause do not starve an import',
    run: amongLiveCalls((tries) => tries > 1),
    expected: SOUND,
  },
  {
    name: 'a policy that is saved before a batch is written masks it, and the batch behind it',
    async run(place) {
      await place.putInForce('allow *');
      await importBatches(3, (tries) => tries === 2 && place.putInForce('mask born\nallow *'));
      const born = recordsOf(await place.contents()).map(({ action }) => action.arguments.born);
      return [born.lastIndexOf('1990-01-02') + 1, born.length];
    },
    expected: [BATCH, 3 * BATCH],
  },
  {
    name: 'a batch can be posted to the writing thread, however deep its arguments were',
    async run(place) {
      await place.putInForce('allow *');
      const call = { ...callOf(0), problem: 'Too deep.' };
      call.action.arguments = JSON.parse(`${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`);
      const batch = await batchMasker((await readState()).generation)([call]);
      const [{ decision }] = await batchWriter()(structuredClone(batch));
      return [decision.effect, decision.error];
    },
    expected: ['block', 'Too deep.'],
  },
];
