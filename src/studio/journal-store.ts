import { create } from 'zustand';
import { ownJournal } from '../storage/indexeddb/own-journal';
import type { JournalSource } from '../journal/search/source';

interface ShownJournal {
  /** What Log browses, checks and downloads, and what Tests replays. */
  source: JournalSource;
  /** The name of the opened journal. Absent while this studio's own is shown. */
  opened?: string;
}

export const useJournal = create<ShownJournal>(() => ({ source: ownJournal }));

export function showOpenedJournal(source: JournalSource, name: string): void {
  useJournal.setState({ source, opened: name });
}

export function showOwnJournal(): void {
  useJournal.setState({ source: ownJournal, opened: undefined });
}
