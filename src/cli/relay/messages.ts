// What the relay does about a message beyond passing it on: it gives up for a caller, and notes what no tab answered.
import { PAST_DEADLINE, toldThat } from '../../client/messages';
import { noteName, noteOf } from '../../client/notes';
import { LONGEST_TIMEOUT_MS } from '../../core/call/durations';
import { Outage } from './outage';
import type { Switchboard } from './switchboard';

/** A caller whose connection closed may send its ask again for this long. */
const REPEAT_MS = 3000;
/** The tab answers at a deadline itself, unless it is hidden and its timers run late. */
const PAST_DEADLINE_MS = 1000;
const MOST_REMEMBERED = 10_000;

/** One agent's asks may take a quarter of the room for all asks. Outcomes, and users' requests, have room of their own. */
const ROOM = { messages: 16_000, characters: 256 * 2 ** 20 };
const AGENT_SHARE = 1 / 4;

const STOPPED_WAITING = 'The agent had stopped waiting, so it was never told to go ahead.';

/** Takes the answer's JSON. */
type Reply = (body: string) => void;

/** A message as it came, and as it was parsed. */
interface Incoming {
  id: string;
  body: string;
  members: Partial<Record<string, unknown>>;
}

/** `noted` tells the caller that the relay has left a note of the message on disk. */
export const refusalOfAsk = (id: string, refused: string, reason: string, noted?: true) =>
  JSON.stringify({ id, effect: 'block', reason, refused, noted });

/** How many messages are under way under each name, and how long they are together. */
class Loads {
  private readonly loads = new Map<string, typeof ROOM>();

  has(name: string): boolean {
    return this.loads.has(name);
  }

  fills(name: string, share = 1): boolean {
    const { messages = 0, characters = 0 } = this.loads.get(name) ?? {};
    return messages >= ROOM.messages * share || characters >= ROOM.characters * share;
  }

  /** Gives the way to take it off again. */
  add(names: string[], body: string): () => void {
    const change = (sign: number) => {
      for (const name of names) {
        const { messages = 0, characters = 0 } = this.loads.get(name) ?? {};
        if (messages + sign === 0) this.loads.delete(name);
        else this.loads.set(name, { messages: messages + sign, characters: characters + sign * body.length });
      }
    };
    change(1);
    return () => change(-1);
  }
}

export class Messages {
  private readonly underWay = new Loads();
  /** The latest ids whose `allow` reached a caller. */
  private readonly allowed = new Set<string>();
  private readonly outage: Outage;

  constructor(
    home: string,
    private readonly switchboard: Switchboard,
    private readonly noTab: (why: 'closed' | 'frozen') => string,
  ) {
    this.outage = new Outage(home, switchboard);
  }

  handOverNotes(allAtOnce = false): void {
    if (allAtOnce || this.switchboard.serving) this.outage.handOver((name) => this.underWay.has(name), allAtOnce);
  }

  /** Gives what to call if the caller's connection closes first. */
  ask({ id, body, members }: Incoming, reply: Reply): () => void {
    const note = noteOf('ask', id, members, Date.now());
    const [name, agent] = [noteName(note), `agent ${note.agent ?? ''}`];
    /** Nothing is noted if a repeat of the ask may still be allowed, or has been. */
    const noteBlock = (reason: string) =>
      !this.underWay.has(name) &&
      !this.allowed.has(id) &&
      this.outage.keep({ ...note, reason, until: Date.now() }, body);
    const block = (reason: string) =>
      reply(refusalOfAsk(id, 'unavailable', reason, noteBlock(toldThat(reason)) || undefined));
    if (this.underWay.fills(agent, AGENT_SHARE) || this.underWay.fills('asks')) {
      block('Too many calls are waiting for the studio.');
      return () => undefined;
    }

    let caller: 'waits' | 'may-return' | 'done' = 'waits';
    let recorded = false;
    const unload = this.underWay.add([name, agent, 'asks'], body);
    const end = (why?: string) => {
      caller = 'done';
      clearTimeout(timer);
      unload();
      withdraw(why);
    };
    const giveUp = (reason: string) => {
      if (caller !== 'waits') return;
      end(toldThat(reason));
      block(reason);
    };
    const { deadline } = members;
    const until = typeof deadline === 'string' ? Date.parse(deadline) : typeof deadline === 'number' ? deadline : NaN;
    const left = Math.max(0, until - Date.now()) + PAST_DEADLINE_MS;
    let timer = left < LONGEST_TIMEOUT_MS ? setTimeout(() => giveUp(PAST_DEADLINE), left) : undefined;

    const withdraw = this.switchboard.submit({
      kind: 'ask',
      id,
      body,
      time: note.time,
      stranded: (why) => giveUp(this.noTab(why)),
      answered: (answer) => {
        const { effect, refused } = JSON.parse(answer) as { effect?: string; refused?: string };
        recorded = effect !== 'allow' && refused !== 'unavailable';
        if (caller !== 'waits') return;
        if (effect === 'allow') this.rememberAllowed(id);
        reply(answer);
        end();
      },
    });

    return () => {
      if (caller !== 'waits') return;
      caller = 'may-return';
      clearTimeout(timer);
      timer = setTimeout(() => {
        end();
        if (!recorded) noteBlock(STOPPED_WAITING);
      }, REPEAT_MS);
    };
  }

  /** An outcome, or a run's end. With no tab, it is kept in memory for the next one, and noted in case the relay dies. */
  tell(kind: 'report' | 'end', { id, body, members }: Incoming, reply: Reply): void {
    const note = noteOf(kind, id, members, Date.now());
    const name = noteName(note);
    const refuse = (error: string) =>
      reply(JSON.stringify({ refused: 'unavailable', error, noted: this.outage.keep(note) || undefined }));
    if (this.underWay.fills('outcomes')) {
      refuse('Too many messages are waiting for the studio.');
      return;
    }
    // A run's end seals its calls `unknown`, so whatever is known of them goes first.
    if (kind === 'end') this.handOverNotes(true);
    const unload = this.underWay.add([name, 'outcomes'], body);
    let stranded = false;
    this.switchboard.submit({
      kind,
      id,
      body,
      time: note.until,
      answered: (answer) => {
        unload();
        if (!stranded) reply(answer);
      },
      stranded: (why) => {
        stranded = true;
        refuse(`${this.noTab(why)} While the relay runs, it keeps this message for the next tab.`);
      },
    });
  }

  /** A user's request is kept in memory alone. If there is no room, the call that names it says that it was lost. */
  hold({ id, body }: Incoming): void {
    if (this.underWay.fills('requests')) return;
    const answered = this.underWay.add(['requests'], body);
    this.switchboard.submit({ kind: 'request', id, body, time: Date.now(), answered });
  }

  /** Whether a tab answers. It is sent a request with nothing in it, which it turns away without a trace. */
  probe(reply: Reply): void {
    const withdraw = this.switchboard.submit({
      kind: 'request',
      id: '',
      body: '{}',
      time: Date.now(),
      answered: () => reply(JSON.stringify({ tab: 'answers' })),
      stranded: (why) => {
        reply(JSON.stringify({ tab: why }));
        withdraw();
      },
    });
  }

  private rememberAllowed(id: string): void {
    this.allowed.add(id);
    if (this.allowed.size > MOST_REMEMBERED) this.allowed.delete(this.allowed.values().next().value ?? '');
  }
}
