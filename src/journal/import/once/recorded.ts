// What the journal held when an import began. Only its summaries are read at first, and a chunk's lines when a call may
// have its record there.
import { DAY_MS } from '../../../core/call/durations';
import { recordsIn } from '../../../core/journal/lines';
import type { Draft } from '../../../core/journal/record';
import type { IndexedChunk } from '../../search/source';
import { importedIds } from '../../search/summary';
import { keyIn, stemOf } from './call-id';
import type { Keyed } from './find-repeats';
import { GuardedCalls, liveIdOf } from './guarded-calls';
import { KnownCalls } from './known-calls';
import { ReleasedCalls } from './released-calls';

export interface Journal {
  chunks: Pick<IndexedChunk, 'blob' | 'summary'>[];
  /** The live calls that have no record yet. */
  pending: Draft[];
}

interface Unread {
  blob(): Promise<Blob>;
  read: boolean;
  /** Some of its records are live calls, or were imported by release 0.1. */
  hasOthers: boolean;
  from: number;
  to: number;
}

function addTo(map: Map<string, Unread[]>, key: string, chunk: Unread): void {
  const chunks = map.get(key);
  if (!chunks) map.set(key, [chunk]);
  else if (chunks.at(-1) !== chunk) chunks.push(chunk);
}

export class Recorded {
  readonly known = new KnownCalls();
  readonly guarded = new GuardedCalls();
  readonly released = new ReleasedCalls();
  private readonly byStem = new Map<string, Unread[]>();
  private readonly byRun = new Map<string, Unread[]>();
  private readonly byReleasedId = new Map<string, Unread>();
  /** The chunks that have live calls with their agents' ids. */
  private readonly byOperation = new Map<string, Unread[]>();
  private readonly given = new Set<Set<string>>();

  static async of({ chunks, pending }: Journal): Promise<Recorded> {
    const recorded = new Recorded();
    for (const chunk of chunks) await recorded.index(chunk);
    for (const draft of pending) recorded.guarded.add(draft);
    return recorded;
  }

  /** Call it before a file is read. */
  async open(file: Blob): Promise<void> {
    if (this.byReleasedId.size === 0) return;
    this.given.clear();
    await this.released.scan(file, (id) => this.byReleasedId.has(id));
  }

  /** Reads every record that one of these calls may be compared with. */
  async reach(calls: Keyed[]): Promise<void> {
    const keys = calls.filter(({ key }) => this.byStem.has(stemOf(key)));
    for (const { key } of keys) await this.readAll(this.byStem, stemOf(key));
    // A run with no name is compared with whole conversations.
    for (const key of new Set(keys.filter(({ call }) => call.run.id === undefined).map((told) => told.key))) {
      for (const { conversation } of [...this.known.all(key)]) await this.readAll(this.byRun, conversation.name);
    }
    for (const told of calls) {
      const { run, operation, time, nearTime } = told.call;
      const released = Array.from(this.released.needed(told, this.given), (id) => this.byReleasedId.get(id));
      const inRun = run.id === undefined ? [] : (this.byRun.get(run.id) ?? []).filter(({ hasOthers }) => hasOthers);
      for (const chunk of [...released, ...inRun]) if (chunk?.read === false) await this.read(chunk);
      if (liveIdOf(told) !== undefined && this.byOperation.has(operation))
        await this.readLive(operation, time ?? nearTime);
    }
  }

  /** A wrapper's record may have the call's id and no run that the transcript names. */
  private async readLive(operation: string, time: number | undefined): Promise<void> {
    const far: Unread[] = [];
    for (const chunk of this.byOperation.get(operation) ?? []) {
      if (chunk.read) continue;
      if (time !== undefined && (time < chunk.from - DAY_MS || time > chunk.to + DAY_MS)) far.push(chunk);
      else await this.read(chunk);
    }
    if (far.length > 0) this.byOperation.set(operation, far);
    else this.byOperation.delete(operation);
  }

  private async index(source: Journal['chunks'][number]): Promise<void> {
    const summary = await source.summary();
    const ids = [...importedIds(summary)];
    const times = summary.times.filter(Number.isFinite);
    const chunk: Unread = {
      blob: () => source.blob(),
      read: false,
      hasOthers: ids.length < summary.count,
      from: times.reduce((a, b) => Math.min(a, b), Infinity),
      to: times.reduce((a, b) => Math.max(a, b), -Infinity),
    };
    for (const id of ids) {
      const key = keyIn(id);
      if (key !== undefined) addTo(this.byStem, stemOf(key), chunk);
      else this.byReleasedId.set(id, Object.assign(chunk, { hasOthers: true }));
    }
    for (const run of summary.runs) addTo(this.byRun, run, chunk);
    for (const operation of summary.hasCallIds ? summary.operations : []) addTo(this.byOperation, operation, chunk);
  }

  private async readAll(map: Map<string, Unread[]>, key: string): Promise<void> {
    for (const chunk of map.get(key) ?? []) if (!chunk.read) await this.read(chunk);
    map.delete(key);
  }

  private async read(chunk: Unread): Promise<void> {
    chunk.read = true;
    for (const record of recordsIn(new Uint8Array(await (await chunk.blob()).arrayBuffer()))) {
      if (!record.imported) this.guarded.add(record);
      else if (keyIn(record.id) === undefined) this.released.add(record);
      else this.known.addRecord(record);
    }
  }
}
