import { useMemo } from 'react';
import type { JobControl } from '../../../jobs/runner';
import { findHints } from '../../../jobs/search/hints';
import type { Hint } from '../../../journal/search/hints';
import { useJournal } from '../../journal-store';
import { useLoaded } from '../use-loaded';

/** The likely slips in a filter. `found` is how many calls it matched, and undefined until that is known. */
export function useHintsFor(text: string, found: number | undefined): Hint[] {
  const source = useJournal((journal) => journal.source);
  const { value } = useLoaded(
    useMemo(() => {
      if (found === undefined || text === '') return undefined;
      return async ({ signal }: JobControl) => ({ text, hints: await findHints(source, text, found, signal) });
    }, [source, text, found]),
  );
  return value?.text === text && found !== undefined ? value.hints : [];
}
