// While the editor is shown, replays its text in the background, and says what each rule decides.
import { useEffect } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../core/call/wording';
import type { JournalSource } from '../../journal/search/source';
import type { RuleCounts } from '../../policy/replay/rule-counts';
import { countRules } from '../../jobs/replay';
import type { JournalAt } from '../../jobs/replay-thread';
import { useJournal } from '../journal-store';
import { draftText, usePolicy } from '../policy-store';

export type Counting =
  | { stage: 'counting' | 'error-in-text' }
  | { stage: 'failed'; message: string }
  | { stage: 'counted'; counts: RuleCounts; isWhole: boolean };

interface CountsState {
  /** Always of the editor's text as it is now. */
  counting: Counting;
  /** Records were added or removed, and the counts are from before that. */
  isBehind: boolean;
  /** Whether the last count met a call. It stays from key to key. */
  hasCalls: boolean;
}

const UNCOUNTED = { counting: { stage: 'counting' }, isBehind: false } as const;

export const useCounts = create<CountsState>(() => ({ ...UNCOUNTED, hasCalls: false }));

/** Keys that come faster than this start no count. */
const KEY_PAUSE_MS = 60;

/** While agents keep adding records, counting them takes at most about a tenth of one core. */
const LEAST_REST_MS = 2000;
const REST_FOR_WORK = 10;

class Counter {
  /** Typing goes on with one snapshot, so that what history answered for it still holds. */
  private held?: { journal: Promise<JournalAt>; changes: number };
  /** How often the journal has changed. */
  private changes = 0;
  /** Present while a count is under way, or is about to be. */
  private run?: AbortController;
  private restUntil = 0;

  constructor(private readonly source: JournalSource) {}

  /** The counts of the earlier text go at once. */
  textChanged(): void {
    useCounts.setState(UNCOUNTED);
    this.countIn(KEY_PAUSE_MS);
  }

  journalChanged(): void {
    this.changes++;
    if (!useCounts.getState().isBehind) useCounts.setState({ isBehind: true });
    this.catchUp();
  }

  /** A hidden tab leaves new records uncounted until it is seen again. */
  catchUp(): void {
    if (this.run || document.hidden || this.held?.changes === this.changes) return;
    this.held = undefined;
    this.countIn(Math.max(KEY_PAUSE_MS, this.restUntil - performance.now()));
  }

  stop(): void {
    this.run?.abort();
  }

  private countIn(ms: number): void {
    this.stop();
    const { signal } = (this.run = new AbortController());
    setTimeout(() => signal.aborted || void this.count(signal), ms);
  }

  private async count(signal: AbortSignal): Promise<void> {
    const [started, text, { source }] = [performance.now(), draftText(), this];
    this.held ??= { journal: source.snapshot().then((snapshot) => ({ source, snapshot })), changes: this.changes };
    const { journal, changes } = this.held;
    const show = (counting: Counting) => {
      if (signal.aborted) return;
      const hasCalls = counting.stage === 'counted' ? counting.counts.calls > 0 : useCounts.getState().hasCalls;
      useCounts.setState({ counting, isBehind: changes !== this.changes, hasCalls });
    };
    try {
      const { counting } = useCounts.getState();
      const wholeOnly = counting.stage === 'counted' && counting.isWhole;
      let hasError = true;
      for await (const { isWhole, ...counts } of countRules(await journal, text, { signal, wholeOnly })) {
        hasError = false;
        show({ stage: 'counted', counts, isWhole });
      }
      if (hasError) show({ stage: 'error-in-text' });
    } catch (error) {
      if (signal.aborted) return;
      show({ stage: 'failed', message: messageOf(error) });
      // The next key or record tries again, with a new snapshot.
      this.held = this.run = undefined;
      return;
    }
    if (signal.aborted) return;
    this.run = undefined;
    this.restUntil = performance.now() + Math.max(LEAST_REST_MS, REST_FOR_WORK * (performance.now() - started));
    this.catchUp();
  }
}

/** Keeps `useCounts` up to date while the calling component is shown. */
export function useCounting(): void {
  const source = useJournal((shown) => shown.source);
  useEffect(() => {
    const counter = new Counter(source);
    const catchUp = () => counter.catchUp();
    const stopWatching = source.watch(() => counter.journalChanged());
    const stopFollowing = usePolicy.subscribe((now, before) => {
      if (draftText(now) !== draftText(before)) counter.textChanged();
    });
    document.addEventListener('visibilitychange', catchUp);
    counter.textChanged();
    return () => {
      counter.stop();
      stopWatching();
      stopFollowing();
      document.removeEventListener('visibilitychange', catchUp);
      useCounts.setState(UNCOUNTED);
    };
  }, [source]);
}
