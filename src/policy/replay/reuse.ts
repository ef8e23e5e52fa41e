// Makes a chunk's result from one that was kept: most decisions are carried over, and the others are read again.
import { ensure, once } from '../../core/policy/once';
import { covers } from '../../core/policy/operations';
import type { HistoryTerm } from '../../core/policy/policy';
import type { CallDecider } from './call-decider';
import type { Overview } from './chunk-overview';
import type { Numbering } from './numbering';
import { planFor, type CallShape } from './rule-plan';
import type { Answers } from './history-queries';
import { PolicyComparison } from './policy-comparison';
import type { Part } from './replay';
import { ENTRY_SIZE } from './report';
import type { ChunkResult, SourcedBucket } from './tally';

/** One replay's policy, and the buckets that its chunks share. */
interface ReplayContext {
  decider: CallDecider;
  buckets: Numbering<SourcedBucket>;
}

/** What a replay made of one chunk. */
export interface CachedChunk extends ChunkResult {
  by: ReplayContext;
  /** Its `calls` are numbers among the shapes of the whole journal. */
  overview: Pick<Overview, 'calls' | 'tickets'> & Partial<Pick<Overview, 'rare'>>;
  /** Names the whole journal whose history gave the listing's answers. Absent if only a part of one did. */
  history?: string;
}

/** What becomes of the decisions of one shape that were in one bucket. */
interface Step {
  /** Absent if they must be decided again. */
  bucket?: number;
  /** For each term that they need, the place of its answer among their earlier ones, if that still holds. */
  places: (number | undefined)[];
  /** The terms that have none. */
  unanswered: HistoryTerm[];
}

type Steps = (shape: number, bucket: number) => Step;

/** Asking history means reading other calls too, so it weighs more than any number of decisions. */
const HISTORY_QUERY_COST = 1e6;

/** Plans one replay from what earlier ones left. */
export class ReusePlanner {
  private readonly used = new Set<Step>();
  private readonly stepsFrom = once((base: ReplayContext) => {
    const comparison = new PolicyComparison(base.decider, this.by.decider);
    return { answered: this.steps(base, comparison, true), outdated: this.steps(base, comparison, false) };
  });
  /** For each shape, whether one of these terms counts its calls. */
  private readonly countedBy = once((terms: HistoryTerm[]) => {
    const operations = terms.flatMap((term) => term.operations);
    return this.shapes.map(({ operation }) => covers(operations, operation));
  });

  /** `history` names the whole journal as it is now. */
  constructor(
    private readonly by: ReplayContext,
    private readonly shapes: CallShape[],
    private readonly history: string,
  ) {}

  /** From whichever of a chunk's results leaves the least to do. Undefined if it has none. */
  from(results: CachedChunk[]): ChunkUpdate | undefined {
    let best: { base: CachedChunk; steps: Step[]; cost: number } | undefined;
    for (const base of results) {
      const stepOf = this.stepsFrom(base.by)[base.history === this.history ? 'answered' : 'outdated'];
      const [{ entries }, { calls }] = [base.listing, base.overview];
      const steps = new Array<Step>(calls.length);
      let cost = 0;
      for (let at = 0; at < calls.length; at++) {
        const step = (steps[at] = stepOf(calls[at] ?? 0, entries[ENTRY_SIZE * at + 1] ?? 0));
        if (step.bucket === undefined) cost += step.unanswered.length > 0 ? HISTORY_QUERY_COST : 1;
      }
      if (!best || cost < best.cost) best = { base, steps, cost };
      if (cost === 0) break;
    }
    if (!best) return undefined;
    if (best.cost >= HISTORY_QUERY_COST) for (const step of best.steps) this.used.add(step);
    return new ChunkUpdate(this.by, best.base, best.steps, this.countedBy);
  }

  /** The terms that history must be asked about, for the chunks that were planned so far. */
  unanswered(): HistoryTerm[] {
    const indexes = new Set([...this.used].flatMap(({ unanswered }) => unanswered.map(({ index }) => index)));
    return this.by.decider.policy.terms.filter(({ index }) => indexes.has(index));
  }

