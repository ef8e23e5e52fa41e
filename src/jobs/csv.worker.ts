import { encodeLines, recordsIn } from '../core/journal/lines';
import { csvRow, ROW_END } from '../journal/csv';
import { withBytes } from '../storage/indexeddb/with-bytes';
import { appendRows, csvPart } from './csv-parts';

/** Rows are written a few at a time, so that their text dies young and costs the collector little. */
const ROWS_AT_ONCE = 250;

function* rowsOf(lines: Uint8Array) {
  const rows: string[] = [];
  for (const record of recordsIn(lines)) {
    if (rows.push(csvRow(record)) === ROWS_AT_ONCE) yield encodeLines(rows.splice(0), ROW_END);
  }
  yield encodeLines(rows, ROW_END);
}

export const api = {
  ...csvPart,
  write: (lines: Blob) => withBytes(lines, (bytes) => appendRows(rowsOf(bytes))),
};
