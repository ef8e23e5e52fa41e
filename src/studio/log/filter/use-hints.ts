import { findHints } from '../../../jobs/search/hints';
import type { Hint } from '../../../journal/search/hints';
import { useJournal } from '../../journal-store';
import { useLoaded } from '../../kit/use-loaded';

/** The likely slips in a filter. `found` is how many calls it matched, and undefined until that is known. */
export function useHintsFor(text: string, found: number | undefined): Hint[] {
  const source = useJournal((journal) => journal.source);
  const isAsked = found !== undefined && text !== '';
  const { value = [] } = useLoaded(
    ({ signal }) => (isAsked ? findHints(source, text, found, signal) : undefined),
    [isAsked, source, text, found],
    text,
  );
  return isAsked ? value : [];
}
