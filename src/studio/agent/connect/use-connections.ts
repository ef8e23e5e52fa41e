import { quoted } from '../../../core/call/visible';
import { usePending } from '../../pending-store';
import { hrefTo } from '../../route';
import { callerKey, callers, isFromElsewhere, type LastCall } from './callers';
import { acceptedPages } from './pages-store';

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

export const hrefToCalls = (agent: string) =>
  hrefTo({ tab: 'log', filter: `agent:${quoted(agent)}`, record: undefined });
