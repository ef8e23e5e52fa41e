// An import stores a batch at a time, so a tab that is closed or reloaded leaves a part of it in the journal.
import { useEffect, useState } from 'react';
import { readSetting } from '../../../storage/indexeddb/settings';
import { createSetting } from '../../kit/setting';
import { someFiles } from './sentences';

/** An import that has not ended. Its tab holds the Web Lock of this name for as long as it goes on. */
interface Begun {
  lock: string;
  files: string;
}

const BEGUN = 'journal:imports-begun';

const begun = createSetting<Begun[]>(BEGUN, []);

/** With storage full this fails, and so does the import, which says why. */
const change = (to: (all: Begun[]) => Begun[]) => begun.update(to).catch(() => undefined);

/** Runs an import, and leaves a note that stays if the tab goes first. Importing the same files again takes it away. */
export async function notingInterruption<T>(chosen: File[], work: () => Promise<T>): Promise<T> {
  const lock = `okay-guard:importing:${crypto.randomUUID()}`;
  const files = someFiles(chosen.map(({ name }) => name));
  return await navigator.locks.request(lock, async () => {
    await change((all) => [...all.filter((each) => each.files !== files), { lock, files }]);
    return work().finally(() => change((all) => all.filter((each) => each.lock !== lock)));
  });
}

/** What to say of the imports whose tabs have gone, if there are any. */
export function useInterrupted(): { sentence: string; dismiss: () => void } | undefined {
  const all = begun.useValue();
  const [locks, setLocks] = useState<string[]>([]);
  useEffect(() => {
    const ended = new AbortController();
    for (const { lock } of all) {
      // An import takes its note away before it lets its lock go.
      const look = async () => {
        const stored = await readSetting<Begun[]>(BEGUN);
        if (stored?.some((each) => each.lock === lock)) setLocks((before) => [...before, lock]);
      };
      navigator.locks.request(lock, { signal: ended.signal }, look).catch(() => undefined);
    }
    return () => ended.abort();
  }, [all]);

  const files = all.flatMap((each) => (locks.includes(each.lock) ? each.files : []));
  if (files.length === 0) return undefined;
  return {
    sentence: `The import of ${files.join(', and of ')} was interrupted when its tab was closed or reloaded, so the journal may hold only some of the calls. Import again to add the rest.`,
    dismiss: () => void change((stored) => stored.filter(({ lock }) => !locks.includes(lock))),
  };
}
