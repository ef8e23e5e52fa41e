// A replay whose work follows the size of the edit. A property test holds its report equal to that of `replay`.
import { sha256 } from '../../core/call/sha256';
import type { Snapshot } from '../../core/journal/source';
import { ensure } from '../../core/policy/once';
import type { Policy } from '../../core/policy/policy';
import { gather } from './gather';
import type { KeptChunk } from './kept-chunk';
import { Numbering } from './numbering';
import type { Overview } from './overview';
import { SharedHistory } from './past';
import { type Shape, shapeKey } from './plan';
import { ChunkReader } from './reader';
import { type Redo, Redoing } from './redo';
import { decideParts, type Part, type Reader } from './replay';
import { renumbered } from './listing';
import type { ReplayReport } from './report';
import { Rerun } from './rerun';
import { RuleMatcher } from './rule-matcher';
import type { ChunkResult, SourcedBucket } from './tally';
import { textsFor } from './texts';

export interface Journal extends Pick<Snapshot, 'policies' | 'underWay'> {
  /** The same id must always mean the same bytes. */
  chunks: { id: string; blob: Blob }[];
}

export type WithReaders = (
  work: { texts: Map<string, string>; bytes: number },
  job: (readers: Reader[]) => Promise<void>,
) => Promise<void>;

export interface IncrementalOptions {
  /** Replays only the chunks from this one on. A decision that needs earlier history may then be one that cannot be told. */
  from?: number;
  /** Lends readers for the policy and `texts`, to read so many bytes. Without it, one reader works in this thread. */
  withReaders?: WithReaders;
  /** Told how many chunks are done. */
  progress?: (chunks: number) => void;
}

/** For the saved policy, the draft, and a draft that was overtaken before it had gone through the whole journal. */
const RESULTS_A_CHUNK = 3;

const MOST_RARE_BYTES = 32 * 2 ** 20;

/** Replays one journal as it and its policy change, and keeps what came of each chunk. */
export class IncrementalReplay {
  /** The most recently used first. */
  private kept = new Map<string, KeptChunk[]>();
  private readonly shapes = new Numbering<Shape>(shapeKey);
  private rareBytes = 0;

  async replay(policy: Policy, journal: Journal, options: IncrementalOptions = {}): Promise<ReplayReport> {
    const { from = 0, progress } = options;
    const texts = await textsFor(policy.text, journal.policies);
    const ids = journal.chunks.map(({ id }) => id);
    const history = await sha256(JSON.stringify([ids, journal.underWay]));
    this.keepOnly(ids);

    const by = {
      rerun: new Rerun(policy, new RuleMatcher(policy, texts)),
      buckets: new Numbering<SourcedBucket>(JSON.stringify),
    };
    const redoing = new Redoing(by, this.shapes.items, history);
    const chunks = journal.chunks
      .slice(from)
      .map(({ id, blob }) => ({ id, blob, redo: redoing.from(this.kept.get(id) ?? []) }));
    const asked = chunks.every(({ redo }) => redo) ? redoing.unanswered() : policy.terms;

    const past = new SharedHistory(policy, journal.underWay);
    const results: KeptChunk[] = [];
    const keep = (at: number, result: KeptChunk) => {
      results[at] = result;
      const { id, redo } = chunks[at] ?? {};
      if (id !== undefined) this.keep(id, result, redo);
    };
    const parts = chunks.map(({ blob, redo }, at): Part | undefined => {
      if (!redo) return { lines: blob, wanted: 'overview' };
      const part = redo.part(blob, asked);
      if (part) return part;
      past.addTickets(redo.base.overview.tickets);
      keep(at, redo.result());
      return undefined;
    });

    const done = (at: number, { unreadable, buckets, listing }: ChunkResult, overview?: Overview) => {
      const numbers = buckets.map((bucket) => by.buckets.number(bucket));
      const { redo } = chunks[at] ?? {};
      if (redo) keep(at, redo.result({ numbers, listing }));
      else if (overview) {
        const entries = renumbered(listing.entries, (bucket) => numbers[bucket]);
        keep(at, { by, unreadable, listing: { ...listing, entries }, overview: this.adopt(overview) });
      }
    };
    const withReaders: WithReaders = options.withReaders ?? ((_, job) => job([new ChunkReader(policy, texts)]));
    const bytes = parts.reduce((sum, part) => sum + (part?.lines instanceof Blob ? part.lines.size : 0), 0);
    await withReaders({ texts, bytes }, (readers) => decideParts(() => parts, { past, readers, progress, done }));

    // Only now is it known that no call turned up late.
    if (from === 0 || asked.length === 0) for (const result of results) result.history = history;
    const whole = results.map(({ unreadable, listing }) => ({ unreadable, listing, buckets: by.buckets.items }));
    return gather(policy, await sha256(policy.text), whole);
  }

  private keepOnly(ids: string[]): void {
    const present = new Set(ids);
    this.kept = new Map([...this.kept].filter(([id]) => present.has(id)));
    this.rareBytes = 0;
    for (const [latest] of this.kept.values()) this.rareBytes += latest?.overview.rare?.bytes.length ?? 0;
  }

  private keep(id: string, result: KeptChunk, redo?: Redo): void {
    const others = new Set([...(redo ? [redo.base] : []), ...ensure(this.kept, id, (): KeptChunk[] => [])]);
    const { text } = result.by.rerun.policy;
    const earlier = [...others].filter(({ by }) => by.rerun.policy.text !== text);
    this.kept.set(id, [result, ...earlier].slice(0, RESULTS_A_CHUNK));
  }

  private adopt({ shapes, calls, tickets, rare }: Overview): KeptChunk['overview'] {
    const numbers = shapes.map((shape) => this.shapes.number(shape));
    const fits = this.rareBytes + rare.bytes.length <= MOST_RARE_BYTES;
    if (fits) this.rareBytes += rare.bytes.length;
    return { calls: calls.map((shape) => numbers[shape] ?? 0), tickets, rare: fits ? rare : undefined };
  }
}
