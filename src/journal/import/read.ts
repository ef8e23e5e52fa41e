import { isObject, type Json } from '../../core/call/json';
import type { ObservedCall } from '../../core/call/observed-call';
import { messageOf } from '../../core/call/wording';
import { NOT_UTF8 } from '../../core/text/decode';
import { type FoundCall, MAY_BE_OLD, noCounts, PATIENCE_BYTES, type Reading } from './call';
import { entriesOf, type Entry, ONLY_CR } from './entries';
import { FORMATS } from './formats';
import { type Choices, observed } from './observed';
import { answerDigestOf, resultOf } from './once/content';
import type { Recorded } from './once/recorded';
import { candidatesOf, type NewCall, Deduplicator } from './once/deduplicator';
import { isSame } from './once/same-call';
import { type Run, Shared, Transcript } from './transcript';
import { UNREAD } from './unknown-shapes';
import { openWrappings } from './wrappings';

export interface ReadOptions extends Choices {
  /** The files are still being written, so an unfinished last line, and calls that may yet get a result, are left. */
  growing?: boolean;
  /** A run's last calls are left if they have no result, even where the file goes on with other runs. */
  leaveUnfinished?: boolean;
  /** Runs in two files are two, where nothing but their likeness says that they are one. */
  separateFiles?: boolean;
  /** Also reads a file that version 0.1 may have imported. */
  evenIfOld?: boolean;
  /** The present. With it, an unanswered last call that is under an hour old is left. */
  now?: number;
}

/** Takes new calls, with the bytes read so far. It may throw to stop the reading. */
type Take = (calls: ObservedCall[], position: number) => Promise<void> | void;

/** Calls are sorted about this many at a time. */
const BATCH = 1000;
/** A run with no name is recognised by at least this many of its first calls, and at most this many. */
const [LEAST_OPENING, MOST_OPENING] = [200, 2000];
const STILL_AT_WORK_MS = 3_600_000;
const WHAT_IS_READ = `Import calls reads these, as JSON or JSON lines: ${FORMATS.map(({ title }) => title).join(', ')}.`;
const UNREAD_FILE = `has tool calls in a shape that is not read. ${WHAT_IS_READ}`;

/** The file could not be read, as opposed to the journal. */
class Unreadable extends Error {}

/** Reads the transcripts of one import, in any formats, and gives each call that has no record once, in the files' order. */
export class TranscriptReader {
  readonly readings: Reading[] = [];
  readonly counts = noCounts();
  private readonly deduplicator: Deduplicator;
  private readonly shared: Shared;
  /** New calls behind one that another copy may yet complete. */
  private readonly held: NewCall[] = [];
  /** What the user wrote before calls that were left for later. The run's next record must not pass over it. */
  private readonly leftRequests = new WeakMap<Run, string[]>();
  private bytesBefore = 0;

  constructor(
    private readonly recorded: Recorded,
    private readonly options: ReadOptions,
    private readonly take: Take,
  ) {
    this.deduplicator = new Deduplicator(recorded, this.counts);
    this.shared = new Shared(options.separateFiles === true);
  }

  async read(file: Blob, name: string): Promise<void> {
    const reading: Reading = { name, formats: [], problems: [], problemCount: 0 };
    const transcript = new Transcript(reading, this.shared);
    this.readings.push(reading);
    try {
      if (await this.mayBeOld(file, name)) Object.assign(reading, { cause: MAY_BE_OLD, mayBeOld: true });
      else await this.readEntries(file, transcript);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      reading.cause = `could not be read (${error.message}). If it changed meanwhile, choose it again.`;
      reading.unreadable = true;
    }
    this.bytesBefore += file.size;
  }

  /** Call it after the last file. */
  async finish(): Promise<void> {
    this.shared.pairing.expire(Infinity);
    await this.handOver(Infinity, this.bytesBefore);
  }

  /** Whether version 0.1 may have imported a call of this file, and no later version has imported that call since. */
  private async mayBeOld(file: Blob, name: string): Promise<boolean> {
    if (this.options.evenIfOld || !this.recorded.hasFirstRelease) return false;
    const transcript = new Transcript({ name, formats: [], problems: [], problemCount: 0 }, new Shared(false));
    const read = openWrappings(transcript);
    for await (const entries of this.entries(file)) {
      for (const entry of entries) if ('value' in entry) read(entry.value);
      const old = await this.recorded.firstOld(await candidatesOf(transcript.found.splice(0)));
      if (!old) continue;
      await this.recorded.reach([old]);
      return !this.recorded.known.all(old.key).some((known) => isSame(known, old));
    }
    return false;
  }

