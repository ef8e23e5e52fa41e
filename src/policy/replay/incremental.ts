// A replay whose work follows the size of the edit. A property test holds its report equal to that of `replay`.
import { sha256 } from '../../core/call/sha256';
import type { Snapshot } from '../../core/journal/source';
import type { Policy } from '../../core/policy/policy';
import { buildReport } from './build-report';
import { Numbering } from './numbering';
import type { Overview } from './chunk-overview';
import { shapeKey } from './rule-plan';
import { type CachedChunk, ReusePlanner } from './reuse';
import { type Part, type Reader, Replay } from './replay';
import type { ReplayReport } from './report';
import { CallDecider } from './call-decider';
import type { ChunkResult } from './tally';
import { textsFor } from './policy-texts';

export interface Journal extends Pick<Snapshot, 'policies' | 'underWay'> {
  /** The same id must always mean the same bytes. */
  chunks: { id: string; blob: Blob }[];
}

interface IncrementalOptions {
  /** Replays only the chunks from this one on. A decision that needs earlier history may then be one that cannot be told. */
  from?: number;
  /** Lends readers for so many bytes. Without it, one reader works in this thread. */
  withReaders?: (bytes: number, job: (readers?: Reader[]) => Promise<void>) => Promise<void>;
  /** Told how many chunks are done. */
  progress?: (chunks: number) => void;
}

/** For the saved policy, the draft, and a draft that was overtaken before it had gone through the whole journal. */
const RESULTS_A_CHUNK = 3;

const MOST_RARE_BYTES = 32 * 2 ** 20;

/** Replays one journal as it and its policy change, and keeps what came of each chunk. */
export class IncrementalReplay {
  /** The most recently used first. */
  private kept = new Map<string, CachedChunk[]>();
  private readonly shapes = new Numbering(shapeKey);
  private rareBytes = 0;

  async replay(policy: Policy, journal: Journal, options: IncrementalOptions = {}): Promise<ReplayReport> {
    const { from = 0, progress } = options;
    const withReaders = options.withReaders ?? ((_, job) => job());
    const texts = await textsFor(policy.text, journal.policies);
    const ids = journal.chunks.map(({ id }) => id);
    const history = await sha256(JSON.stringify([ids, journal.underWay]));
    this.keepOnly(ids);

    const run = new Replay(policy, texts, journal.underWay);
    const by = { decider: new CallDecider(policy, texts), buckets: run.buckets };
    const planner = new ReusePlanner(by, this.shapes.items, history);
    const chunks = journal.chunks
      .slice(from)
      .map(({ id, blob }) => ({ id, blob, update: planner.from(this.kept.get(id) ?? []) }));
    const asked = chunks.every(({ update }) => update) ? planner.unanswered() : policy.terms;

    const results: CachedChunk[] = [];
    const keep = (at: number, result: CachedChunk) => {
      results[at] = result;
      const { id, update } = chunks[at] ?? {};
      if (id !== undefined) this.keep(id, result, update?.base);
    };
    const parts = chunks.map(({ blob, update }, at): Part | undefined => {
      if (!update) return { lines: blob, wanted: 'overview' };
      const part = update.part(blob, asked);
      if (part) return part;
      run.past.addTickets(update.base.overview.tickets);
      keep(at, update.result());
      return undefined;
    });

    const done = (at: number, result: ChunkResult, overview?: Overview) => {
      const { update } = chunks[at] ?? {};
      if (update) keep(at, update.result(result.listing.entries));
      else if (overview) keep(at, { ...result, by, overview: this.adopt(overview) });
    };
    const bytes = parts.reduce((sum, part) => sum + (part?.lines instanceof Blob ? part.lines.size : 0), 0);
    await withReaders(bytes, (readers) => run.decide(() => parts, done, { readers, progress }));

    // Only now is it known that no call turned up late.
    if (from === 0 || asked.length === 0) for (const result of results) result.history = history;
    return buildReport(policy, run.buckets.items, results);
  }

  private keepOnly(ids: string[]): void {
    const present = new Set(ids);
    this.kept = new Map([...this.kept].filter(([id]) => present.has(id)));
    this.rareBytes = 0;
    for (const [latest] of this.kept.values()) this.rareBytes += latest?.overview.rare?.bytes.length ?? 0;
  }

  private keep(id: string, result: CachedChunk, base = result): void {
    const others = new Set([base, ...(this.kept.get(id) ?? [])]);
    const { text } = result.by.decider.policy;
    const earlier = [...others].filter(({ by }) => by.decider.policy.text !== text);
    this.kept.set(id, [result, ...earlier].slice(0, RESULTS_A_CHUNK));
  }

  private adopt({ shapes, calls, tickets, rare }: Overview): CachedChunk['overview'] {
    const numbers = shapes.map((shape) => this.shapes.number(shape));
    const fits = this.rareBytes + rare.bytes.length <= MOST_RARE_BYTES;
    if (fits) this.rareBytes += rare.bytes.length;
    return { calls: calls.map((shape) => numbers[shape] ?? 0), tickets, rare: fits ? rare : undefined };
  }
}
