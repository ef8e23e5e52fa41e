import { Summarizer } from '../journal/search/summary';
import { ChunkReader } from '../policy/replay/reader';

/** Also summarizes each part for the policy's warnings, which would otherwise parse every line again. */
export class SummarizingReader extends ChunkReader {
  override async scan(part: number, bytes: Uint8Array) {
    const summarizer = new Summarizer(bytes.length);
    // Only a search needs to know how a line is spelt.
    const scan = await super.scan(part, bytes, undefined, (record, { start, end }) =>
      summarizer.add(record, '', start, end),
    );
    return { ...scan, summary: summarizer.result() };
  }
}
