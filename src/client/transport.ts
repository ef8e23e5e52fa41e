import { type Decision, type Failure, type Kind, MESSAGE_BYTES, type Report, type Transport } from './messages.js';

/** Delivers one message's JSON and gives the parsed answer. It rejects with words for the agent. */
export type Send = (kind: Kind, body: string, id: string, signal?: AbortSignal) => Promise<unknown>;

/** Told of each message as it is sent. What it gives is told when that is over, with the reason if no tab answered. */
export type Watch = (kind: Exclude<Kind, 'request'>, id: string, message: object) => (unanswered?: string) => void;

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

/** True unless the studio has given its last word on the message, or the relay has left a note of it. */
const needsNote = ({ effect, seq, ended, refused, noted }: Answer) =>
  refused === undefined
    ? effect !== 'block' && seq === undefined && ended === undefined
    : noted !== true && (refused === 'unavailable' || refused === 'forbidden');

/** The checks that hold on every way to the studio. */
export function transportOver(send: Send, stringify: (message: object) => string = toJson, watch?: Watch): Transport {
  function write(message: object): string {
    const text = stringify(message);
    if (text.length * 3 > MESSAGE_BYTES && new Blob([text]).size > MESSAGE_BYTES) {
      throw new Error('The message is larger than 16 MiB.');
    }
    return text;
  }

  /** An answer that cannot be sent must not cost the call its outcome. */
  function writeReport(message: Report & { endedAt: number }): string {
    try {
      return write(message);
    } catch (error) {
      return write({
        status: message.status,
        endedAt: message.endedAt,
        note: `The answer was left out. ${messageOf(error)}`,
      });
    }
  }

  async function tell<T>(
    kind: Kind,
    body: string,
    id: string,
    member: string,
    done?: ReturnType<Watch>,
  ): Promise<T | Failure> {
    try {
      const answer = Object(await send(kind, body, id)) as Answer;
      done?.(needsNote(answer) ? whyNot(answer) : undefined);
      return typeof answer[member] === 'number' ? (answer as T) : { error: whyNot(answer) };
    } catch (error) {
      done?.(messageOf(error));
      return { error: messageOf(error) };
    }
  }

  function report(id: string, outcome: Report) {
    // The studio may hear of it much later, and the call did not take that long.
    const message = { ...outcome, endedAt: Date.now() };
    return tell<{ seq: number; hash: string }>(
      'report',
      writeReport(message),
      id,
      'seq',
      watch?.('report', id, message),
    );
  }

  return {
    async ask(message, signal) {
      const { id, deadline } = message;
      const block = (reason: string): Decision => ({ id, effect: 'block', reason, undecided: true });
      const over = new AbortController();
      const stop = () => over.abort('The agent was stopped before the call was decided.');
      const late = () => over.abort('okay-guard did not decide the call before its deadline.');
      const left = (deadline ?? Infinity) + PAST_DEADLINE_MS - Date.now();
      const timer = left < LONGEST_TIMEOUT_MS ? setTimeout(late, left) : undefined;
      signal?.addEventListener('abort', stop);
      if (signal?.aborted) stop();
      const sent = !over.signal.aborted;
      const done = sent ? watch?.('ask', id, message) : undefined;
      try {
        over.signal.throwIfAborted();
        const answer = Object(await send('ask', write(message), id, over.signal)) as Answer;
        const clear = answer.effect === 'allow' && answer.id === id && Object(answer.arguments) === answer.arguments;
        done?.(!clear && needsNote(answer) ? whyNot(answer) : undefined);
        if (clear) return answer as Decision;
        if (answer.effect !== 'block' || answer.refused !== undefined) return block(whyNot(answer));
        return { id, effect: 'block', reason: whyNot(answer) };
      } catch (error) {
        // A closed connection alone could be followed by a repeat, so the question would stay for some seconds.
        if (sent && signal?.aborted) void report(id, { status: 'not-sent' });
        const reason = messageOf(over.signal.reason ?? error);
        done?.(reason);
        return block(reason);
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener('abort', stop);
      }
    },
    report,
    request: (id, text) => tell('request', JSON.stringify({ id, text }), id, 'held'),
    endRun: (agent, run) =>
      tell('end', JSON.stringify({ agent, run }), '', 'ended', watch?.('end', '', { agent, run })),
  };
}
