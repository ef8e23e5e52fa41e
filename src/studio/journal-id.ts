// How an address names a journal, so that a link never opens another journal's record of the same number.
import type { OpenedJournal } from '../storage/indexeddb/opened';
import { useJournal } from './journal-store';

export const OWN_JOURNAL = 'own';

/** `NAME@START`. The start is the first call's number and time, which outlast a renamed file and new records. */
export function journalId({ name, contents }: OpenedJournal): string {
  const first = contents.chunks.find(({ summary }) => summary.count > 0)?.summary;
  return `${name}@${first?.seqs[0] ?? 0}.${(first?.times[0] ?? 0).toString(36)}`;
}

/** Undefined while this studio's own journal is shown. */
export function shownJournalId(): string | undefined {
  const { source, opened } = useJournal.getState();
  return opened === undefined ? undefined : journalId(source as OpenedJournal);
}

export function nameIn(id: string): string {
  return id.replace(/@[^@]*$/, '');
}

export function isSameJournal(a = OWN_JOURNAL, b = OWN_JOURNAL): boolean {
  return a.split('@').at(-1) === b.split('@').at(-1);
}
