// Hands each message to one tab, and to another if that one closes or falls silent. A repeat is always safe.
import type { Kind } from '../../client/messages';
import type { FromTab, ToTab } from '../../client/relay-frames';

/** Time is counted in ticks, so that a computer's sleep is not taken for a tab's silence. */
export const TICK_MS = 250;
const ticks = (ms: number) => ms / TICK_MS;
const PING_AFTER = ticks(1000);
const SILENT_AFTER = ticks(4000);
/** Long enough for a reload. */
const WAIT_FOR_TAB = ticks(5000);

export interface Tab {
  send(frame: ToTab): void;
}

export interface Job {
  kind: Kind | 'note';
  id: string;
  body: string;
  /** When it came. */
  time: number;
  /** Called at most once, with the tab's JSON. */
  answered(body: string): void;
  /** Called at most once, when no tab has taken it for a few seconds. It is kept until it is answered or dropped. */
  stranded?(why: 'closed' | 'frozen'): void;
}

interface Delivery {
  job: Job;
  /** The tab whose answer is awaited. */
  tab?: Tab;
  /** Every connected tab that was sent it. */
  sentTo: Set<Tab>;
  ticksWithoutTab: number;
  /** Nobody waits for it, so it goes to no further tab. */
  withdrawn?: true;
}

export class Switchboard {
  /** Each connected tab, in the order in which they serve, and for how many ticks it has owed a word. */
  private readonly quiet = new Map<Tab, number>();
  private readonly deliveries = new Map<number, Delivery>();
  private count = 0;

  /** The tab that gets the next message. */
  get serving(): Tab | undefined {
    return [...this.quiet.keys()].find((tab) => !this.isSilent(tab));
  }

  /** Gives the way to withdraw the job. A tab that has it already may still answer. */
  submit(job: Job): (why?: string) => void {
    const n = ++this.count;
    const delivery: Delivery = { job, sentTo: new Set(), ticksWithoutTab: 0 };
    this.deliveries.set(n, delivery);
    this.deliver(n, delivery);
    return (why) => {
      if (!this.deliveries.has(n)) return;
      delivery.withdrawn = true;
      for (const tab of delivery.sentTo) tab.send({ type: 'gone', n, why });
      if (delivery.sentTo.size === 0) this.deliveries.delete(n);
    };
  }

  join(tab: Tab): void {
    this.quiet.set(tab, 0);
    this.deliverAll();
  }

  leave(tab: Tab): void {
    this.quiet.delete(tab);
    for (const [n, { sentTo, withdrawn }] of this.deliveries) {
      sentTo.delete(tab);
      if (withdrawn && sentTo.size === 0) this.deliveries.delete(n);
    }
    this.takeFrom(tab);
  }

  hear(tab: Tab, frame: FromTab): void {
    if (!this.quiet.has(tab)) return;
    if (frame.type === 'frozen') {
      this.silence(tab);
      return;
    }
    const wasSilent = this.isSilent(tab);
    this.quiet.set(tab, 0);
    if (frame.type === 'answer') this.finish(tab, frame.n, frame.body);
    if (wasSilent) this.deliverAll();
  }

  tick(): void {
    const owing = new Set<Tab>();
    const why = this.quiet.size > 0 ? 'frozen' : 'closed';
    for (const delivery of this.deliveries.values()) {
      if (delivery.tab) owing.add(delivery.tab);
      else if (!delivery.withdrawn && ++delivery.ticksWithoutTab === WAIT_FOR_TAB) delivery.job.stranded?.(why);
    }
    for (const tab of owing) {
      const quiet = (this.quiet.get(tab) ?? 0) + 1;
      this.quiet.set(tab, quiet);
      if (quiet === PING_AFTER) tab.send({ type: 'ping' });
      if (quiet === SILENT_AFTER) this.silence(tab);
    }
  }

  private finish(tab: Tab, n: number, body: string): void {
    const delivery = this.deliveries.get(n);
    if (!delivery) return;
    this.deliveries.delete(n);
    for (const other of delivery.sentTo) if (other !== tab) other.send({ type: 'gone', n });
    delivery.job.answered(body);
  }

  private isSilent(tab: Tab): boolean {
    return (this.quiet.get(tab) ?? 0) >= SILENT_AFTER;
  }

  /** It goes to the back, so that it does not take calls from the next tab when it wakes. */
  private silence(tab: Tab): void {
    this.quiet.delete(tab);
    this.quiet.set(tab, SILENT_AFTER);
    this.takeFrom(tab);
  }

  private takeFrom(tab: Tab): void {
    for (const delivery of this.deliveries.values()) if (delivery.tab === tab) delivery.tab = undefined;
    this.deliverAll();
  }

  private deliverAll(): void {
    for (const [n, delivery] of this.deliveries) if (!delivery.tab && !delivery.withdrawn) this.deliver(n, delivery);
  }

  private deliver(n: number, delivery: Delivery): void {
    const tab = this.serving;
    if (!tab) return;
    const { kind, id, body, time } = delivery.job;
    delivery.tab = tab;
    if (delivery.ticksWithoutTab < WAIT_FOR_TAB) delivery.ticksWithoutTab = 0;
    if (!delivery.sentTo.has(tab)) tab.send({ type: kind, n, id, body, time });
    delivery.sentTo.add(tab);
  }
}