  private steps(base: ReplayContext, comparison: PolicyComparison, answered: boolean): Steps {
    const known: (Step | undefined)[][] = [];
    const termsOf = new Map<CallShape, Omit<Step, 'bucket'>>();
    const stepOf: Steps = (shapeNumber, bucketNumber) => {
      const [shape, sourced] = [this.shapes[shapeNumber], base.buckets.items[bucketNumber]];
      if (!shape || !sourced) throw new Error('A kept result names a shape or a bucket that is not there.');
      if (sourced.bucket.stage === 'unread')
        return { bucket: this.by.buckets.number(sourced), places: [], unanswered: [] };
      const history = ensure(termsOf, shape, () => {
        const { terms } = planFor(this.by.decider.policy, shape);
        const places = answered ? comparison.termPlaces(shape) : terms.map(() => undefined);
        return { places, unanswered: terms.filter((_, at) => places[at] === undefined) };
      });
      const carried = history.unanswered.length === 0 ? comparison.carry(shape, sourced) : undefined;
      return { bucket: carried && this.by.buckets.number(carried), ...history };
    };
    return (shape, bucket) => ((known[shape] ??= [])[bucket] ??= stepOf(shape, bucket));
  }
}

/** One chunk on its way from a kept result to a new one. */
class ChunkUpdate {
  private readonly entries: Uint32Array;
  private readonly answers: Answers = [];
  /** The places in `entries` of the decisions that are made again. A call's two are made together. */
  private readonly again: number[] = [];

  constructor(
    private readonly by: ReplayContext,
    readonly base: CachedChunk,
    steps: Step[],
    private readonly countedBy: (terms: HistoryTerm[]) => boolean[],
  ) {
    const old = base.listing;
    const entries = (this.entries = old.entries.slice());
    const isReached = (index: number, line: number | undefined) =>
      index >= 0 && index < steps.length && entries[ENTRY_SIZE * index] === line && steps[index]?.bucket === undefined;
    steps.forEach(({ bucket, places }, index) => {
      const at = ENTRY_SIZE * index;
      if (bucket === undefined || isReached(index - 1, entries[at]) || isReached(index + 1, entries[at]))
        this.again.push(at);
      entries[at + 1] = bucket ?? 0;
      entries[at + 2] = this.answers.length;
      for (const place of places)
        this.answers.push(place === undefined ? undefined : old.answers[(old.entries[at + 2] ?? 0) + place]);
    });
  }

  /** The lines to decide again, and those that the `asked` terms count. Undefined if there are none. */
  part(blob: Blob, asked: HistoryTerm[]): Part | undefined {
    const { entries, answers } = this;
    const { calls, tickets, rare } = this.base.overview;
    // By line, where its history starts if it is to be decided.
    const chosen = new Map<number, number>();
    for (const at of this.again) if (!chosen.has(entries[at] ?? 0)) chosen.set(entries[at] ?? 0, entries[at + 2] ?? 0);
    if (asked.length > 0) {
      const counted = this.countedBy(asked);
      calls.forEach((shape, index) => {
        const line = entries[ENTRY_SIZE * index] ?? 0;
        if (counted[shape] && !chosen.has(line)) chosen.set(line, -1);
      });
    }
    if (chosen.size === 0) return undefined;

    const lines = Uint32Array.from(chosen.keys()).sort();
    const starts = Int32Array.from(lines, (line) => chosen.get(line) ?? -1);
    const terms = asked.map(({ index }) => index);
    const known = { answers, tickets };
    return rare && lines.every((line) => rare.starts.has(line))
      ? { lines: rare.bytes, wanted: { lines: lines.map((line) => rare.starts.get(line) ?? 0), starts, terms }, known }
      : { lines: blob, wanted: { lines, starts, terms }, known };
  }

  /** `decided` lists the decisions that were made again. */
  result(decided: Uint32Array = new Uint32Array()): CachedChunk {
    const { by, base, again, entries, answers } = this;
    if (decided.length !== ENTRY_SIZE * again.length)
      throw new Error('The stored journal was changed from outside. Replay it again.');
    again.forEach((at, index) => (entries[at + 1] = decided[ENTRY_SIZE * index + 1] ?? 0));
    return { by, unreadable: base.unreadable, listing: { entries, answers }, overview: base.overview };
  }
}
