import type { Draft } from '../../core/journal/record';
import type { TicketSpan } from '../../core/policy/history/tickets';
import type { Policy } from '../../core/policy/policy';
import { buildReport } from './build-report';
import type { Overview } from './chunk-overview';
import type { Answers } from './history-queries';
import { renumbered } from './listing';
import { Numbering } from './numbering';
import { SharedHistory } from './shared-history';
import { type Lines, ChunkReader, type WantedLines } from './reader';
import type { ReplayReport } from './report';
import type { ChunkResult, SourcedBucket } from './tally';
import { textsFor } from './policy-texts';
import { awaitedLater, inOrder } from './in-order';

export interface ReplaySource {
  /** The journal in order, in runs of whole lines. It may be called again, and must then give the same runs. */
  parts(): Iterable<Lines> | AsyncIterable<Lines>;
  /** Policies' texts by the hash that they are filed under. */
  policies?: Map<string, string>;
  /** Calls that have no record yet. */
  underWay?: Draft[];
}

/** A ChunkReader, in this thread or another. */
export type Reader = {
  [Name in 'begin' | 'scan' | 'finish']: (
    ...given: Parameters<ChunkReader[Name]>
  ) => ReturnType<ChunkReader[Name]> | Promise<ReturnType<ChunkReader[Name]>>;
};

export interface Part {
  lines: Lines;
  wanted?: WantedLines;
  /** With a selection of lines: the whole part's tickets, and the answers that history need not give again. */
  known?: { tickets: TicketSpan[]; answers: Answers };
}

/** In the journal's order, and the same each time. One that is undefined is not read. */
type Parts = () => Iterable<Part | undefined> | AsyncIterable<Part | undefined>;

interface ReplayOptions {
  /** Without them, one reader works in this thread. */
  readers?: Reader[];
  /** Told how many parts have been read. */
  progress?: (parts: number) => void;
}

/** Called again for a part that had to be read again. */
type Done = (part: number, result: ChunkResult, overview?: Overview) => void;

async function* numbered(parts: Parts, only?: Set<number>) {
  let next = 0;
  for await (const each of parts()) {
    const part = next++;
    if (each && only?.has(part) !== false) yield { ...each, part };
  }
}

/** One policy's way through a journal, in the studio and in the command. */
export class Replay {
  /** Numbers the buckets of every part's result. */
  readonly buckets = new Numbering<SourcedBucket>(JSON.stringify);
  readonly past: SharedHistory;

  /** `texts` holds the policies that made the records, by hash. */
  constructor(
    private readonly policy: Policy,
    private readonly texts: Map<string, string>,
    underWay: Draft[] = [],
  ) {
    this.past = new SharedHistory(policy, underWay);
  }

  /**
   * Records are in the order that calls ended, so a call's history may lie a little after it. A part is therefore
   * answered once the next has been filed, and is read a second time only if one of its calls turns up later still.
   */
  async decide(parts: Parts, done: Done, { readers = [new ChunkReader()], progress }: ReplayOptions): Promise<void> {
    const { past } = this;
    const finishing: Promise<void>[] = [];
    const scanned = (only?: Set<number>) =>
      inOrder(readers, numbered(parts, only), (reader, part) => this.scan(reader, part, done));

    await Promise.all(readers.map(async (reader) => reader.begin(this.policy.text, this.texts)));
    let previous: (() => Promise<void>) | undefined;
    for await (const { part, entries, tickets, finish } of scanned()) {
      past.file(entries);
      past.addTickets(tickets);
      if (previous) finishing.push(awaitedLater(previous()));
      previous = finish;
      progress?.(part + 1);
    }
    await Promise.all([...finishing, previous?.()]);
    if (past.stale.size > 0) for await (const { finish } of scanned(past.stale)) await finish();
  }

  private async scan(reader: Reader, { part, lines, wanted, known }: Part & { part: number }, done: Done) {
    const { entries, tickets, questions, overview } = await reader.scan(part, lines, wanted);
    const finish = async () => {
      const answers = this.past.answer(part, questions, known?.answers);
      const decided = await reader.finish(part, answers);
      const numbers = decided.buckets.map((bucket) => this.buckets.number(bucket));
      const listing = renumbered({ entries: decided.entries, answers }, (bucket) => numbers[bucket]);
      done(part, { unreadable: decided.unreadable, listing }, overview);
    };
    return { part, entries, tickets: known?.tickets ?? tickets, finish };
  }
}

/** Decides every recorded call again, with its own time and the history that preceded it. It sends and writes nothing. */
export async function replay(policy: Policy, source: ReplaySource, options: ReplayOptions = {}): Promise<ReplayReport> {
  const run = new Replay(policy, await textsFor(policy.text, source.policies), source.underWay);
  const results: ChunkResult[] = [];
  async function* parts() {
    for await (const lines of source.parts()) yield { lines };
  }
  await run.decide(parts, (part, result) => (results[part] = result), options);
  return buildReport(policy, run.buckets.items, results);
}
