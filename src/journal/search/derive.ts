import { linesIn, parseRecord } from '../../core/journal/lines';
import type { JournalRecord } from '../../core/journal/record';
import { Summarizer, type Summary } from './summary';
import { type TextIndex, TextIndexer } from './text-index';

/** All that is worked out from a chunk's lines for the Log. It can always be made again. */
export interface Derived {
  summary: Summary;
  index: TextIndex;
}

/** `each` is shown every record on the way. */
export function derive(bytes: Uint8Array, each?: (record: JournalRecord) => void): Derived {
  const [summarizer, indexer] = [new Summarizer(bytes.length), new TextIndexer(bytes.length)];
  for (const { start, end, text } of linesIn(bytes)) {
    const record = parseRecord(text);
    summarizer.add(record, text, start, end);
    if (!record) continue;
    indexer.add(record, start);
    each?.(record);
  }
  return { summary: summarizer.result(), index: indexer.index };
}
