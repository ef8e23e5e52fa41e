// The hashes by which a remote call, its agent and its run are recognised, since a record's names may be masked.
import { sha256 } from '../call/sha256';
import { type NewCall, takeCall } from '../guard/admit';
import type { OpenCall } from '../guard/open-call';
import type { RemoteTerms } from '../guard/store';
import { jsonText } from '../journal/canonical';
import type { AskMessage, Caller } from './messages';
import { readAsk } from './read-messages';

export type RemoteCall = NewCall & Pick<AskMessage, 'requestIds' | 'askIn'> & { remote: RemoteTerms };

export const hashOf = (...values: unknown[]) => sha256(jsonText(values));

/** The caller's id, which is not stored, salts the hash, so that a secret argument cannot be guessed from it. */
export const fingerprint = (
  id: string,
  { action: { time, requests, requestsLost, ...action }, exact }: Pick<OpenCall, 'action' | 'exact'>,
) => hashOf(id, { ...action, arguments: exact ?? action.arguments });

/** Takes in an ask that was made at `time`. */
export async function takeAsk(message: unknown, via: string, time: number): Promise<{ id: string; call: RemoteCall }> {
  const { id, deadline, editable = true, requestIds, askIn, ...request } = readAsk(message);
  const taken = takeCall({ ...request, via }, time);
  const [key, asked, agent, run] = await Promise.all([
    hashOf(via, id),
    fingerprint(id, taken),
    hashOf(via, request.agent),
    request.run === undefined ? undefined : hashOf(via, request.agent, request.run),
  ]);
  return { id, call: { ...taken, requestIds, askIn, remote: { key, asked, agent, run, editable, deadline } } };
}

export async function speaksFor({ via, agents }: Caller, agentHash: string): Promise<boolean> {
  return !agents || (await Promise.all(agents.map((agent) => hashOf(via, agent)))).includes(agentHash);
}
