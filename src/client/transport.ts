import { type Decision, type Failure, type Kind, MESSAGE_BYTES, type Report, type Transport } from './messages.js';

/** Delivers one message's JSON and gives the parsed answer. It rejects with words for the agent. */
export type Send = (kind: Kind, body: string, id: string, signal?: AbortSignal) => Promise<unknown>;

type Answer = Partial<Record<string, unknown>>;

/** The studio answers at the deadline itself, with a better reason, so the caller waits a little past it. */
const PAST_DEADLINE_MS = 2000;
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** As `JSON.stringify`, but a bigint is written as its digits in a string. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, member: unknown) => (typeof member === 'bigint' ? String(member) : member));

const whyNot = ({ reason, error }: Answer) =>
  [reason, error].find((text) => typeof text === 'string') ?? "The studio's answer could not be read.";

/** The checks that hold on every way to the studio. */
export function transportOver(send: Send, stringify: (message: object) => string = toJson): Transport {
  function write(message: object): string {
    const text = stringify(message);
    if (text.length * 3 > MESSAGE_BYTES && new Blob([text]).size > MESSAGE_BYTES) {
      throw new Error('The message is larger than 16 MiB.');
    }
    return text;
  }

  /** An answer that cannot be sent must not cost the call its outcome. */
  function writeReport(message: Report): string {
    try {
      return write(message);
    } catch (error) {
      return write({ status: message.status, note: `The answer was left out. ${messageOf(error)}` });
    }
  }

  async function tell<T>(kind: Kind, body: string, id: string, member: string): Promise<T | Failure> {
    try {
      const answer = Object(await send(kind, body, id)) as Answer;
      return typeof answer[member] === 'number' ? (answer as T) : { error: whyNot(answer) };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }

  return {
    async ask(message, signal) {
      const { id, deadline } = message;
      const block = (reason: string): Decision => ({ id, effect: 'block', reason });
      const over = new AbortController();
      const stop = () => over.abort('The agent was stopped before the call was decided.');
      const late = () => over.abort('okay-guard did not decide the call before its deadline.');
      const left = (deadline ?? Infinity) + PAST_DEADLINE_MS - Date.now();
      const timer = left < LONGEST_TIMEOUT_MS ? setTimeout(late, left) : undefined;
      signal?.addEventListener('abort', stop);
      if (signal?.aborted) stop();
      const sent = !over.signal.aborted;
      try {
        over.signal.throwIfAborted();
        const answer = Object(await send('ask', write(message), id, over.signal)) as Answer;
        const clear = answer.effect === 'allow' && answer.id === id && Object(answer.arguments) === answer.arguments;
        if (clear) return answer as Decision;
        return { ...block(whyNot(answer)), ...(answer.requestsTaken === true && { requestsTaken: true }) };
      } catch (error) {
        // A closed connection alone could be followed by a repeat, so the question would stay for some seconds.
        if (sent && signal?.aborted) void tell('report', write({ status: 'not-sent' }), id, 'seq');
        return block(messageOf(over.signal.reason ?? error));
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener('abort', stop);
      }
    },
    report: (id, message) => tell('report', writeReport(message), id, 'seq'),
    request: (id, text) => tell('request', JSON.stringify({ id, text }), id, 'held'),
    endRun: (agent, run) => tell('end', JSON.stringify({ agent, run }), '', 'ended'),
  };
}
