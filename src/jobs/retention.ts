import type { Question } from '../core/keeping/journal-store';
import { applyRetention } from '../core/keeping/retention';
import { journalStore } from '../storage/indexeddb/journal-store';
import { readerOnWorkers } from './check';
import type { JobControl } from './runner';
import { catchUpTree } from './sign';

/** Removes the days that are due, or leaves a question about them. Tabs take turns, so that only one checks them. */
export async function runRetention(control: JobControl, agreed?: Question): Promise<void> {
  await navigator.locks.request('okay-guard:retention', { signal: control.signal }, async () => {
    await catchUpTree(control);
    await applyRetention(journalStore, readerOnWorkers(control), new Date().toISOString(), agreed);
  });
}
