// What the Log lists: the shown journal under the route's filter, kept current while the tab is open.
import { useEffect } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../core/call/wording';
import { type Filter, isEmpty, type Problem } from '../../journal/search/filter';
import { coalesced, listen } from '../../storage/indexeddb/changes';
import type { JournalSource, IndexedChunk } from '../../journal/search/source';
import { PROGRESS_EVERY_MS } from '../kit/job';
import { SLOW_MS } from '../kit/use-loaded';
import { routeFilter, useRoute } from '../route';
import { Listing } from '../../jobs/search/listing';
import { Search } from '../../jobs/search/search';
import { forgetSummaries, newestChunksFirst, whenSummariesForgotten } from '../../jobs/search/summaries';

export interface View {
  /** Only when it is `done` does `listing` hold every match. */
  stage: 'opening' | 'searching' | 'done' | 'stopped' | 'failed';
  /** The journal that `chunks` are of. For a moment after another is shown, it is still the one before. */
  source?: JournalSource;
  /** The whole journal, newest first. */
  chunks: IndexedChunk[];
  total: number;
  /** The search that `listing` came from. */
  search?: Search;
  listing: Listing;
  filtered: boolean;
  /** What is wrong with the filter's text. The search is then for its other terms. */
  problems: Problem[];
  /** Present once a search has taken a while. */
  progress?: { done: number; total: number };
  failure?: string;
  /** The last listing whose rows were read. Work that is less urgent waits for this. */
  drawn?: Listing;
}

const OPENING: View = {
  stage: 'opening',
  chunks: [],
  total: 0,
  listing: new Listing([]),
  filtered: false,
  problems: [],
};

const REFRESH_MS = 100;
/** While records pour in, as in a large import, each refresh waits longer, so that drawing does not slow the import. */
const FLOOD = { records: 500, stepMs: 300, longestMs: 2500 };
const SCREENFUL = 50;
/** Once the screen is full, only the count grows, and drawing it takes a core from the search. */
const RECOUNT_MS = 600;
/** So that Back, and clearing the filter, cost nothing. */
const SEARCHES_KEPT = 4;

export const useView = create<View>(() => OPENING);

let active: Follower | undefined;

const countOf = (chunks: IndexedChunk[]) => chunks.reduce((sum, { count }) => sum + count, 0);

export const stopSearch = () => active?.stopAt({ stage: 'stopped' });
export const resumeSearch = () => active?.resume();

/** Tells `drawn` that what the user came for is on the screen, once it is `ready`. */
export function useDrawn(ready: boolean): void {
  const listing = useView((view) => view.listing);
  useEffect(() => {
    if (ready && useView.getState().drawn !== listing) useView.setState({ drawn: listing });
  }, [ready, listing]);
}

// A check in any tab may find that what this one has read was wrong.
listen(
  'derived',
  coalesced(() => Promise.resolve().then(forgetSummaries), 500),
);

/** Keeps `useView` current. Returns the way to stop. */
export function followJournal(source: JournalSource): () => void {
  let follower = (active = new Follower(source));
  const stops = [
    source.watch(() => follower.refresh()),
    useRoute.subscribe(({ filter, at, zone }, before) => {
      if (filter !== before.filter || at !== before.at || zone !== before.zone) follower.readFilter();
    }),
    whenSummariesForgotten(() => {
      follower.end();
      follower = active = new Follower(source);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    follower.end();
  };
}

class Follower {
  readonly #searches = new Map<string, Search>();
  #search: Search;
  #chunks?: IndexedChunk[];
  #running?: AbortController;
  #timer?: ReturnType<typeof setTimeout>;
  #ended = false;
  #restMs = 0;

  constructor(private readonly source: JournalSource) {
    const { filter, problems } = routeFilter();
    this.#search = this.#searchFor(filter);
    useView.setState({ source, problems });
    this.refresh();
  }

  readonly refresh = coalesced(async () => {
    try {
      const before = this.#chunks;
      this.#chunks = await newestChunksFirst(this.source);
      const floods = before && countOf(this.#chunks) - countOf(before) >= FLOOD.records;
      this.#restMs = floods ? Math.min(this.#restMs + FLOOD.stepMs, FLOOD.longestMs) : 0;
      if (!this.#ended && !this.#running && useView.getState().stage !== 'stopped') void this.#run();
      await new Promise((resolve) => setTimeout(resolve, this.#restMs));
    } catch (error) {
      if (!this.#ended) useView.setState({ stage: 'failed', failure: messageOf(error) });
    }
  }, REFRESH_MS);

  readFilter(): void {
    const { filter, problems } = routeFilter();
    const search = this.#searchFor(filter);
    useView.setState({ problems });
    if (search === this.#search) return;
    this.#search = search;
    this.stopAt({ stage: 'searching' });
    void this.#run();
  }

  /** Ends the search that is running, and shows `view`. */
  stopAt(view: Partial<View>): void {
    this.#abort();
    useView.setState({ ...view, progress: undefined });
  }

  resume(): void {
    useView.setState({ stage: 'searching' });
    this.refresh();
  }

  end(): void {
    this.#ended = true;
    this.#abort();
    useView.setState(OPENING, true);
  }

  #abort(): void {
    clearTimeout(this.#timer);
    this.#running?.abort();
    this.#running = undefined;
  }

  #searchFor(filter: Filter): Search {
    const key = JSON.stringify(filter);
    const search = this.#searches.get(key) ?? new Search(filter);
    this.#searches.delete(key);
    this.#searches.set(key, search);
    for (const old of [...this.#searches.keys()].slice(0, -SEARCHES_KEPT)) this.#searches.delete(old);
    return search;
  }

  async #run(): Promise<void> {
    const [search, chunks] = [this.#search, this.#chunks];
    if (!chunks) return;
    this.#abort();
    const { signal } = (this.#running = new AbortController());
    let [shownAt, shown] = [performance.now(), 0];

    const found = () => {
      const listing = new Listing(search.matches(chunks));
      shown = listing.count;
      return { search, listing, chunks, total: countOf(chunks), filtered: !isEmpty(search.filter) };
    };
    // While new records are searched, the last result stands.
    const soFar = ({ stage }: View): Partial<View> => (stage === 'done' ? {} : { stage: 'searching', ...found() });
    this.#timer = setTimeout(
      () => useView.setState((view) => ({ ...soFar(view), progress: { done: 0, total: 0 } })),
      SLOW_MS,
    );
    const progress = (done: number, total: number) => {
      const soon = shown < SCREENFUL && Number.isInteger(Math.log2(done));
      if (!soon && performance.now() - shownAt < (shown < SCREENFUL ? PROGRESS_EVERY_MS : RECOUNT_MS)) return;
      shownAt = performance.now();
      useView.setState((view) => ({ ...soFar(view), progress: view.progress && { done, total } }));
    };

    try {
      await search.run(chunks, { signal, progress });
      if (signal.aborted) return;
      this.stopAt({ stage: 'done', ...found() });
      if (this.#chunks !== chunks) await this.#run();
    } catch (error) {
      if (!signal.aborted) this.stopAt({ stage: 'failed', failure: messageOf(error) });
    }
  }
}
