// Runs the stores' suite in a page, on its real IndexedDB.
import { parseOrThrow } from '../../src/core/syntax/parse';
import { database } from '../../src/storage/indexeddb/database';
import { putInForce } from '../../src/storage/indexeddb/policies';
import { IndexedDbStore } from '../../src/storage/indexeddb/store';
import { derive } from '../../src/journal/search/derive';
import { batchMasker, batchWriter } from '../../src/storage/indexeddb/import';
import { readState } from '../../src/storage/indexeddb/state';
import { withJournalLock } from '../../src/storage/indexeddb/locks';
import { journalStore } from '../../src/storage/indexeddb/journal-store';
import { importedCall, interleave } from './interleaving';
import { IMPORT_CASES } from './import-cases';
import { CASES as OF_EVERY_STORE } from './suite';

const CASES = [...OF_EVERY_STORE, ...IMPORT_CASES];

let stepsLeft = Infinity;

// A step fails as a full disk makes it fail: late, after the transaction's earlier requests have succeeded.
for (const method of ['add', 'put', 'delete', 'clear']) {
  const real = IDBObjectStore.prototype[method];
  IDBObjectStore.prototype[method] = function (...given) {
    const request = real.apply(this, given);
    if (--stepsLeft === 0) request.addEventListener('success', () => this.transaction.abort());
    return request;
  };
}

const place = {
  open: () => new IndexedDbStore((id) => id),
  putInForce: (text) => putInForce(parseOrThrow(text)),
  failAt: (step) => (stepsLeft = step),
  async contents() {
    const db = await database();
    const segments = await Promise.all((await db.getAll('segments')).map(({ blob }) => blob.text()));
    return {
      state: await db.get('state', 'journal'),
      derived: [await db.getAllKeys('catalog'), await db.getAllKeys('summaries')],
      lines: [
        ...segments.flatMap((text) => text.trimEnd().split('\n')),
        ...(await db.getAll('tail')).map(({ line }) => line),
      ],
      pending: await db.getAllKeys('pending'),
      ended: await db.getAllKeys('ended'),
      webhooks: (await db.getAll('outbox')).map(({ webhook }) => webhook),
    };
  },
};

window.interleave = async (seed, locks) => {
  const db = await database();
  await Promise.all([...db.objectStoreNames].map((name) => db.clear(name)));
  const interleaved = {
    ...place,
    putInForce,
    journal: journalStore,
    settled: () => new Promise((resolve) => setTimeout(resolve)),
    prepare: (chunks) =>
      Promise.all(
        chunks.map(async (chunk) => ({ ...chunk, ...derive(new Uint8Array(await chunk.blob.arrayBuffer())) })),
      ),
    async importCall(gate, time, acknowledge) {
      const { generation } = await readState();
      const [mask, calls] = [batchMasker(generation), [importedCall(time())]];
      const write = batchWriter((work) => gate().then(() => withJournalLock(work)));
      let records;
      while (!records) records = await write(await mask(calls));
      acknowledge(generation, records);
    },
  };
  return interleave(interleaved, seed, { locks });
};

window.runCase = (name) => CASES.find((each) => each.name === name).run(place);
window.suite = CASES.map(({ name, expected }) => ({ name, expected }));
