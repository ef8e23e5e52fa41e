import type { Draft } from '../../core/journal/record';
import { sha256 } from '../../core/call/sha256';
import type { TicketSpan } from '../../core/policy/history/tickets';
import type { Policy } from '../../core/policy/policy';
import { buildReport } from './build-report';
import type { Overview } from './chunk-overview';
import type { Answers } from './history-queries';
import { SharedHistory } from './shared-history';
import { type Lines, ChunkReader, type HistoryScan, type WantedLines } from './reader';
import type { ReplayReport } from './report';
import type { ChunkResult } from './tally';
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
export interface Reader {
  scan(part: number, lines: Lines, wanted?: WantedLines): Promise<HistoryScan>;
  finish(part: number, answers: Answers): ChunkResult | Promise<ChunkResult>;
}

export interface Part {
  lines: Lines;
  wanted?: WantedLines;
  /** With a selection of lines: the whole part's tickets, and the answers that history need not give again. */
  known?: { tickets: TicketSpan[]; answers: Answers };
}

/** In the journal's order, and the same each time. One that is undefined is not read. */
type Parts = () => Iterable<Part | undefined> | AsyncIterable<Part | undefined>;

interface DecideOptions {
  past: SharedHistory;
  readers: Reader[];
  /** Told how many parts have been read. */
  progress?: (parts: number) => void;
  /** Called again for a part that had to be read again. */
  done: (part: number, result: ChunkResult, overview?: Overview) => void;
}

interface Scanned {
  part: number;
  reader: Reader;
  scan: HistoryScan;
  known: Part['known'];
}

/** Scans the parts, or `only` some, on whichever reader is idlest, and yields them in order. */
function scanned(parts: Parts, readers: Reader[], only?: Set<number>): AsyncGenerator<Scanned> {
  async function* numbered() {
    let next = 0;
    for await (const each of parts()) {
      const part = next++;
      if (each && only?.has(part) !== false) yield { ...each, part };
    }
  }
  return inOrder(readers, numbered(), async (reader, { part, lines, wanted, known }) => ({
    part,
    reader,
    known,
    scan: await reader.scan(part, lines, wanted),
  }));
}

/**
 * Records are in the order that calls ended, so a call's history may lie a little after it. A part is therefore
 * answered once the next has been filed, and is read a second time only if one of its calls turns up later still.
 */
export async function decideParts(parts: Parts, { past, readers, progress, done }: DecideOptions): Promise<void> {
  const finishing: Promise<void>[] = [];
  const finish = ({ part, reader, scan: { questions, overview }, known }: Scanned) => {
    const result = Promise.resolve(reader.finish(part, past.answer(part, questions, known?.answers)));
    finishing.push(awaitedLater(result.then((each) => done(part, each, overview))));
  };

  let previous: Scanned | undefined;
  for await (const current of scanned(parts, readers)) {
    past.file(current.scan.entries);
    past.addTickets((current.known ?? current.scan).tickets);
    if (previous) finish(previous);
    previous = current;
    progress?.(current.part + 1);
  }
  if (previous) finish(previous);
  await Promise.all(finishing);
  if (past.stale.size > 0) for await (const again of scanned(parts, readers, past.stale)) finish(again);
  await Promise.all(finishing);
}

/** Decides every recorded call again, with its own time and the history that preceded it. It sends and writes nothing. */
export async function replay(
  policy: Policy,
  source: ReplaySource,
  { progress, readers }: Partial<Pick<DecideOptions, 'progress' | 'readers'>> = {},
): Promise<ReplayReport> {
  readers ??= [new ChunkReader(policy, await textsFor(policy.text, source.policies))];
  const past = new SharedHistory(policy, source.underWay ?? []);
  const results: ChunkResult[] = [];
  async function* parts() {
    for await (const lines of source.parts()) yield { lines };
  }
  await decideParts(parts, { past, readers, progress, done: (part, result) => (results[part] = result) });
  return buildReport(policy, await sha256(policy.text), results);
}
