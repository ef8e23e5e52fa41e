// The one worker that remembers replays. It serves one journal, and is ended to free its memory when it is left idle.
import type { Remote } from 'comlink';
import type { Snapshot } from '../core/journal/source';
import type { JournalSource } from '../journal/search/source';
import { ownJournal } from '../storage/indexeddb/own-journal';
import { withThreads } from './runner';
import type { ApiOf } from './thread';
import { startThread } from './threads';

/** A journal, as it was at one moment. */
export interface JournalAt {
  source: JournalSource;
  snapshot: Snapshot;
}

const IDLE_MS = 10 * 60_000;

class ReplayThread {
  private readonly thread = startThread('replay');
  /** Each running job's way to fail. */
  private readonly jobs = new Map<number, (reason: Error) => void>();
  private lastJob = 0;
  private held?: Snapshot;
  private idle?: ReturnType<typeof setTimeout>;
  private isRetired = false;

  constructor(readonly source: JournalSource) {
    this.thread.onFailure((error) => {
      for (const fail of this.jobs.values()) fail(error);
      this.retire();
    });
  }

  run<Result>(snapshot: Snapshot, signal: AbortSignal, work: Work<Result>): Promise<Result> {
    const job = ++this.lastJob;
    const { worker } = this.thread;
    const borrow = () => ({
      worker,
      onFailure: (fail: (error: Error) => void) => this.jobs.set(job, fail),
      stop: () => this.end(job),
    });
    return withThreads(borrow, { signal, count: 1 }, async () => {
      clearTimeout(this.idle);
      // A thousand Blobs take a while to post, so they are not posted at every key.
      const holding = snapshot !== this.held && worker.hold((this.held = snapshot), this.source !== ownJournal);
      const [result] = await Promise.all([work(worker, job), holding]);
      return result;
    });
  }

  private end(job: number): void {
    void this.thread.worker.cancel(job);
    this.jobs.delete(job);
    if (this.isRetired) this.retire();
    else if (this.jobs.size === 0) this.idle = setTimeout(() => this.retire(), IDLE_MS);
  }

  /** It gets no more jobs, and ends when those that it has are done. */
  retire(): void {
    this.isRetired = true;
    clearTimeout(this.idle);
    if (current === this) current = undefined;
    if (this.jobs.size === 0) this.thread.stop();
  }
}

type Work<Result> = (worker: Remote<ApiOf<'replay'>>, job: number) => Promise<Result>;

let current: ReplayThread | undefined;

export async function onReplayThread<Result>(
  { source, snapshot }: JournalAt,
  signal: AbortSignal,
  work: Work<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  if (current?.source !== source) forgetReplays();
  current ??= new ReplayThread(source);
  return current.run(snapshot, signal, work);
}

/** The next replay reads every line again. */
export function forgetReplays(): void {
  current?.retire();
}
