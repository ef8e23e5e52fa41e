// A hook hears the user's request in one process and asks about the next call in another, and may not write the words
// to disk. So they wait here, in memory alone, until a call names them by their ids.
import type { Action } from '../call/action';
import { takeText } from '../call/intake';

const MOST_REQUESTS = 1000;
const MOST_CHARACTERS = 32 * 2 ** 20;

interface Entry {
  /** Absent if it never came. */
  text?: string;
  /** The key of the call that carries it. */
  takenBy?: string;
}

export class RequestInbox {
  private readonly entries = new Map<string, Entry>();
  private characters = 0;

  add(id: string, text?: string): Entry {
    const known = this.entries.get(id);
    if (known) return known;
    const entry = { text };
    this.entries.set(id, entry);
    this.characters += text?.length ?? 0;
    for (const [oldestId, oldest] of this.entries) {
      if (this.entries.size <= MOST_REQUESTS && this.characters <= MOST_CHARACTERS) break;
      this.entries.delete(oldestId);
      this.characters -= oldest.text?.length ?? 0;
    }
    return entry;
  }

  /** The requests for the call with this key. Of calls made side by side, which name the same ids, the first gets them. */
  take(ids: string[], key: string): Pick<Action, 'requests' | 'requestsLost'> {
    const texts = ids
      .map((id) => this.add(id))
      .filter((entry) => (entry.takenBy ??= key) === key)
      .map(({ text }) => text);
    return {
      requests: texts.filter((text) => text !== undefined).map(takeText),
      ...(texts.includes(undefined) && { requestsLost: texts.at(-1) === undefined ? 'last' : 'earlier' }),
    };
  }

  /** For a call that could not be stored, so that the next one gets its requests. */
  giveBack(key: string): void {
    for (const entry of this.entries.values()) if (entry.takenBy === key) entry.takenBy = undefined;
  }
}
