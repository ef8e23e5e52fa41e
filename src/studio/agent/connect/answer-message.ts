// Takes a message's JSON to the guard, and gives the answer's JSON. The relay and other pages both come through here.
import type { Kind, Note } from '../../../client/messages';
import { stringifyExact } from '../../../core/call/exact-json';
import { parseExact } from '../../../core/call/intake';
import { messageOf } from '../../../core/call/wording';
import { whyGone } from '../../../core/guard/admit';
import type { AskMessage, Caller } from '../../../core/remote/messages';
import { concernWords } from '../../../policy/explain/concern-words';
import { remote } from '../../guard';
import { reportProblem } from '../../shell/problems';
import { noteCall } from './callers';
import { noteOutage } from './outage-store';

const NEVER_TOLD = 'The agent had stopped waiting, so it was never told to go ahead.';

/** The way back to whoever sent a message. */
interface ReturnPath {
  /** Aborts once no answer is awaited, with a text that says why if the agent did not just stop waiting. */
  gone: AbortSignal;
  /** False if an answer could not leave now. `gone` then aborts, once the agent has had time to ask again. */
  isOpen(): boolean;
}

/** Outcomes and notes being recorded. A run's end waits for them, or it would seal their calls `unknown`. */
const reports = new Set<Promise<unknown>>();

function beforeRunsEnd<T>(recorded: Promise<T>): Promise<T> {
  reports.add(recorded);
  return recorded.finally(() => reports.delete(recorded));
}

async function answerAsk(body: string, caller: Caller, path: ReturnPath): Promise<string> {
  const message = parseExact(body);
  const time = Date.now();
  const { gone } = path;
  const answer = await remote.ask(message, caller, gone);
  if (answer.effect === 'allow' && (gone.aborted || !path.isOpen())) {
    if (!gone.aborted) await new Promise((resolve) => gone.addEventListener('abort', resolve));
    const reason = whyGone({ signal: gone }) ?? NEVER_TOLD;
    await beforeRunsEnd(remote.takeBack(answer.id, caller, reason).catch(reportProblem));
    return JSON.stringify({ id: answer.id, effect: 'block', reason });
  }
  // A message that was not refused has an agent.
  const { agent, arguments: asked } = Object(message) as AskMessage;
  if (!('refused' in answer)) noteCall({ via: caller.via, agent, effect: answer.effect, time });
  if (answer.effect === 'allow' && answer.decision) {
    const concerns = concernWords(answer.decision).map(({ what, more }) => (more ? `${what} (${more})` : what));
    return stringifyExact({ ...answer, decision: undefined, question: concerns.join('; ') });
  }
  // Arguments that came as text go back as text too, which keeps every digit for a caller whose parser would not.
  const asText = 'changed' in answer && typeof asked === 'string';
  return stringifyExact(asText ? { ...answer, text: stringifyExact(answer.arguments) } : answer);
}

async function answerNote(body: string, caller: Caller): Promise<string> {
  const { message, ...note } = JSON.parse(body) as Note;
  if (note.kind === 'end') await Promise.all(reports);
  const answer = await beforeRunsEnd(remote.note({ ...note, message: message && parseExact(message) }, caller));
  if ('refused' in answer) return JSON.stringify(answer);
  if (answer.record) noteOutage(answer.record);
  return '{}';
}

/** It never rejects. */
export async function answerMessage(
  { type, id, body }: { type: Kind | 'note'; id: string; body: string },
  caller: Caller,
  path: ReturnPath,
): Promise<string> {
  try {
    if (type === 'ask') return await answerAsk(body, caller, path);
    if (type === 'request') return JSON.stringify(remote.request(parseExact(body)));
    if (type === 'note') return await answerNote(body, caller);
    if (type === 'report') return JSON.stringify(await beforeRunsEnd(remote.report(id, parseExact(body), caller)));
    await Promise.all(reports);
    return JSON.stringify(await remote.endRun(parseExact(body), caller));
  } catch (error) {
    return refusal(type, id, 'malformed', `The message could not be read. ${messageOf(error)}`);
  }
}

export function refusal(type: Kind | 'note', id: string, refused: 'malformed' | 'forbidden', why: string): string {
  return JSON.stringify(type === 'ask' ? { id, effect: 'block', reason: why, refused } : { refused, error: why });
}
