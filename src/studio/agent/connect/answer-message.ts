// Takes a message's JSON to the guard, and gives the answer's JSON. The relay and other pages both come through here.
import type { Kind } from '../../../client/messages';
import { stringifyExact } from '../../../core/call/exact-json';
import { parseExact } from '../../../core/call/intake';
import { messageOf } from '../../../core/call/wording';
import type { AskMessage, Caller } from '../../../core/remote/messages';
import { remote } from '../../remote';
import { noteCall } from './callers';

/** Outcomes being recorded. A run's end waits for them, or it would seal their calls `unknown`. */
const reports = new Set<Promise<unknown>>();

async function answerAsk(body: string, caller: Caller, gone: AbortSignal): Promise<string> {
  const message = parseExact(body);
  const time = Date.now();
  const answer = await remote.ask(message, caller, gone);
  // A message that was not refused has an agent.
  const { agent, arguments: asked } = Object(message) as AskMessage;
  if (!('refused' in answer)) noteCall({ via: caller.via, agent, effect: answer.effect, time });
  // Arguments that came as text go back as text too, which keeps every digit for a caller whose parser would not.
  const asText = 'changed' in answer && typeof asked === 'string';
  return stringifyExact(asText ? { ...answer, text: stringifyExact(answer.arguments) } : answer);
}

/** It never rejects. */
export async function answerMessage(
  { type, id, body }: { type: Kind; id: string; body: string },
  caller: Caller,
  gone: AbortSignal,
): Promise<string> {
  try {
    if (type === 'ask') return await answerAsk(body, caller, gone);
    if (type === 'request') return JSON.stringify(remote.request(parseExact(body)));
    if (type === 'end') {
      await Promise.all(reports);
      return JSON.stringify(await remote.endRun(parseExact(body), caller));
    }
    const recorded = remote.report(id, parseExact(body), caller);
    reports.add(recorded);
    return JSON.stringify(await recorded.finally(() => reports.delete(recorded)));
  } catch (error) {
    return refusal(type, id, 'malformed', `The message could not be read. ${messageOf(error)}`);
  }
}

export function refusal(type: Kind, id: string, refused: 'malformed' | 'forbidden', why: string): string {
  return JSON.stringify(type === 'ask' ? { id, effect: 'block', reason: why, refused } : { refused, error: why });
}
