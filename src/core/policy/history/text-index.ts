import { ensure } from '../once';
import { countUpTo } from './count-up-to';
import type { Entry } from './entries';

/** Only the groups that were last searched keep their index, which bounds its memory. */
const MOST_INDEXED = 500;

/** A request's entry has its place among decisions, and an answer's goes by its ticket. */
const placeOf = ({ order, ticket }: Entry) => order ?? ticket;

function insert(entries: Entry[], entry: Entry): void {
  entries.splice(countUpTo(entries, placeOf(entry), placeOf), 0, entry);
}

/** Each group's entries in order, and by the keys in them, so that a search does not go through a whole run. */
export class TextIndex {
  private readonly groups = new Map<string, Entry[]>();
  private readonly indexes = new Map<string, Map<string, Entry[]>>();

  constructor(private readonly keysOf: (entry: Entry) => string[]) {}

  /** An entry from a record replaces that of the same call while it was pending, since a record may mask more. */
  add(group: string, entry: Entry): void {
    const entries = ensure(this.groups, group, (): Entry[] => []);
    const known = entries[countUpTo(entries, placeOf(entry), placeOf) - 1];
    if (!known || placeOf(known) !== placeOf(entry)) {
      insert(entries, entry);
      const index = this.indexes.get(group);
      if (index) this.enter(index, entry);
    } else if (entry.seq < known.seq) {
      if (String(this.keysOf(known)) !== String(this.keysOf(entry))) this.indexes.delete(group);
      Object.assign(known, entry);
    }
  }

  dropFrom(group: string, entry: Entry): void {
    const entries = this.groups.get(group) ?? [];
    entries.length = countUpTo(entries, placeOf(entry) - 1, placeOf);
    this.indexes.delete(group);
  }

  /** How many `upTo` would give. */
  count(group: string, place: number, key?: string): number {
    return countUpTo(this.entriesWith(group, key), place, placeOf);
  }

  /** Latest first, the entries up to `place`: those with this key, or else all. */
  *upTo(group: string, place: number, key?: string): Generator<Entry> {
    const entries = this.entriesWith(group, key);
    for (let at = countUpTo(entries, place, placeOf) - 1, entry; (entry = entries[at]); at--) yield entry;
  }

  private entriesWith(group: string, key?: string): Entry[] {
    return (key === undefined ? this.groups.get(group) : this.indexOf(group)?.get(key)) ?? [];
  }

  private indexOf(group: string): Map<string, Entry[]> | undefined {
    const entries = this.groups.get(group);
    if (!entries) return undefined;
    let index = this.indexes.get(group);
    if (!index) {
      index = new Map();
      for (const entry of entries) this.enter(index, entry);
    }
    this.indexes.delete(group);
    this.indexes.set(group, index);
    const [oldest = group] = this.indexes.keys();
    if (this.indexes.size > MOST_INDEXED) this.indexes.delete(oldest);
    return index;
  }

  private enter(index: Map<string, Entry[]>, entry: Entry): void {
    for (const key of new Set(this.keysOf(entry)))
      insert(
        ensure(index, key, (): Entry[] => []),
        entry,
      );
  }
}
