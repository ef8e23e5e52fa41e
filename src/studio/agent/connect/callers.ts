// Which agents have called from elsewhere, and when each last did. It is for the screen: the journal is the record.
import { quoted } from '../../../core/call/visible';
import { createSetting } from '../../kit/setting';
import { usePending } from '../../pending-store';
import { hrefToSearch } from '../../route';
import { inBatches } from './batches';
import { acceptedPages } from './pages-store';

interface LastCall {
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

export const noteCall = inBatches<LastCall>(
  (fresh) => callers.update((stored) => latestOfEach([...fresh.toReversed(), ...stored])),
  STORE_EVERY_MS,
);

/** The studio's own agents have a plain word in `via`. */
export function isFromElsewhere(via: string | undefined): via is string {
  return via === 'relay' || via?.includes('://') === true;
}

/** Whether an agent that runs elsewhere has called, or a page has been accepted. */
export function useHasConnected(): boolean {
  const known = callers.useValue().length + acceptedPages.useValue().length > 0;
  return usePending(({ calls }) => calls.some(({ draft }) => isFromElsewhere(draft.action.via))) || known;
}

/** An agent that has called from elsewhere, or may. */
export interface Connection {
  via: string;
  agent: string;
  /** Its latest call that has been answered. */
  last?: LastCall;
  /** When its latest call came, answered or not. */
  calledAt?: number;
  /** Its calls that wait for a person. */
  waiting: number;
  /** Its calls that were allowed, and whose outcome has not come. */
  running: number;
  /** A page that the user has accepted. */
  accepted: boolean;
}

/** The latest caller comes first. */
export function useConnections(): Connection[] {
  const all = new Map<string, Connection>();
  function entry(via: string, agent: string): Connection {
    const key = callerKey({ via, agent });
    const found = all.get(key) ?? { via, agent, waiting: 0, running: 0, accepted: false };
    all.set(key, found);
    return found;
  }
  for (const last of callers.useValue()) Object.assign(entry(last.via, last.agent), { last, calledAt: last.time });
  for (const { stage, draft } of usePending((state) => state.calls)) {
    const { via, agent, time } = draft.action;
    if (!isFromElsewhere(via)) continue;
    const connection = entry(via, agent);
    connection[stage === 'asking' ? 'waiting' : 'running']++;
    if (time !== undefined) connection.calledAt = Math.max(connection.calledAt ?? 0, Date.parse(time));
  }
  for (const { origin, agent } of acceptedPages.useValue()) entry(origin, agent).accepted = true;
  return [...all.values()];
}

export const hrefToCalls = (agent: string) => hrefToSearch(`agent:${quoted(agent)}`);
