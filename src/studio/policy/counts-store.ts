// While the editor is shown, replays its text in the background, and says what each rule decides.
import { useEffect } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../core/call/wording';
import type { JournalSource } from '../../journal/search/source';
import type { RuleCounts } from '../../policy/replay/rule-counts';
import { countRules } from '../../jobs/replay';
import type { JournalAt } from '../../jobs/replay-thread';
import { useJournal } from '../journal-store';
import { draftText, onTextChanged } from '../policy-store';

type Counting =
  | { stage: 'counting' | 'error-in-text' }
  | { stage: 'failed'; message: string }
  | { stage: 'counted'; counts: RuleCounts; isWhole: boolean };

export interface CountsState {
  /** Always of the editor's text as it is now. */
  counting: Counting;
  /** Records were added or removed, and the counts are from before that. */
  isBehind: boolean;
  /** Whether the last count met a call. It stays from key to key. */
  hasCalls: boolean;
}

const UNCOUNTED = { counting: { stage: 'counting' }, isBehind: false } as const;

export const useCounts = create<CountsState>(() => ({ ...UNCOUNTED, hasCalls: false }));

/** The counts, once they have met a call. */
export const shownCounts = ({ counting }: CountsState) =>
  counting.stage === 'counted' && counting.counts.calls > 0 ? counting.counts : undefined;

/** Keys that come faster than this start no count. */
const KEY_PAUSE_MS = 60;

/** While agents keep adding records, counting them takes at most about a tenth of one core. */
const LEAST_REST_MS = 2000;
const REST_FOR_WORK = 10;

/** Keeps `useCounts` up to date, and gives the way to stop. */
function startCounting(source: JournalSource): () => void {
  /** Typing goes on with one snapshot, so that what history answered for it still holds. */
  let held: { journal: Promise<JournalAt>; changes: number } | undefined;
  /** How often the journal has changed. */
  let changes = 0;
  /** Present while a count is under way, or is about to be. */
  let run: AbortController | undefined;
  let restUntil = 0;

  /** The counts of the earlier text go at once. */
  function textChanged(): void {
    useCounts.setState(UNCOUNTED);
    countIn(KEY_PAUSE_MS);
  }

  function journalChanged(): void {
    changes++;
    if (!useCounts.getState().isBehind) useCounts.setState({ isBehind: true });
    catchUp();
  }

  /** A hidden tab leaves new records uncounted until it is seen again. */
  function catchUp(): void {
    if (run || document.hidden || held?.changes === changes) return;
    held = undefined;
    countIn(Math.max(KEY_PAUSE_MS, restUntil - performance.now()));
  }

  function countIn(ms: number): void {
    run?.abort();
    const { signal } = (run = new AbortController());
    setTimeout(() => signal.aborted || void count(signal), ms);
  }

  async function count(signal: AbortSignal): Promise<void> {
    const [started, text] = [performance.now(), draftText()];
    const counted = (held ??= { journal: source.snapshot().then((snapshot) => ({ source, snapshot })), changes });
    const show = (counting: Counting) => {
      if (signal.aborted) return;
      const hasCalls = counting.stage === 'counted' ? counting.counts.calls > 0 : useCounts.getState().hasCalls;
      useCounts.setState({ counting, isBehind: counted.changes !== changes, hasCalls });
    };
    try {
      const { counting } = useCounts.getState();
      const wholeOnly = counting.stage === 'counted' && counting.isWhole;
      let hasError = true;
      for await (const { isWhole, ...counts } of countRules(await counted.journal, text, { signal, wholeOnly })) {
        hasError = false;
        show({ stage: 'counted', counts, isWhole });
      }
      if (hasError) show({ stage: 'error-in-text' });
    } catch (error) {
      show({ stage: 'failed', message: messageOf(error) });
      // The next key or record tries again, with a new snapshot.
      if (!signal.aborted) held = run = undefined;
      return;
    }
    if (signal.aborted) return;
    run = undefined;
    restUntil = performance.now() + Math.max(LEAST_REST_MS, REST_FOR_WORK * (performance.now() - started));
    catchUp();
  }

  const stops = [source.watch(journalChanged), onTextChanged(textChanged)];
  document.addEventListener('visibilitychange', catchUp);
  textChanged();
  return () => {
    run?.abort();
    for (const stop of stops) stop();
    document.removeEventListener('visibilitychange', catchUp);
    useCounts.setState(UNCOUNTED);
  };
}

/** Counts while the calling component is shown. */
export function useCounting(): void {
  const source = useJournal((shown) => shown.source);
  useEffect(() => startCounting(source), [source]);
}
