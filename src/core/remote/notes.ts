// Calls whose agent was blocked because no tab answered. A tab hears of each afterwards, from a note.
import { isObject } from '../call/json';
import { NOT_CAPTURED } from '../call/observed-call';
import { formatNumber } from '../call/wording';
import { admit, type NewCall } from '../guard/admit';
import type { GuardDeps } from '../guard/deps';
import { draftOf, sealing } from '../guard/open-call';
import type { Turn, Writes } from '../guard/sequencer';
import type { PendingCall } from '../guard/store';
import type { Outage } from '../call/action';
import { Malformed } from './read-messages';
import { reopen } from './reopen';

/** `src/client/messages.ts` describes the members. */
export interface Note {
  kind: 'ask' | 'report' | 'end' | 'overflow';
  time: number;
  until: number;
  reason: string;
  members: Partial<Record<string, unknown>>;
}

const KINDS: Note['kind'][] = ['ask', 'report', 'end', 'overflow'];
const LONGEST_REASON = 1000;

const isMoment = (value: unknown): value is number => typeof value === 'number' && value > 0 && value < 1e14;

export function readNote(message: unknown): Note {
  const members = isObject(message) ? message : {};
  const { time, until, reason } = members;
  const kind = KINDS.find((each) => each === members.kind);
  if (!kind || !isMoment(time) || !isMoment(until)) throw new Malformed('A note needs its "kind", "time" and "until".');
  return { kind, time, until, reason: typeof reason === 'string' ? reason.slice(0, LONGEST_REASON) : '', members };
}

/** The ask that a note stands for, and why it is blocked. The relay may still have had the whole `message`. */
export function askIn({ kind, reason, members }: Note): { ask: unknown; outage: Outage; problem: string } {
  const { id, service, operation, agent, run, call, message, calls } = members;
  if (kind === 'overflow') {
    if (!isMoment(calls)) throw new Malformed('A note of an overflow needs its "calls".');
    return {
      ask: { id, service: 'okay-guard', operation: 'outage', agent: 'okay-guard', arguments: { calls } },
      outage: 'count',
      problem: `This record stands for the calls, ${formatNumber(calls)} in all, that were blocked while no tab answered, and for which there was no room.`,
    };
  }
  const problem = `No tab decided this call. ${reason}`.trim();
  if (message !== undefined) return { ask: message, outage: 'relay', problem };
  const ask = { id, service, operation, agent, run, labels: { call }, arguments: NOT_CAPTURED };
  return { ask, outage: 'note', problem };
}

/** Gives the call its one record, unless it has that already, or its agent has asked again since `until`. */
export async function endUnanswered(
  turn: Turn,
  deps: GuardDeps,
  call: NewCall,
  outage: Outage,
  { until, reason }: Note,
): Promise<Writes> {
  const { pending, endedCall } = turn;
  if (endedCall || (pending?.remote?.received ?? 0) > until) return {};
  if (pending) return sealUnsent(deps, pending, reason);
  const { seal, endedCall: ended } = await admit(turn, deps, call, { hindrance: () => undefined });
  return {
    seal: seal && { ...seal, outcome: { ...seal.outcome, outage } },
    // A note has too little of the call to tell a repeat from another call.
    endedCall: ended && outage === 'note' ? { ...ended, asked: undefined } : ended,
  };
}

/** For a pending call whose agent is known never to have been told to go ahead. */
export async function sealUnsent(deps: GuardDeps, pending: PendingCall, note: string): Promise<Writes> {
  const draft = await draftOf(await reopen(deps, pending), { status: 'not-sent', note });
  return sealing(draft, pending.remote);
}
