// Which agents have called from elsewhere, and when each last did. It is for the screen: the journal is the record.
import { coalesced } from '../../../storage/indexeddb/changes';
import { createSetting } from '../../kit/setting';

export interface LastCall {
  via: string;
  agent: string;
  effect: 'allow' | 'block';
  time: number;
}

const MOST_CALLERS = 50;
/** A busy agent's calls share one write. */
const STORE_EVERY_MS = 1000;

/** The latest first. */
export const callers = createSetting<LastCall[]>('callers', []);

export const callerKey = ({ via, agent }: { via?: string; agent: string }) => `${via ?? ''} ${agent}`;

/** A call is noted when it is answered, which for one that waited is after calls that came later. */
function latestOfEach(calls: LastCall[]): LastCall[] {
  const latest = new Map<string, LastCall>();
  for (const call of calls.toSorted((one, other) => other.time - one.time)) {
    if (!latest.has(callerKey(call))) latest.set(callerKey(call), call);
  }
  return [...latest.values()].slice(0, MOST_CALLERS);
}

let unstored: LastCall[] = [];

const store = coalesced(() => {
  const fresh = unstored;
  unstored = [];
  return callers.update((stored) => latestOfEach([...fresh, ...stored]));
}, STORE_EVERY_MS);

export function noteCall(call: LastCall): void {
  unstored = latestOfEach([call, ...unstored]);
  store();
}

/** The studio's own agents have a plain word in `via`. */
export function isFromElsewhere(via: string | undefined): via is string {
  return via === 'relay' || via?.includes('://') === true;
}
