import { type Decision, type Kind, MESSAGE_BYTES, PAST_DEADLINE, type Report, type Transport } from './messages.js';

/** Delivers one message's JSON and gives the parsed answer. It rejects with words for the agent. */
export type Send = (kind: Kind, body: string, id: string, signal?: AbortSignal) => Promise<unknown>;

/** Told of each message as it is sent. What it gives is told when that is over, with the reason if no tab answered. */
export type Watch = (kind: Exclude<Kind, 'request'>, id: string, message: object) => (unanswered?: string) => void;

type Answer = Partial<Record<string, unknown>>;

/** The studio answers at the deadline itself, with a better reason, so the caller waits a little past it. */
const PAST_DEADLINE_MS = 2000;
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
const STOPPED = 'The agent was stopped before the call was decided.';

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** As `JSON.stringify`, but a bigint is written as its digits in a string. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, member: unknown) => (typeof member === 'bigint' ? String(member) : member));

const whyNot = ({ reason, error }: Answer) =>
  [reason, error].find((text) => typeof text === 'string') ?? "The studio's answer could not be read.";

const allows = (answer: Answer, id: string) =>
  answer.effect === 'allow' && answer.id === id && Object(answer.arguments) === answer.arguments;

/** True unless the studio has given its last word on the message, or the relay has left a note of it. */
const needsNote = ({ effect, seq, ended, refused, noted }: Answer) =>
  refused === undefined
    ? effect !== 'block' && seq === undefined && ended === undefined
    : noted !== true && (refused === 'unavailable' || refused === 'forbidden');

/** The checks that hold on every way to the studio. */
export function transportOver(send: Send, stringify: (message: object) => string = toJson, watch?: Watch): Transport {
  function write(kind: Kind, message: object): string {
    try {
      const text = stringify(message);
      if (text.length * 3 <= MESSAGE_BYTES || new Blob([text]).size <= MESSAGE_BYTES) return text;
      throw new Error('The message is larger than 16 MiB.');
    } catch (error) {
      if (kind !== 'report') throw error;
      // An answer that cannot be sent must not cost the call its outcome.
      const { status, endedAt } = message as Answer;
      return stringify({ status, endedAt, note: `The answer was left out. ${messageOf(error)}` });
    }
  }

  /** A message that could not be sent gets a refusal for its answer. */
  async function exchange(kind: Kind, id: string, message: object, signal?: AbortSignal): Promise<Answer> {
    const done = kind === 'request' ? undefined : watch?.(kind, id, message);
    let answer: Answer;
    try {
      answer = Object(await send(kind, write(kind, message), id, signal)) as Answer;
    } catch (error) {
      answer = { refused: 'unavailable', error: messageOf(signal?.reason ?? error) };
    }
    done?.(!allows(answer, id) && needsNote(answer) ? whyNot(answer) : undefined);
    return answer;
  }

  /** Gives why the studio did not take the message. If it did, its answer has a number in `member`. */
  async function tell(kind: Kind, id: string, message: object, member: string): Promise<string | undefined> {
    const answer = await exchange(kind, id, message);
    return typeof answer[member] === 'number' ? undefined : whyNot(answer);
  }

  // The studio may hear of it much later, and the call did not take that long.
  const report = (id: string, outcome: Report) => tell('report', id, { ...outcome, endedAt: Date.now() }, 'seq');

  return {
    async ask(message, signal) {
      const { id, deadline = Infinity } = message;
      if (signal?.aborted) return { effect: 'block', reason: STOPPED, undecided: true };
      const over = new AbortController();
      const stop = () => over.abort(STOPPED);
      const left = deadline + PAST_DEADLINE_MS - Date.now();
      const timer = left < LONGEST_TIMEOUT_MS ? setTimeout(() => over.abort(PAST_DEADLINE), left) : undefined;
      signal?.addEventListener('abort', stop);
      const answer = await exchange('ask', id, message, over.signal);
      clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
      if (allows(answer, id)) return answer as Decision;
      // A closed connection alone could be followed by a repeat, so the question would stay for some seconds.
      if (answer.error === STOPPED) void report(id, { status: 'not-sent' });
      const undecided = answer.effect !== 'block' || answer.refused !== undefined;
      return { effect: 'block', reason: whyNot(answer), undecided };
    },
    report,
    request: (id, text) => tell('request', id, { id, text }, 'held'),
    endRun: (agent, run) => tell('end', '', { agent, run }, 'ended'),
  };
}
