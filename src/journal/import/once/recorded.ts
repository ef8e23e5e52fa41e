// What the journal held when an import began. Only its summaries are read at first, and a chunk's lines when a call may
// have its record there.
import { DAY_MS } from '../../../core/call/durations';
import type { Digests } from '../../../core/call/observed-call';
import { recordsIn } from '../../../core/journal/lines';
import type { Draft, JournalRecord } from '../../../core/journal/record';
import { bytesIn } from '../../../core/journal/source';
import { importedIds, type Summary } from '../../search/summary';
import { keyIn, stemOf } from './call-id';
import type { Candidate } from './content';
import { FirstReleaseCalls } from './first-release';
import { GuardedCalls, liveIdOf } from './guarded-calls';
import { addTo, KnownCalls } from './known-calls';

export interface Journal {
  chunks: { blob: Blob; summary(): Promise<Summary> }[];
  /** The live calls that have no record yet. */
  pending: Draft[];
  /** By their hashes: the digests that were kept of those among these records that hide something. */
  digestsOf?: (records: JournalRecord[]) => Promise<Map<string, Digests>>;
}

interface Unread {
  blob: Blob;
  read: boolean;
  /** Some of its records are live calls. */
  hasLive: boolean;
  from: number;
  to: number;
}

type Chunks = Map<string, Unread[]>;

export class Recorded {
  readonly known = new KnownCalls();
  readonly guarded = new GuardedCalls();
  readonly firstRelease = new FirstReleaseCalls();
  /** By run: the folder in which it began. */
  readonly projects = new Map<string | undefined, string>();
  private readonly byStem: Chunks = new Map();
  private readonly byRun: Chunks = new Map();
  /** By operation: the chunks that have calls which version 0.1 imported. */
  private readonly oldByOperation: Chunks = new Map();
  /** The chunks that have live calls with their agents' ids. */
  private readonly byOperation: Chunks = new Map();

  constructor(private readonly digestsOf?: Journal['digestsOf']) {}

  static async of({ chunks, pending, digestsOf }: Journal): Promise<Recorded> {
    const recorded = new Recorded(digestsOf);
    for (const chunk of chunks) await recorded.index(chunk);
    for (const draft of pending) recorded.guarded.add(draft);
    return recorded;
  }

  get hasFirstRelease(): boolean {
    return this.oldByOperation.size > 0;
  }

  /** The first of these calls that version 0.1 may have imported. */
  async firstOld(calls: Candidate[]): Promise<Candidate | undefined> {
    for (const candidate of calls) {
      const { operation, run, time } = candidate.call;
      const inRun = this.byRun.get(run.id ?? '');
      for (const chunk of this.oldByOperation.get(operation) ?? []) {
        const isFar = run.id !== undefined && time !== undefined && (time < chunk.from || time > chunk.to);
        if (!chunk.read && (!isFar || inRun?.includes(chunk))) await this.read(chunk);
      }
      if (this.firstRelease.mayHold(candidate)) return candidate;
    }
    return undefined;
  }

  /** Reads every record that one of these calls may be compared with. */
  async reach(calls: Candidate[]): Promise<void> {
    const stemmed = calls.filter(({ key }) => this.byStem.has(stemOf(key)));
    for (const { key } of stemmed) await this.readSome(this.byStem, stemOf(key));
    // A run with no name is compared with whole conversations.
    for (const key of new Set(stemmed.filter(({ call }) => call.run.id === undefined).map((each) => each.key))) {
      for (const { conversation } of [...this.known.all(key)]) await this.readSome(this.byRun, conversation.name);
    }
    for (const candidate of calls) {
      const { run, operation, nearTime, time = nearTime, cwd, workdir } = candidate.call;
      if (cwd !== undefined && run.id !== undefined) this.projects.set(run.id, cwd);
      const mayNameProject = () => workdir !== undefined && !this.projects.has(run.id);
      await this.readSome(this.byRun, run.parent ?? run.id ?? '', ({ hasLive }) => hasLive || mayNameProject());
      // A wrapper's record may have the call's id and no run that the transcript names.
      const isNear = ({ from, to }: Unread) => time === undefined || (time >= from - DAY_MS && time <= to + DAY_MS);
      if (liveIdOf(candidate) !== undefined) await this.readSome(this.byOperation, operation, isNear);
    }
  }

  /** Reads those of a key's chunks that are `wanted`, and forgets the key once all are read. */
  private async readSome(map: Chunks, key: string, wanted: (chunk: Unread) => boolean = () => true): Promise<void> {
    const chunks = map.get(key) ?? [];
    for (const chunk of chunks) if (!chunk.read && wanted(chunk)) await this.read(chunk);
    if (chunks.every(({ read }) => read)) map.delete(key);
  }

  private async index(source: Journal['chunks'][number]): Promise<void> {
    const summary = await source.summary();
    const ids = [...importedIds(summary)];
    const times = summary.times.filter(Number.isFinite);
    const chunk: Unread = {
      blob: source.blob,
      read: false,
      hasLive: ids.length < summary.count,
      from: times.reduce((a, b) => Math.min(a, b), Infinity),
      to: times.reduce((a, b) => Math.max(a, b), -Infinity),
    };
    const keys = ids.map(keyIn);
    for (const key of keys) if (key !== undefined) addTo(this.byStem, stemOf(key), chunk);
    for (const operation of keys.includes(undefined) ? summary.operations : [])
      addTo(this.oldByOperation, operation, chunk);
    for (const run of summary.runs) addTo(this.byRun, run, chunk);
    for (const operation of summary.hasCallIds ? summary.operations : []) addTo(this.byOperation, operation, chunk);
  }

  private async read(chunk: Unread): Promise<void> {
    chunk.read = true;
    const records = [...recordsIn(await bytesIn(chunk.blob))];
    const digests = await this.digestsOf?.(records);
    for (const record of records) {
      const { run, cwd } = record.action;
      if (run !== undefined && cwd !== undefined && !this.projects.has(run)) this.projects.set(run, cwd);
      if (!record.imported) this.guarded.add(record);
      else if (keyIn(record.id) === undefined) this.firstRelease.add(record);
      else this.known.addRecord(record, digests?.get(record.hash));
    }
  }
}
