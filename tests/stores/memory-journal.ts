// The store in memory, as a `JournalStore` too.
import { dayOf } from '../../src/core/journal/chain';
import { requireGeneration } from '../../src/core/journal/state';
import { parseOrThrow } from '../../src/core/syntax/parse';
import { MemoryStore } from '../../src/storage/memory/store';

export class MemoryJournal extends MemoryStore {
  notes = {};
  retention = {};
  versions = [];

  constructor(readonly key) {
    super();
  }

  stored() {
    const { state, sealed, pending } = this.contents;
    if (this.versions.at(-1)?.hash !== this.inForce) {
      this.versions = [...this.versions, { hash: this.inForce, name: '', time: '2026-01-01T00:00:00.000Z' }];
    }
    const { notes, retention, versions } = this;
    return { state, notes, retention, versions, hasLines: sealed.length > 0, hasPendingCalls: pending.size > 0 };
  }

  async snapshot() {
    const days = [];
    for (const sealed of this.contents.sealed) {
      const day = dayOf(sealed.record.time);
      if (days.at(-1)?.[0] !== day) days.push([day, []]);
      days.at(-1)[1].push(sealed);
    }
    return {
      ...this.stored(),
      chain: this.contents.state.chain,
      chunks: days.map(([day, sealed]) => chunkOf(day, sealed)),
      policies: new Map([...this.policies].map(([hash, { policy }]) => [hash, policy.text])),
      underWay: [],
    };
  }

  async commit(generation, decide) {
    requireGeneration(this.contents.state, generation);
    const { clear, add, remove, state, notes, retention } = decide(this.stored());
    let { sealed } = this.contents;
    if (clear) [sealed, this.notes] = [[], {}];
    if (add) {
      sealed = add.chunks.flatMap((chunk) => chunk.sealed);
      for (const [hash, text] of add.policies) this.policies.set(hash, { hash, policy: parseOrThrow(text) });
      [this.versions, this.inForce] = [add.versions, add.versions.at(-1).hash];
    }
    if (remove) sealed = sealed.filter(({ record }) => record.seq > remove.at(-1).last);
    this.contents = { ...this.contents, sealed, state: state ?? this.contents.state };
    this.notes = { ...this.notes, ...notes };
    this.retention = retention ?? this.retention;
  }

  signingKey = async () => this.key;
}

export function chunkOf(day, sealed) {
  const [first, last] = [sealed[0], sealed.at(-1)].map(({ record }) => record.seq);
  return { day, first, last, sealed, blob: new Blob(sealed.map(({ line }) => `${line}\n`)) };
}
