import type { SecretRange } from './spans';

/** Finds many texts at once, in time that is linear however many there are and however they overlap (Aho–Corasick). */
export class Finder {
  /** A state is a prefix of some needle; 0 is the empty one. The key joins a state and the next UTF-16 unit. */
  private readonly moves = new Map<number, number>();
  /** For each state: its longest proper suffix that is a state, and the length of the longest needle that ends it. */
  private readonly fallback = [0];
  private readonly found = [0];

  constructor(needles: Iterable<string>) {
    // States are made in order of length, so that every suffix of one is complete before it is needed.
    let growing = Array.from(needles, (needle) => ({ needle, state: 0 }));
    for (let length = 1; growing.length > 0; length++) {
      for (const each of growing) {
        each.state = this.grow(each.state, each.needle.charCodeAt(length - 1));
        if (each.needle.length === length) this.found[each.state] = length;
      }
      growing = growing.filter(({ needle }) => needle.length > length);
    }
  }

  find(text: string, spans: SecretRange[]): void {
    let state = 0;
    for (let at = 0; at < text.length; at++) {
      state = this.follow(state, text.charCodeAt(at));
      const length = this.found[state] ?? 0;
      if (length > 0) spans.push([at + 1 - length, at + 1]);
    }
  }

  private grow(from: number, unit: number): number {
    const known = this.moves.get(from * 0x10000 + unit);
    if (known !== undefined) return known;
    const suffix = from === 0 ? 0 : this.follow(this.fallback[from] ?? 0, unit);
    const state = this.fallback.push(suffix) - 1;
    this.found.push(this.found[suffix] ?? 0);
    this.moves.set(from * 0x10000 + unit, state);
    return state;
  }

  private follow(from: number, unit: number): number {
    for (let state = from; ; state = this.fallback[state] ?? 0) {
      const next = this.moves.get(state * 0x10000 + unit);
      if (next !== undefined || state === 0) return next ?? 0;
    }
  }
}
