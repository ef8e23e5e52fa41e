import { toggleTerm } from '../../journal/search/edit';
import { hrefTo, navigate, useRoute } from '../route';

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

/** The address of a run's page, which opens at `record` if one is given. */
export function hrefToRun(run: string, record?: number): string {
  return hrefTo({ tab: 'log', view: 'runs', run, record });
}

/** The address of the calls that match both the filter and these terms, which go first because a quote may be open. */
export function hrefToCalls(terms: string, filter = useRoute.getState().filter): string {
  return hrefTo({ view: undefined, filter: `${terms} ${filter}`.trim(), record: undefined });
}
