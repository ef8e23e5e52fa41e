// The `JournalStore` in IndexedDB. It carries out the edit that it is given, and decides none.
import { Outdated, requireGeneration } from '../../core/journal/state';
import type { Edit, JournalStore, Stored } from '../../core/keeping/journal-store';
import { lacksEd25519, newSigningKey, type SigningKey } from '../../core/signing/keys';
import { byDay } from '../folder/folder';
import { announce, NEW_JOURNAL, type Topic } from './changes';
import { type Writing, writeDurably } from './database';
import { withJournalLock } from './locks';
import type { OpenedChunk } from './opened';
import { allNotes, JOURNAL_STORES, readStored, snapshot } from './own-journal';
import { usingReserve } from './reserve';
import { addSegment, SEGMENT_STORES } from './segments';
import { FOLLOWED, OF_JOURNAL, readSetting, RETENTION, updateSetting, WORKSPACE } from './settings';
import { readState } from './state';

const STORES = [...JOURNAL_STORES, 'summaries', 'indexes', 'outbox', 'ended', 'digests'] as const;
const KEY = 'signing-key';

type Transaction = Writing<[...typeof STORES]>;

export const journalStore: JournalStore = { snapshot, commit, signingKey };

/** The lock only spares a call that is being decided from finding its own write refused. */
function commit(generation: number, decide: (now: Stored) => Edit, signal?: AbortSignal): Promise<void> {
  return withJournalLock(async () => {
    const recovered = await readState();
    let edit: Edit = {};
    let refusal: Error | undefined;
    const write = () =>
      writeDurably([...STORES], async (tx) => {
        const stored = await readStored(tx, recovered);
        try {
          signal?.throwIfAborted();
          requireGeneration(stored.state, generation);
          edit = decide(stored);
        } catch (error) {
          refusal = error as Error;
          return;
        }
        signal?.addEventListener('abort', () => abortIfOpen(tx));
        await apply(tx, edit);
      });
    // Retention and a new journal are the ways out of a full storage.
    await usingReserve(write, () => edit.retention !== undefined && !edit.add);
    if (refusal) throw refusal;
    announce(...topicsOf(edit));
  });
}

async function apply(tx: Transaction, { clear, add, remove, state, notes = {}, retention }: Edit): Promise<void> {
  const [settings, tail] = [tx.objectStore('settings'), tx.objectStore('tail')];
  if (clear) {
    const emptied = [...SEGMENT_STORES, 'tail', 'outbox', 'ended', 'digests'] as const;
    await Promise.all([...emptied.map((name) => tx.objectStore(name).clear()), settings.delete(allNotes())]);
    // A new journal is not written into the old one's folder, and does not bring its calls back.
    if (!add) await Promise.all([settings.delete(WORKSPACE), settings.delete(FOLLOWED)]);
  }
  if (add) {
    // Only an opened journal is restored, and its chunks come with their summaries.
    for (const [day, chunks] of byDay(add.chunks as OpenedChunk[])) {
      for (const { blob, summary, index } of chunks) await addSegment(tx, { day, blob, summary, index });
    }
    await tx.objectStore('versions').clear();
    await Promise.all([
      ...add.versions.map((version) => tx.objectStore('versions').add(version)),
      ...Array.from(add.policies, ([hash, text]) => tx.objectStore('policies').put(text, hash)),
    ]);
  }
  for (const { key, first, last } of remove ?? []) {
    if (key !== undefined) {
      await Promise.all(SEGMENT_STORES.map((name) => tx.objectStore(name).delete(key)));
    } else {
      const rows = IDBKeyRange.bound(first, last);
      if ((await tail.count(rows)) === 0) throw new Outdated('The newest lines were moved into a segment meanwhile.');
      await tail.delete(rows);
    }
  }
  if (state) {
    const rows = await tail.getAll();
    const tailBytes = rows.reduce((bytes, { line }) => bytes + line.length, 0);
    await tx.objectStore('state').put({ ...state, tailLines: rows.length, tailBytes }, 'journal');
    const outbox = tx.objectStore('outbox');
    const removed = IDBKeyRange.bound(0, state.chain.start.seq, true, true);
    if (remove) await Promise.all((await outbox.index('seq').getAllKeys(removed)).map((id) => outbox.delete(id)));
    if (remove) await tx.objectStore('digests').delete(removed);
  }
  await Promise.all([
    ...Object.entries(notes).map(([name, value]) =>
      value === undefined ? settings.delete(OF_JOURNAL + name) : settings.put(value, OF_JOURNAL + name),
    ),
    retention && settings.put(retention, RETENTION),
  ]);
}

function topicsOf({ clear, add, remove, notes = {}, retention }: Edit): Topic[] {
  const topics = Object.keys(notes).map((name): Topic => `setting:${OF_JOURNAL}${name}`);
  if (retention) topics.push(`setting:${RETENTION}`);
  if (add ?? remove) topics.push('journal', add ? 'policy' : 'outbox');
  if (clear && !add) topics.push(NEW_JOURNAL);
  return topics;
}

function abortIfOpen(tx: { abort(): void }): void {
  try {
    tx.abort();
  } catch {
    // Too late: it is being committed, whole.
  }
}

async function signingKey(): Promise<SigningKey | undefined> {
  const stored = await readSetting<SigningKey>(KEY);
  if (stored) return stored;
  try {
    const made = await newSigningKey();
    await usingReserve(() => updateSetting<SigningKey>(KEY, (first) => first ?? made));
  } catch (error) {
    if (lacksEd25519(error)) return undefined;
    throw error;
  }
  return readSetting<SigningKey>(KEY);
}
