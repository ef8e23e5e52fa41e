// Keeps one journal's replays, and their history, off the page's thread. A large one is spread over workers of its own.
import { sha256 } from '../core/call/sha256';
import type { Snapshot } from '../core/journal/source';
import type { Policy } from '../core/policy/policy';
import { parseOrThrow, parsePolicy } from '../core/syntax/parse';
import type { Filter } from '../journal/search/filter';
import { sameSummary } from '../journal/search/summary';
import { compareReplays } from '../policy/replay/compare';
import { narrowReport } from '../journal/replay-filter';
import { IncrementalReplay, type Journal } from '../policy/replay/incremental';
import type { Reader } from '../policy/replay/replay';
import type { PolicyName, ReplayReport } from '../policy/replay/report';
import { type RuleCounts, ruleCountsOf } from '../policy/replay/rule-counts';
import { withBytes } from '../storage/indexeddb/with-bytes';
import { inOrder, type Progress } from './runner';
import { withWorkers } from './threads';
import { StoredChunkReader } from './replay-reader';

export interface ReplayRequest {
  text: string;
  /** The saved policy, if `text` is to be compared with it as well. */
  saved?: Omit<PolicyName, 'name'>;
  filter?: Filter;
}

export interface Replays {
  recorded: ReplayReport;
  /** Absent if it was not asked for. It is `recorded` itself if the saved policy made every record. */
  saved?: ReplayReport;
}

/** Less than this is done sooner than more workers would start. */
const WORTH_SPREADING = 4 * 2 ** 20;

const TELL_EVERY_MS = 100;

let matched: { filter?: Filter; lines: Map<string, Uint32Array | undefined> } = { lines: new Map() };
let replays = new IncrementalReplay();
let held: Promise<Journal> = Promise.resolve({ chunks: [], underWay: [] });
const running = new Map<number, AbortController>();

/** A segment is never rewritten, nor is an opened journal. The tail is, so its chunks go by what they hold. */
async function journalOf({ chunks, policies, underWay }: Snapshot, isOpened: boolean): Promise<Journal> {
  const named = chunks.map(async ({ blob, key }, place) => ({
    blob,
    id: isOpened || key !== undefined ? `${key ?? place} ${blob.size}` : await withBytes(blob, sha256),
  }));
  return { chunks: await Promise.all(named), policies, underWay };
}

async function asJob<Result>(job: number, work: (journal: Journal, signal: AbortSignal) => Promise<Result>) {
  const control = new AbortController();
  running.set(job, control);
  try {
    return await work(await held, control.signal);
  } catch (error) {
    // What was kept may be the cause.
    if (!control.signal.aborted) replays = new IncrementalReplay();
    throw error;
  } finally {
    running.delete(job);
  }
}

type Readers = (Reader & Pick<StoredChunkReader, 'match'>)[];

/** Lends readers for so many bytes: one in this thread, or from `spreadFrom` bytes on a worker for each core. */
const readersFor =
  (signal: AbortSignal, spreadFrom = WORTH_SPREADING) =>
  (bytes: number, job: (readers: Readers) => Promise<void>) =>
    bytes < spreadFrom ? job([new StoredChunkReader(signal)]) : withWorkers('replay-part', { signal }, job);

/** The matches of the last filter are kept, since the next edit is usually tried on the same calls. */
async function matchesOf({ chunks }: Journal, filter: Filter, signal: AbortSignal, progress: (chunks: number) => void) {
  const known = sameSummary(filter, matched.filter) ? matched.lines : undefined;
  const lines = new Map(chunks.map(({ id }) => [id, known?.get(id)]));
  const left = chunks.filter(({ id }) => !lines.get(id));
  const bytes = left.reduce((sum, { blob }) => sum + blob.size, 0);
  let done = chunks.length - left.length;
  await readersFor(signal)(bytes, async (readers) => {
    const matching = inOrder(readers, left, async (reader, { id, blob }) => ({
      id,
      found: await reader.match(blob, filter),
    }));
    for await (const { id, found } of matching) {
      lines.set(id, found);
      progress(++done);
    }
  });
  matched = { filter, lines };
  return chunks.map(({ id }) => lines.get(id) ?? new Uint32Array());
}

async function replayAll(
  journal: Journal,
  policy: Policy,
  { saved, filter }: ReplayRequest,
  signal: AbortSignal,
  progress: Progress,
): Promise<Replays> {
  const { length } = journal.chunks;
  const passes = 1 + Number(saved !== undefined) + Number(filter !== undefined);
  let toldAt = 0;
  const inPass = (pass: number) => (chunks: number) => {
    if (performance.now() - toldAt < TELL_EVERY_MS) return;
    toldAt = performance.now();
    progress(pass * length + chunks, passes * length);
  };
  const replayOne = (each: Policy, pass: number) =>
    replays.replay(each, journal, { withReaders: readersFor(signal), progress: inPass(pass) });

  const recorded = await replayOne(policy, 0);
  const compared =
    saved && recorded.madeBy.some((hash) => hash !== saved.hash)
      ? compareReplays(policy, recorded, await replayOne(parseOrThrow(saved.text), 1))
      : undefined;
  const matches = filter && (await matchesOf(journal, filter, signal, inPass(passes - 1)));
  const shown = (report: ReplayReport) => (matches ? narrowReport(report, matches) : report);
  const first = shown(recorded);
  return { recorded: first, saved: compared ? shown(compared) : saved && first };
}

export const api = {
  /** The journal for the jobs that begin after this. It must be the same journal each time, as it is at that moment. */
  hold(snapshot: Snapshot, isOpened: boolean): void {
    held = journalOf(snapshot, isOpened);
  },
  replay(job: number, request: ReplayRequest, progress: Progress): Promise<Replays> {
    const policy = parseOrThrow(request.text);
    return asJob(job, (journal, signal) => replayAll(journal, policy, request, signal, progress));
  },
  /** In this thread alone, as no one asked for it. Undefined if the text has an error. */
  async count(job: number, text: string, from: number): Promise<RuleCounts | undefined> {
    const parsed = parsePolicy(text);
    if (!parsed.ok) return undefined;
    const { policy } = parsed;
    return asJob(job, async (journal, signal) => {
      const report = await replays.replay(policy, journal, { from, withReaders: readersFor(signal, Infinity) });
      return ruleCountsOf(report, policy);
    });
  },
  cancel: (job: number) => running.get(job)?.abort(),
};
