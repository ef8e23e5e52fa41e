import { linesIn, parseRecord } from '../../core/journal/lines';
import type { JournalRecord } from '../../core/journal/record';
import { Summarizer, type Summary } from './summary';
import { type TextIndex, TextIndexer } from './text-index';

/** All that is worked out from a chunk's lines for the Log. It can always be made again. */
export interface Derived {
  summary: Summary;
  index: TextIndex;
}

/** Takes a chunk's lines in order from whoever has parsed them, so that they are parsed once. */
export class Deriver {
  readonly #summarizer: Summarizer;
  readonly #indexer: TextIndexer;

  constructor(size: number) {
    this.#summarizer = new Summarizer(size);
    this.#indexer = new TextIndexer(size);
  }

  add(record: JournalRecord | undefined, text: string, start: number, end: number): void {
    this.#summarizer.add(record, text, start, end);
    if (record) this.#indexer.add(record, start);
  }

  result(): Derived {
    return { summary: this.#summarizer.result(), index: this.#indexer.index };
  }
}

export function derive(bytes: Uint8Array): Derived {
  const deriver = new Deriver(bytes.length);
  for (const { start, end, text } of linesIn(bytes)) deriver.add(parseRecord(text), text, start, end);
  return deriver.result();
}
