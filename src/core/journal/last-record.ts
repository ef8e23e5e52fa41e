import { lineAt, parseRecord } from './lines';
import type { JournalRecord } from './record';
import { LF } from '../text/lines';

/** The last readable record in some lines, or the last that is numbered `seq`, and where the line after it begins. */
export async function lastRecordIn(
  lines: Blob,
  seq?: number,
): Promise<{ record: JournalRecord; end: number } | undefined> {
  const bytes = new Uint8Array(await lines.arrayBuffer());
  for (let end = bytes.length; end > 1;) {
    const start = bytes.lastIndexOf(LF, end - 2) + 1;
    const record = parseRecord(lineAt(bytes, start).text);
    if (record && (seq === undefined || record.seq === seq)) return { record, end };
    end = start;
  }
  return undefined;
}
