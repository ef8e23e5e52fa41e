// Digests of masked values: of a run's secrets, and of what an imported record hides. A short value can be guessed from
// its digest, so they are encrypted with a key that cannot leave this browser, and are in no journal or download.
import { BATCH_CALLS, type Digests } from '../../core/call/observed-call';
import type { JournalRecord } from '../../core/journal/record';
import type { Fingerprint } from '../../core/mask/fingerprints';
import type { FingerprintStore } from '../../core/mask/run-secrets';
import { digest } from '../../journal/import/once/digest';
import { database, type Encrypted, writeDurably } from './database';
import { readOrMakeSetting } from './settings';

const AES = { name: 'AES-GCM', length: 256 };
/** The secrets of this many runs are kept, those that showed one last. */
const MOST_RUNS = 5000;

let key: CryptoKey | undefined;

async function ownKey(): Promise<CryptoKey> {
  while (!key)
    key = await readOrMakeSetting('digest-key', () => crypto.subtle.generateKey(AES, false, ['encrypt', 'decrypt']));
  return key;
}

async function encrypt(value: unknown): Promise<Encrypted> {
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const text = new TextEncoder().encode(JSON.stringify(value));
  return { iv, bytes: await crypto.subtle.encrypt({ ...AES, iv }, await ownKey(), text) };
}

async function decrypt<T>({ iv, bytes }: Encrypted): Promise<T> {
  return JSON.parse(new TextDecoder().decode(await crypto.subtle.decrypt({ ...AES, iv }, await ownKey(), bytes))) as T;
}

async function loadFingerprints(run: string): Promise<Fingerprint[]> {
  const row = await (await database()).get('secrets', digest(run));
  return row ? decrypt(row) : [];
}

async function saveFingerprints(byRun: [string, Fingerprint[]][]): Promise<void> {
  const time = Date.now();
  const rows = await Promise.all(
    byRun.map(async ([run, all]) => ({ ...(await encrypt(all)), run: digest(run), time })),
  );
  await writeDurably(['secrets'], async (tx) => {
    const store = tx.objectStore('secrets');
    await Promise.all(rows.map((row) => store.put(row)));
    const extra = (await store.count()) - MOST_RUNS;
    if (extra > 0)
      await Promise.all((await store.index('time').getAllKeys(null, extra)).map((run) => store.delete(run)));
  });
}

export const liveFingerprints: FingerprintStore = {
  load: loadFingerprints,
  save: (run, fingerprints) => saveFingerprints([[run, fingerprints]]),
};

/** An import meets very many runs, so it asks only for those that are stored, and writes once a batch. */
export class ImportFingerprints implements FingerprintStore {
  private storedRuns?: Set<number>;
  private readonly unwritten = new Map<string, Fingerprint[]>();

  async load(run: string): Promise<Fingerprint[]> {
    this.storedRuns ??= new Set(await (await database()).getAllKeys('secrets'));
    return this.unwritten.get(run) ?? (this.storedRuns.has(digest(run)) ? loadFingerprints(run) : []);
  }

  save(run: string, fingerprints: Fingerprint[]): Promise<void> {
    this.unwritten.set(run, fingerprints);
    return Promise.resolve();
  }

  async write(): Promise<void> {
    if (this.unwritten.size === 0) return;
    await saveFingerprints([...this.unwritten]);
    for (const run of this.unwritten.keys()) this.storedRuns?.add(digest(run));
    this.unwritten.clear();
  }
}

const hidesSomething = ({ imported, masked, cut }: JournalRecord) => Boolean(imported && (masked ?? cut));

/**
 * Keeps the digests of one batch's calls. Do it before the batch is written: each is bound to its record's hash, so
 * those of a batch that was never written match nothing.
 */
export async function keepDigests(records: JournalRecord[], digests: (Digests | undefined)[]): Promise<void> {
  const entries = records.flatMap((record, at) => (hidesSomething(record) ? [[record.hash, digests[at]]] : []));
  const last = records.findLast(hidesSomething);
  if (!last) return;
  const row = await encrypt(entries);
  await writeDurably(['digests'], (tx) => tx.objectStore('digests').put(row, last.seq));
}

/** By their hashes: the digests of those among these records that have some. */
export async function digestsOf(records: JournalRecord[]): Promise<Map<string, Digests>> {
  const seqs = records.filter(hidesSomething).map(({ seq }) => seq);
  if (seqs.length === 0) return new Map();
  const range = IDBKeyRange.bound(Math.min(...seqs), Math.max(...seqs) + BATCH_CALLS);
  const rows = await (await database()).getAll('digests', range);
  return new Map((await Promise.all(rows.map(decrypt<[string, Digests][]>))).flat());
}
