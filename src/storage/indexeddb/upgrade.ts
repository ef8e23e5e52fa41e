// Brings what an earlier release stored into today's shapes, once, when the database opens. No other file knows an
// old shape. Nothing here rewrites a sealed line.
import type { IDBPTransaction, StoreNames } from 'idb';
import { parseRecord } from '../../core/journal/lines';
import type { Span } from '../../core/journal/state';
import type { Notes, Retention } from '../../core/keeping/journal-store';
import type { CheckResult } from '../../journal/findings/result';
import type { Database, Schema } from './schema';

type Upgrading = IDBPTransaction<Schema, StoreNames<Schema>[], 'versionchange'>;

/** Each may await only the transaction's own requests. The first makes version 1, the second version 2, and so on. */
const STEPS: ((db: Database, tx: Upgrading) => void | Promise<void>)[] = [toVersion1, toVersion2, toVersion3];

export const DATABASE_VERSION = STEPS.length;

/** A setting that is there from an upgrade until `finishUpgrade` has done its part. */
const UNFINISHED = 'upgrade-unfinished';

/** All or nothing: if a step fails, the database stays as it was and does not open. */
export async function upgrade(db: Database, from: number, tx: Upgrading): Promise<void> {
  try {
    for (const step of STEPS.slice(from)) await step(db, tx);
    if (from > 0) await tx.objectStore('settings').put(true, UNFINISHED);
  } catch (error) {
    tx.abort();
    throw error;
  }
}

function toVersion1(db: Database): void {
  for (const name of ['state', 'summaries', 'policies', 'settings', 'shop'] as const) db.createObjectStore(name);
  db.createObjectStore('tail', { keyPath: 'seq' });
  db.createObjectStore('segments', { autoIncrement: true });
  db.createObjectStore('catalog', { keyPath: 'key' });
  db.createObjectStore('versions', { autoIncrement: true });
  db.createObjectStore('pending', { keyPath: 'draft.id' });
  const outbox = db.createObjectStore('outbox', { keyPath: 'id', autoIncrement: true });
  outbox.createIndex('seq', 'seq');
  outbox.createIndex('state', 'state');
  outbox.createIndex('queue', ['state', 'webhook', 'due']);
}

function toVersion2(db: Database, tx: Upgrading): void {
  tx.objectStore('pending').createIndex('remote', 'remote.key');
  db.createObjectStore('ended', { keyPath: 'key' }).createIndex('time', 'time');
  db.createObjectStore('indexes');
}

async function toVersion3(db: Database, tx: Upgrading): Promise<void> {
  db.createObjectStore('secrets', { keyPath: 'run' }).createIndex('time', 'time');
  db.createObjectStore('digests');
  await giveJournalAGeneration(tx);
  // Version 1 kept a blocked call as `ending` until it was sealed. Like a call whose tab went while `sending`, it
  // now gets the record that its draft holds.
  for await (const cursor of tx.objectStore('pending')) {
    if ((cursor.value.stage as string) === 'ending') await cursor.update({ ...cursor.value, stage: 'sending' });
  }
}

/** By their names in version 2, the settings that speak of one generation of the journal. */
const NOTES_BY_OLD_NAME: Record<string, keyof Notes> = {
  tree: 'tree',
  'check-damage': 'damage',
  'given-checkpoints': 'checkpoints',
  'policy-choice': 'policyChoice',
  'copied-through': 'copiedThrough',
};

/** Version 2 had no generation, and only retention's setting knew the last day that was removed. */
async function giveJournalAGeneration(tx: Upgrading): Promise<void> {
  const settings = tx.objectStore('settings');
  const notes: Notes = {};
  for (const [old, name] of Object.entries(NOTES_BY_OLD_NAME)) {
    Object.assign(notes, { [name]: await settings.get(old) });
    await settings.delete(old);
  }
  await settings.delete('checked-segments');
  const findings = (notes.damage?.result as CheckResult | undefined)?.findings ?? [];
  const changed = findings.flatMap(({ kind, seq, last }): Span[] =>
    kind === 'changed' && seq ? [[seq, last ?? seq]] : [],
  );
  if (notes.damage) {
    const soundThrough = Math.min(...findings.map(({ kind, seq = 1 }) => (kind === 'checkpoint' ? 0 : seq - 1)));
    notes.damage = {
      ...notes.damage,
      id: notes.damage.time,
      soundThrough,
      result: { ...notes.damage.result, changed },
    };
  }
  for (const [name, value] of Object.entries(notes))
    if (value !== undefined) await settings.put(value, `journal:${name}`);

  const workspace = (await settings.get('workspace')) as object | undefined;
  if (workspace) await settings.put({ ...workspace, generation: 0 }, 'workspace');
  const state = await tx.objectStore('state').get('journal');
  const retention = (await settings.get('retention')) as Retention | undefined;
  if (retention) await settings.put({ ...retention, clockSeen: state?.clock ?? new Date().toISOString() }, 'retention');
  if (!state) return;
  const { days, last: seq = 0 } = retention?.last?.removal ?? {};
  const day = days?.at(-1);
  const chain = day === undefined ? state.chain : { ...state.chain, removed: { seq, day } };
  await tx
    .objectStore('state')
    .put({ ...state, generation: 0, chain, ...(changed.length > 0 && { changed }) }, 'journal');
}

/**
 * The part of an upgrade that reads segments, which a transaction cannot wait for. It ends before anything else
 * uses the database. If it is interrupted, or two tabs do it at once, it does no harm to do it again.
 */
export async function finishUpgrade(db: Database): Promise<Database> {
  if ((await db.getKey('settings', UNFINISHED)) === undefined) return db;
  await giveDeliveriesTheirLines(db);
  await db.delete('settings', UNFINISHED);
  return db;
}

/** Version 1 dropped the line of a delivery that was sent but not confirmed, and sending it again needs one. */
async function giveDeliveriesTheirLines(db: Database): Promise<void> {
  const lacking = (await db.getAll('outbox')).filter(
    ({ seq, line, state }) => seq > 0 && line === undefined && state !== 'delivered',
  );
  if (lacking.length === 0) return;
  const wanted = new Set(lacking.map(({ seq }) => seq));
  const lines = new Map((await db.getAll('tail')).map(({ seq, line }) => [seq, line]));
  for (const { key, first, last } of await db.getAll('catalog')) {
    if (!lacking.some(({ seq }) => first <= seq && seq <= last)) continue;
    // A segment that cannot be read is for the check to report, and must not keep the studio from opening.
    const text = await (await db.get('segments', key))?.blob.text().catch(() => undefined);
    for (const line of text?.split('\n') ?? []) {
      const seq = parseRecord(line)?.seq;
      if (seq !== undefined && wanted.has(seq)) lines.set(seq, line);
    }
  }
  const tx = db.transaction('outbox', 'readwrite');
  for await (const cursor of tx.store) {
    const { seq, line, state } = cursor.value;
    if (!wanted.has(seq) || line !== undefined || state === 'delivered') continue;
    const lost = { state: 'failed', note: 'Its record is not in the journal.' } as const;
    await cursor.update({ ...cursor.value, ...(lines.has(seq) ? { line: lines.get(seq) } : lost) });
  }
  await tx.done;
}
