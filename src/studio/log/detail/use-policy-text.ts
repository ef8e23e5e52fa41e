import { useMemo } from 'react';
import { policyWithHash } from '../../../core/journal/verify';
import type { JournalSource } from '../../../journal/search/source';
import { useJournal } from '../../journal-store';
import { useLoaded } from '../use-loaded';

export interface FoundPolicy {
  /** Absent if the journal does not hold it. */
  text?: string;
  /** Whether the text has the hash that it is filed under. */
  intact: boolean;
}

/** The last text found, so that moving between the records of one policy shows it at once. */
let last: { source: JournalSource; hash: string; found: FoundPolicy } | undefined;

/** Undefined while it is being read. */
export function usePolicyText(hash: string): FoundPolicy | undefined {
  const source = useJournal((journal) => journal.source);
  const { value, fresh } = useLoaded(useMemo(() => () => find(source, hash), [source, hash]));
  return fresh ? value : remembered(source, hash);
}

function remembered(source: JournalSource, hash: string): FoundPolicy | undefined {
  return last?.source === source && last.hash === hash ? last.found : undefined;
}

async function find(source: JournalSource, hash: string): Promise<FoundPolicy> {
  const copy = await source.policyText(hash);
  const sound = copy === undefined ? undefined : await policyWithHash(copy, hash);
  const found = { text: sound ?? copy, intact: sound !== undefined };
  last = { source, hash, found };
  return found;
}
