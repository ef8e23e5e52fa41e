/** What changed. A listener reads the database to learn how. */
export type Topic = 'journal' | 'derived' | 'pending' | 'policy' | 'outbox' | `setting:${string}`;

/** What a tab shows of the journal is then out of date, so each reloads. */
export const NEW_JOURNAL: Topic = 'setting:new-journal';

const listeners = new EventTarget();

interface Announcement {
  topics: Topic[];
  /** The ids of the pending calls that were added, changed or dropped. */
  calls: string[];
}

function tell({ topics, calls }: Announcement): void {
  for (const topic of topics) listeners.dispatchEvent(new CustomEvent(topic, { detail: calls }));
}

let channel: BroadcastChannel | undefined;

/** It is opened when first used, so that importing this file starts nothing. */
function otherTabs(): BroadcastChannel {
  if (!channel) {
    channel = new BroadcastChannel('okay-guard:changes');
    channel.addEventListener('message', (event: MessageEvent<Announcement>) => tell(event.data));
  }
  return channel;
}

/** Tells this tab, and every other tab and worker. Call it after the transaction is done. */
export function announce(what: Topic | Topic[], calls: string[] = []): void {
  const announcement = { topics: [what].flat(), calls };
  otherTabs().postMessage(announcement);
  tell(announcement);
}

/** Returns the way to stop. */
export function listen(topic: Topic, changed: (event: Event) => void): () => void {
  otherTabs();
  listeners.addEventListener(topic, changed);
  return () => listeners.removeEventListener(topic, changed);
}

/** Calls `refresh`, as `coalesced` does, with the ids of the pending calls that have changed since it last ran. */
export function listenForCalls(refresh: (ids: string[]) => Promise<unknown>, pauseMs = 0): void {
  const changed = new Set<string>();
  const run = coalesced(() => {
    const ids = [...changed];
    changed.clear();
    return refresh(ids);
  }, pauseMs);
  listen('pending', (event) => {
    for (const id of (event as CustomEvent<string[]>).detail) changed.add(id);
    run();
  });
}

/** Wraps a refresh so that runs never overlap, are at least `pauseMs` apart, and a last one follows the last request. */
export function coalesced(refresh: () => Promise<unknown>, pauseMs = 0): () => void {
  let wanted = 0;
  const run = async () => {
    for (let served = 0; served < wanted;) {
      served = wanted;
      await refresh().catch(reportError);
      if (pauseMs > 0) await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
    wanted = 0;
  };
  return () => {
    if (wanted++ === 0) void run();
  };
}
