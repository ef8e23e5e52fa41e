import { create } from 'zustand';
import { timeTerms } from '../journal/search/edit';
import { parseFilter } from '../journal/search/filter';
import { splitWords } from '../journal/search/terms';
import { isZone } from '../core/call/time-zones';
import { OWN_JOURNAL, shownJournalId } from './journal-id';
import { DAY_MS } from '../core/call/durations';

export const TABS = ['agent', 'policy', 'log', 'tests', 'settings'] as const;
export type Tab = (typeof TABS)[number];

/** What the URL fragment holds: `#/log?filter=decision%3Ablock&record=12`. */
export interface Route {
  tab: Tab;
  /** The Log lists runs, and not calls. */
  view?: 'runs';
  /** The run whose page the Runs view shows. */
  run?: string;
  filter: string;
  /** The moment from which the filter's `7d` and `today` count. Without it they count from the present. */
  at?: number;
  /** The zone of the Log's times, if it is not the user's own. */
  zone?: string;
  /** The ids of the Log's columns. Without them, the user's saved choice applies. */
  columns?: string[];
  /** The journal that `record` and `filter` are about: see `journalId`. Absent where it can only be this studio's. */
  journal?: string;
  /** The open record's `seq`. */
  record?: number;
  /** The start of that record's hash. A record with another hash is not opened. */
  hash?: string;
  /** The open record's section, if it is not the first. */
  section?: string;
  /** The id of the waiting call to show, on the Agent tab. */
  question?: string;
}

const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

function parse(fragment: string): Route {
  const [, path = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/s.exec(fragment) ?? [];
  const params = new URLSearchParams(query);
  const text = (name: keyof Route) => params.get(name) ?? undefined;
  const [record, at, zone, columns] = [
    Number(text('record')),
    Date.parse(text('at') ?? ''),
    text('zone'),
    text('columns'),
  ];
  return {
    tab: TABS.find((tab) => tab === path.toLowerCase()) ?? 'agent',
    view: text('view') === 'runs' || params.has('run') ? 'runs' : undefined,
    run: text('run'),
    filter: text('filter') ?? '',
    at: Number.isNaN(at) ? undefined : at,
    zone: zone !== undefined && zone !== OWN_ZONE && isZone(zone) ? zone : undefined,
    columns: columns === undefined ? undefined : splitWords(columns),
    journal: text('journal'),
    record: Number.isSafeInteger(record) && record > 0 ? record : undefined,
    hash: text('hash'),
    section: text('section'),
    question: text('question'),
  };
}

function spell(route: Route): string {
  const { tab, view, run, filter, at, zone, columns, journal, record, hash, section, question } = route;
  const members = {
    view,
    run,
    filter: filter || undefined,
    at: at === undefined ? undefined : new Date(at).toISOString(),
    zone: zone ?? (timeTerms(filter) ? OWN_ZONE : undefined),
    columns: columns?.join(','),
    journal,
    record: record?.toString(),
    hash,
    section,
    question: tab === 'agent' ? question : undefined,
  };
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries(members)) if (value !== undefined) params.set(name, value);
  return `#/${tab}${params.size > 0 ? `?${params.toString()}` : ''}`;
}

export const useRoute = create<Route>(() => parse(location.hash));

addEventListener('hashchange', () => useRoute.setState(parse(location.hash)));

/** The current route with `change` applied, and with all that follows from it. */
function changed(change: Partial<Route>): Route {
  const before = useRoute.getState();
  const route = { ...before, ...change };
  // A link that names the tab and a filter is about calls.
  if ('filter' in change && 'tab' in change && !('view' in change)) route.view = undefined;
  if (route.view === undefined) route.run = undefined;
  if ('record' in change) route.hash = change.hash;
  if (route.record === undefined) route.section = undefined;
  const times = timeTerms(route.filter);
  if (times !== timeTerms(before.filter) || route.zone !== before.zone) {
    route.at = countsFromNow(times) ? Date.now() : undefined;
  }
  // Log and Tests are about the journal that is shown. Calls that any other tab points at are this studio's.
  const fromOwn = before.tab !== 'log' && before.tab !== 'tests';
  const pointsAtCalls =
    change.record !== undefined || change.run !== undefined || (fromOwn && change.filter !== undefined);
  if (pointsAtCalls && !('journal' in change)) {
    const shown = shownJournalId();
    route.journal = shown !== undefined && fromOwn ? OWN_JOURNAL : shown;
  }
  return route;
}

function countsFromNow(times: string): boolean {
  const readAt = (now: number) => JSON.stringify(parseFilter(times, now).filter);
  return times !== '' && readAt(Date.now()) !== readAt(Date.now() - 400 * DAY_MS);
}

/** The route's filter, read as of the route's moment and in its zone. */
export function routeFilter(): ReturnType<typeof parseFilter> {
  const { filter, at = Date.now(), zone } = useRoute.getState();
  return parseFilter(filter, at, zone);
}

/** The address of the current route with `change` applied, for a link. */
export function hrefTo(change: Partial<Route>): string {
  return spell(changed(change));
}

/** The address of Log's list of the calls that match a search. */
export const hrefToSearch = (filter: string) => hrefTo({ tab: 'log', filter, record: undefined });

/** With `replace`, Back skips this step: use it while the user types or walks through rows. */
export function navigate(change: Partial<Route>, { replace = false } = {}): void {
  const route = changed(change);
  const href = spell(route);
  if (href !== location.hash) history[replace ? 'replaceState' : 'pushState'](null, '', href);
  useRoute.setState(route);
}
