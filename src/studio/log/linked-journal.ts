// Keeps the journal that is shown and the journal that the address names in step.
import { create } from 'zustand';
import type { Entry } from '../../jobs/search/listing';
import { isSameJournal, journalId, OWN_JOURNAL, shownJournalId } from '../journal-id';
import { showOpenedJournal, showOwnJournal, useJournal } from '../journal-store';
import { navigate, type Route, useRoute } from '../route';
import { openedJournal } from './files/jobs';

/** Whether the address names a journal that is not open. Its record must then not be looked for. */
export function isAboutAnotherJournal({ journal }: Route = useRoute.getState()): boolean {
  return journal !== undefined && !isSameJournal(journal, shownJournalId());
}

/** The start of a record's hash, by which a link tells it from another journal's record of the same number. */
export function linkHashOf({ record }: Entry): string | undefined {
  return typeof record?.hash === 'string' ? record.hash.slice(0, 12) : undefined;
}

/** The last hash in an address that the shown journal did not have under that record's number. */
export const useMissedLink = create<{ hash?: string }>(() => ({}));

let following = false;

useRoute.subscribe(({ journal, record }) => {
  const shown = shownJournalId();
  if (isSameJournal(journal, shown)) return;
  const opened = openedJournal();
  following = true;
  // The opened journal stays in hand, so that Back shows it again.
  if (journal === OWN_JOURNAL || (journal === undefined && record !== undefined)) showOwnJournal();
  else if (journal === undefined) navigate({ journal: shown }, { replace: true });
  else if (opened && isSameJournal(journal, journalId(opened))) showOpenedJournal(opened, opened.name);
  following = false;
});

useJournal.subscribe(() => {
  const missed = useMissedLink.getState().hash;
  useMissedLink.setState({ hash: undefined });
  if (following) return;
  const [{ journal, record, hash, section }, shown] = [useRoute.getState(), shownJournalId()];
  navigate({ journal: shown, record: undefined }, { replace: true });
  // Opening a journal goes on to close the record, but a link that was waiting for this journal keeps its own.
  if (shown !== undefined && (isSameJournal(journal, shown) || (hash !== undefined && hash === missed))) {
    queueMicrotask(() => navigate({ record, hash, section }, { replace: true }));
  }
});
