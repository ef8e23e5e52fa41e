// The `JournalStore` in IndexedDB. It carries out the edit that it is given, and decides none.
import { StorageFull } from '../../core/guard/store';
import type { Chunk } from '../../core/journal/source';
import { Outdated, requireGeneration } from '../../core/journal/state';
import type { Edit, JournalStore, Stored } from '../../core/keeping/journal-store';
import { lacksEd25519, newSigningKey, type SigningKey } from '../../core/signing/keys';
import { byDay } from '../folder/folder';
import { announce, NEW_JOURNAL, type Topic } from './changes';
import { abortIfOpen, type Writing, writeDurably } from './database';
import { withJournalLock } from './locks';
import type { OpenedChunk } from './opened';
import { allNotes, JOURNAL_STORES, readStored, snapshot } from './own-journal';
import { usingReserve } from './reserve';
import { addSegment, SEGMENT_STORES, sizeOf } from './segments';
import { FOLLOWED, OF_JOURNAL, readOrMakeSetting, RETENTION, WORKSPACE } from './settings';
import { readState } from './state';
import { forgetUnsaved, keepUnsaved, readUnsaved } from './unsaved-removal';

const STORES = [...JOURNAL_STORES, 'summaries', 'indexes', 'outbox', 'ended', 'digests'] as const;
/** The lines, and all that is kept for them. */
const LINE_STORES = [...SEGMENT_STORES, 'tail', 'outbox', 'ended', 'digests'] as const;

type Transaction = Writing<[...typeof STORES]>;

export const journalStore: JournalStore = { snapshot, commit, signingKey };

/** The lock only spares a call that is being decided from finding its own write refused. */
function commit(generation: number, decide: (now: Stored) => Edit, signal?: AbortSignal): Promise<void> {
  return withJournalLock(async () => {
    const recovered = await readState();
    let edit: Edit = {};
    let refusal: Error | undefined;
    const write = (carryOut: (tx: Transaction, stored: Stored) => Promise<void>) =>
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
        await carryOut(tx, stored);
      });
    // Retention and a new journal are the ways out of a full storage.
    const writeWhole = async () => {
      await usingReserve(
        () => write((tx, stored) => apply(tx, withUnsavedParts(edit, stored))),
        () => edit.retention !== undefined && !edit.add && (edit.clear ?? !readUnsaved()),
      );
      if (!refusal) forgetUnsaved();
    };
    try {
      await writeWhole();
    } catch (error) {
      if (!(error instanceof StorageFull) || !edit.retention || edit.add) throw error;
      await write((tx, stored) => (edit.clear ? clearWithNoRoom(tx, stored) : applyWithNoRoom(tx, edit, stored)));
      if (edit.clear && !refusal) await writeWhole().catch(stillNoRoom);
    }
    if (refusal) throw refusal;
    announce(topicsOf(edit));
  });
}

/** Stores what an earlier commit had no room for, unless this edit replaces it. */
function withUnsavedParts(edit: Edit, { state, retention, notes: { tree } }: Stored): Edit {
  return readUnsaved() ? { state, retention, ...edit, notes: { ...(!edit.clear && { tree }), ...edit.notes } } : edit;
}

/** The start moves before any line goes, as in a folder, so the journal is whole if this is cut short. */
async function applyWithNoRoom(tx: Transaction, edit: Edit, stored: Stored): Promise<void> {
  const { state = stored.state, retention = stored.retention, notes, remove } = edit;
  const { start, removed } = state.chain;
  keepUnsaved({ generation: state.generation, start, removed, retention, tree: notes?.tree ?? readUnsaved()?.tree });
  if (remove) await removeChunks(tx, remove, start.seq);
}

/** Only deletions fit, so the old lines go first, as if retention took them all. The new journal then has their room. */
async function clearWithNoRoom(tx: Transaction, { state, retention, notes }: Stored): Promise<void> {
  const start = { seq: state.chain.head.seq + 1, prev: state.chain.head.hash };
  keepUnsaved({ generation: state.generation, start, retention, tree: { keys: notes.tree?.keys ?? [] } });
  await Promise.all(LINE_STORES.map((name) => tx.objectStore(name).clear()));
}

function stillNoRoom(cause: unknown): never {
  announce('journal');
  const next = 'Reload, and start a new journal again. If that fails, free some disk space.';
  throw new Error(`The old records were removed, but the browser has yet to free their room. ${next}`, { cause });
}

async function removeChunks(tx: Transaction, chunks: Chunk[], start: number): Promise<void> {
  const [tail, outbox] = [tx.objectStore('tail'), tx.objectStore('outbox')];
  for (const { key, first, last } of chunks) {
    if (key !== undefined) {
      await Promise.all(SEGMENT_STORES.map((name) => tx.objectStore(name).delete(key)));
    } else {
      const rows = IDBKeyRange.bound(first, last);
      if ((await tail.count(rows)) === 0) throw new Outdated('The newest lines were moved into a segment meanwhile.');
      await tail.delete(rows);
    }
  }
  const removed = IDBKeyRange.bound(0, start, true, true);
  await Promise.all((await outbox.index('seq').getAllKeys(removed)).map((id) => outbox.delete(id)));
  await tx.objectStore('digests').delete(removed);
}

async function apply(tx: Transaction, { clear, add, remove, state, notes = {}, retention }: Edit): Promise<void> {
  const [settings, tail] = [tx.objectStore('settings'), tx.objectStore('tail')];
  if (clear) {
    await Promise.all([...LINE_STORES.map((name) => tx.objectStore(name).clear()), settings.delete(allNotes())]);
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
  if (remove && state) await removeChunks(tx, remove, state.chain.start.seq);
  if (state) {
    const rows = await tail.getAll();
    await tx.objectStore('state').put({ ...state, tailLines: rows.length, tailBytes: sizeOf(rows) }, 'journal');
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

async function signingKey(): Promise<SigningKey | undefined> {
  try {
    return await usingReserve(() => readOrMakeSetting('signing-key', newSigningKey));
  } catch (error) {
    if (lacksEd25519(error)) return undefined;
    throw error;
  }
}
