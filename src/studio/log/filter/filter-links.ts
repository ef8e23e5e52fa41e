import { toggleTerm } from '../../../journal/search/edit';
import { hrefTo, navigate, useRoute } from '../../route';

/** On a phone the open record covers the list, so a new filter closes it. */
function recordToKeep(): number | undefined {
  return isNarrow() ? undefined : useRoute.getState().record;
}

export function isNarrow(): boolean {
  return matchMedia('(max-width: 900px)').matches;
}

/** A small laptop, whose height goes to the list. */
export function isShort(): boolean {
  return matchMedia('(height < 720px)').matches;
}

/** Adds a term to the filter, or takes it out. */
export function toggleInFilter(term: string): void {
  navigate({ filter: toggleTerm(useRoute.getState().filter, term), record: recordToKeep() });
}

/** The address of the calls that match this term alone. */
export function hrefToMatches(term: string): string {
  return hrefTo({ filter: term, record: recordToKeep() });
}

export function showMatches(term: string): void {
  navigate({ filter: term, record: recordToKeep() });
}
