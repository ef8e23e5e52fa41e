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

interface DecideOptions {
  /** The policies that made the records, by hash. */
  texts: Map<string, string>;
  past: SharedHistory;
  /** Numbers the buckets of every part's result. */
  buckets: Numbering<SourcedBucket>;
  readers: Reader[];
  /** Told how many parts have been read. */
  progress?: (parts: number) => void;
  /** Called again for a part that had to be read again. */
  done: (part: number, result: ChunkResult, overview?: Overview) => void;
}

async function* numbered(parts: Parts, only?: Set<number>) {
  let next = 0;
  for await (const each of parts()) {
    const part = next++;
    if (each && only?.has(part) !== false) yield { ...each, part };
  }
}

/**
 * Records are in the order that calls ended, so a call's history may lie a little after it. A part is therefore
 * answered once the next has been filed, and is read a second time only if one of its calls turns up later still.
 */
export async function decideParts(
  parts: Parts,
  { texts, past, buckets, readers, progress, done }: DecideOptions,
): Promise<void> {
  const finishing: Promise<void>[] = [];
  const scanned = (only?: Set<number>) =>
    inOrder(readers, numbered(parts, only), async (reader, { part, lines, wanted, known }) => {
      const { entries, tickets, questions, overview } = await reader.scan(part, lines, wanted);
      const finish = async () => {
        const {
          unreadable,
          listing,
          buckets: own,
        } = await reader.finish(part, past.answer(part, questions, known?.answers));
        const numbers = own.map((bucket) => buckets.number(bucket));
        done(part, { unreadable, listing: renumbered(listing, (bucket) => numbers[bucket]) }, overview);
      };
      return {
        part,
        entries,
        tickets: known?.tickets ?? tickets,
        answer: () => finishing.push(awaitedLater(finish())),
      };
    });

  await Promise.all(readers.map(async (reader) => reader.begin(past.policy.text, texts)));
  let answerPrevious: (() => void) | undefined;
  for await (const { part, entries, tickets, answer } of scanned()) {
    past.file(entries);
    past.addTickets(tickets);
    answerPrevious?.();
    answerPrevious = answer;
    progress?.(part + 1);
  }
  answerPrevious?.();
  await Promise.all(finishing);
  if (past.stale.size > 0) for await (const { answer } of scanned(past.stale)) answer();
  await Promise.all(finishing);
}

/** Decides every recorded call again, with its own time and the history that preceded it. It sends and writes nothing. */
export async function replay(
  policy: Policy,
  source: ReplaySource,
  { progress, readers = [new ChunkReader()] }: Partial<Pick<DecideOptions, 'progress' | 'readers'>> = {},
): Promise<ReplayReport> {
  const texts = await textsFor(policy.text, source.policies);
  const past = new SharedHistory(policy, source.underWay ?? []);
  const buckets = new Numbering<SourcedBucket>(JSON.stringify);
  const results: ChunkResult[] = [];
  async function* parts() {
    for await (const lines of source.parts()) yield { lines };
  }
  await decideParts(parts, {
    texts,
    past,
    buckets,
    readers,
    progress,
    done: (part, result) => (results[part] = result),
  });
  return buildReport(policy, buckets.items, results);
}
