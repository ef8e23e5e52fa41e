// Which request led to a call. A record lists only those that came since its run's previous call, so the one that led to
// it may be in an earlier call's record, and that may have been sealed later if it waited for a person.
import type { JournalRecord } from '../core/journal/record';
import { ensure } from '../core/policy/once';

/** What one record says of the latest request. */
export interface LatestRequest {
  seq: number;
  /** Absent if the record lists none. */
  text?: string;
  /** A later request may have been lost. */
  mayBeStale: boolean;
}

/** A call's run, and its place in the order in which calls were decided. */
export interface RunPlace {
  run: string;
  order: [seen: number, time: number, seq: number];
}

/** In a damaged record, a member can be of any type. */
export const requestsIn = ({ action }: Pick<JournalRecord, 'action'>): string[] =>
  Array.isArray(action.requests) ? action.requests.filter((text) => typeof text === 'string') : [];

/** A call in no run is a run of its own. Undefined if its requests were not kept. */
export function placeInRun({ action, decision, seq }: JournalRecord): RunPlace | undefined {
  if (action.requests === undefined) return undefined;
  return { run: JSON.stringify(action.run ?? seq), order: [decision.seen, Date.parse(action.time ?? '') || 0, seq] };
}

const compare = ({ order: a }: RunPlace, { order: b }: RunPlace) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];

/** Takes records in any order, and then tells for any of them the request that led to it. */
export class RequestFinder {
  private readonly byRun = new Map<string, (RunPlace & LatestRequest)[]>();

  /** `keep` may shorten a text, where very many are held. */
  constructor(private readonly keep = (text: string) => text) {}

  add(record: JournalRecord): void {
    const text = requestsIn(record).at(-1);
    const mayBeStale = record.action.requestsLost === 'last';
    const place = text === undefined && !mayBeStale ? undefined : placeInRun(record);
    if (!place) return;
    const latest = { ...place, seq: record.seq, text: text && this.keep(text), mayBeStale };
    const ofRun = ensure(this.byRun, place.run, (): (typeof latest)[] => []);
    ofRun.splice(ofRun.findLastIndex((each) => compare(each, place) < 0) + 1, 0, latest);
  }

  before(place: RunPlace | undefined): LatestRequest | undefined {
    return place && this.byRun.get(place.run)?.findLast((each) => compare(each, place) <= 0);
  }
}

export const MAY_BE_LOST = 'The user’s latest request may have been lost.';
