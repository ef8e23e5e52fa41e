import { linesIn, parseRecord } from '../../core/journal/lines';
import { Summarizer, type Summary } from './summary';
import { type TextIndex, TextIndexer } from './text-index';

/** All that is worked out from a chunk's lines for the Log. It can always be made again. */
export interface Derived {
  summary: Summary;
  index: TextIndex;
}

export function derive(bytes: Uint8Array): Derived {
  const [summarizer, indexer] = [new Summarizer(bytes.length), new TextIndexer(bytes.length)];
  for (const { start, end, text } of linesIn(bytes)) {
    const record = parseRecord(text);
    summarizer.add(record, text, start, end);
    if (record) indexer.add(record, start);
  }
  return { summary: summarizer.result(), index: indexer.index };
}
