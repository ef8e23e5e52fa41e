import { hrefTo, useRoute } from '../../route';

/** The address of a run's page, which opens at `record` if one is given. */
export function hrefToRun(run: string, record?: number): string {
  return hrefTo({ tab: 'log', view: 'runs', run, record });
}

/** The address of the calls that match both the filter and these terms, which go first because a quote may be open. */
export function hrefToCalls(terms: string, filter = useRoute.getState().filter): string {
  return hrefTo({ view: undefined, filter: `${terms} ${filter}`.trim(), record: undefined });
}