  private async readEntries(file: Blob, transcript: Transcript): Promise<void> {
    const { reading, found } = transcript;
    const read = openWrappings(transcript);
    const met = { known: false, first: undefined as Json | undefined, refusal: undefined as string | undefined };
    let sorted = this.bytesBefore;

    const readEntry = (entry: Entry) => {
      transcript.place = entry.line === undefined ? undefined : `line ${entry.line}`;
      transcript.position = this.bytesBefore + entry.end;
      if ('value' in entry) {
        if (read(entry.value)) met.known = true;
        else if (met.known && !isObject(entry.value)) transcript.problem('This is no part of a transcript.');
        met.first ??= met.known ? true : entry.value;
      } else if (entry.line === undefined) met.refusal = entry.problem;
      else if (!(this.options.growing && entry.isLast)) transcript.problem(entry.problem);
    };

    for await (const entries of this.entries(file)) {
      // Taken out of the list, so that only the calls that were found in them stay in memory.
      entries.splice(0).forEach(readEntry);
      const unsettled = found.findIndex((call) => !isSettled(call, transcript.position));
      await this.sort(found.splice(0, unsettled < 0 ? found.length : unsettled), sorted, transcript.position);
      sorted = Math.max(sorted, transcript.position);
      this.shared.pairing.expire(transcript.position);
      if (met.first === undefined && reading.problemCount > BATCH) break;
    }
    await this.sort(found.splice(0), sorted, sorted);

    reading.formats = FORMATS.filter(({ name }) => transcript.formats.has(name)).map(({ title }) => title);
    if (reading.formats.length > 0) return;
    const noCalls = `is a transcript, but holds no tool calls${reading.problemCount > 0 ? ' that can be read' : ''}.`;
    if (met.known) reading.cause = hasUnread(reading) ? UNREAD_FILE : noCalls;
    else Object.assign(reading, { cause: met.refusal ?? whyNot(met.first, reading), problems: [], problemCount: 0 });
  }

  private async *entries(file: Blob): ReturnType<typeof entriesOf> {
    try {
      yield* entriesOf(file);
    } catch (error) {
      throw new Unreadable(messageOf(error), { cause: error });
    }
  }

  /** `found` was read from the bytes between `from` and `to`. */
  private async sort(found: FoundCall[], from: number, to: number): Promise<void> {
    const all = found.length;
    if (all === 0) return this.handOver(to, to);
    while (found.length > 0) {
      let end = Math.min(BATCH, found.length);
      while (end < MOST_OPENING && found[end] && found[end]?.run === found[end - 1]?.run) end++;
      this.held.push(...(await this.deduplicator.sort(found.splice(0, end))));
      await this.handOver(to, to - ((to - from) * found.length) / all);
    }
  }

  /** Hands over the calls at the front that wait for nothing more when the reading is at `position`. */
  private async handOver(position: number, progress: number): Promise<void> {
    const waiting = this.held.findIndex(
      ({ candidate: { call } }) => this.isIncomplete(call) && position - call.position < PATIENCE_BYTES,
    );
    const ready = this.held.splice(0, waiting < 0 ? this.held.length : waiting);
    const calls = ready.filter((each) => this.keeps(each)).map((each) => observed(each, this.options));
    await this.take(calls, progress);
  }

  /** A subagent's file does not say where its session began, and may be read before the session's own. */
  private isIncomplete(call: FoundCall): boolean {
    if (call.workdir !== undefined) call.cwd ??= this.recorded.projects.get(call.run.id);
    return !call.result || call.uncaptured === true || (call.workdir !== undefined && call.cwd === undefined);
  }

  private keeps({ candidate: { call }, known, mayBeRepeat }: NewCall): boolean {
    const { growing, leaveUnfinished, now = NaN } = this.options;
    known.pending = undefined;
    known.answer ??= answerDigestOf(call);
    const isUnfinished = !call.result && !call.passed && (resultOf(call)?.status ?? 'unknown') === 'unknown';
    const isRecent = Math.abs(now - (call.time ?? call.nearTime ?? NaN)) < STILL_AT_WORK_MS;
    const requests = [...(this.leftRequests.get(call.run) ?? []), ...(call.requests ?? [])];
    if (isUnfinished && (leaveUnfinished === true || isRecent || (growing && !call.run.ended))) {
      call.run.transcript.reading.unfinished = true;
      this.counts.left++;
      this.leftRequests.set(call.run, requests);
      return false;
    }
    if (this.leftRequests.delete(call.run)) call.requests &&= requests;
    call.cwd ??= call.workdir;
    known.storedUnknown = known.answer === undefined;
    if (isUnfinished) this.counts.unfinished++;
    if (mayBeRepeat) this.counts.twins++;
    return true;
  }
}

/** Whether enough has been read to tell if this call was met before. */
function isSettled({ run, result, position }: FoundCall, now: number): boolean {
  if (run.kind !== 'lines' || run.ended || now - position >= PATIENCE_BYTES) return true;
  return result !== undefined && (run.id !== undefined || run.calls >= LEAST_OPENING);
}

const hasUnread = ({ problems }: Reading) => problems.some(({ message }) => message === UNREAD);

function whyNot(first: Json | undefined, reading: Reading): string {
  const { problems } = reading;
  const [problem] = problems;
  const tooLong = problems.find(({ message }) => message.includes('limit'));
  if (tooLong) return `has a line longer than 64 MB, which is the limit (${tooLong.place ?? ''}). Split it.`;
  if (problems.some(({ message }) => message.includes('UTF-8'))) return NOT_UTF8;
  if (problems.some(({ message }) => message.endsWith(ONLY_CR))) return ONLY_CR;
  if (isObject(first) && 'seq' in first && 'prev' in first)
    return 'is a journal, not a transcript. Use Open a journal.';
  if (Array.isArray(first) && first.length === 0) return 'is an empty list, and holds no tool calls.';
  if (!problem) return first === undefined ? 'is empty.' : `is JSON, but not a transcript. ${WHAT_IS_READ}`;
  if (hasUnread(reading)) return UNREAD_FILE;
  return `is not JSON (${problem.place ?? ''}), so it is not a transcript. ${WHAT_IS_READ}`;
}
