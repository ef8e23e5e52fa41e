// What the user wrote waits here until the run's next call carries it to the studio.
import type { Ask, Decision } from './messages.js';

/** A step of a framework's conversation that bears on requests. */
export type Step =
  /** The user wrote this. `key` is the same each time that this message is seen. */
  | { text: string; key: object | string }
  /** A tool's result. `ran` is set if its content shows that the call went through the guard. */
  | { resultOf: unknown; ran: boolean };

type Carried = Pick<Ask, 'requests' | 'requestsLost'>;

/** The studio keeps less than this, and requests must never make a message too large to be decided. */
const MOST_CHARACTERS = 2 ** 20;
const MOST_RUNS = 10_000;
const MOST_CALLS = 50;
/** How long a call lets the one that carries the requests go first. That one may be waiting for a person. */
const HEAD_START_MS = 250;

/** The requests of one run. */
export class Requests {
  private waiting: string[] = [];
  private earlierLost = false;
  private carrying?: Promise<unknown>;
  private readonly seenMessages = new WeakSet();
  private readonly seenIds = new Set<string>();
  /** The model's ids of the latest calls that a tab decided. */
  private decidedCalls: unknown[] = [];

  add(text: string): void {
    this.waiting.push(text.slice(0, MOST_CHARACTERS));
  }

  /** Adds the user's messages that come after the last guarded call, unless they have been added before. */
  read(steps: Step[]): void {
    const last = steps.findLastIndex(
      (step) => 'ran' in step && (step.ran || this.decidedCalls.includes(step.resultOf)),
    );
    const given = new Set(this.waiting);
    for (const step of steps.slice(last + 1)) {
      if (!('text' in step)) continue;
      const { text, key } = step;
      if (typeof key === 'string' ? this.seenIds.has(key) : this.seenMessages.has(key)) continue;
      if (typeof key === 'string') this.seenIds.add(key);
      else this.seenMessages.add(key);
      if (text.trim() !== '' && !given.has(text)) this.add(text);
    }
  }

  /** Gives the waiting requests to one `ask`. If no tab decides that call, they go with the next. */
  async carry(callId: string | undefined, ask: (carried: Carried) => Promise<Decision>): Promise<Decision> {
    while (this.carrying) await this.carrying;
    const carried = this.take();
    const asking = ask(carried).then((decision) => {
      if (decision.effect === 'block' && decision.undecided) this.putBack(carried);
      else if (callId !== undefined) this.decidedCalls = [...this.decidedCalls.slice(-MOST_CALLS), callId];
      return decision;
    });
    if (carried.requests) {
      const headStart = new Promise((resolve) => {
        const timer = setTimeout(resolve, HEAD_START_MS);
        void asking.then(resolve).then(() => clearTimeout(timer));
      });
      this.carrying = headStart.then(() => (this.carrying = undefined));
    }
    return asking;
  }

  private take(): Carried {
    let characters = 0;
    const dropped = this.waiting.findLastIndex(({ length }) => (characters += length) > MOST_CHARACTERS) + 1;
    const requests = this.waiting.slice(dropped);
    const requestsLost = this.earlierLost || dropped > 0 ? 'earlier' : undefined;
    [this.waiting, this.earlierLost] = [[], false];
    return { requests: requests.length > 0 ? requests : undefined, requestsLost };
  }

  private putBack({ requests = [], requestsLost }: Carried): void {
    this.earlierLost ||= requestsLost !== undefined;
    this.waiting.unshift(...requests);
  }
}

/** The requests of a connection's latest runs. Guards with the same `run` share them. */
export class RequestsByRun {
  private readonly runs = new Map<string, Requests>();

  of(run: string): Requests {
    const requests = this.runs.get(run) ?? new Requests();
    this.runs.delete(run);
    this.runs.set(run, requests);
    const [oldest = ''] = this.runs.keys();
    if (this.runs.size > MOST_RUNS) this.runs.delete(oldest);
    return requests;
  }
}
