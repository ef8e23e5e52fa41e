import { expose } from 'comlink';
import { csvRow, ROW_END } from '../journal/csv';
import { encodeLines, recordsIn } from '../core/journal/lines';
import { createStagedFile, type StagedFile } from '../storage/indexeddb/staging';
import { withBytes } from '../storage/indexeddb/with-bytes';

/** Rows are written a few at a time, so that their text dies young and costs the collector little. */
const ROWS_AT_ONCE = 250;

let file: StagedFile;

const api = {
  async begin(stage: string | undefined): Promise<void> {
    file = await createStagedFile(stage);
  },

  /** Adds a row for each record to this worker's file, and says where in it they lie. */
  write: (chunks: Blob[]) =>
    withBytes(new Blob(chunks), (bytes) => {
      const start = file.size;
      const rows: string[] = [];
      for (const record of recordsIn(bytes)) {
        if (rows.push(csvRow(record)) === ROWS_AT_ONCE) file.append(encodeLines(rows.splice(0), ROW_END));
      }
      file.append(encodeLines(rows, ROW_END));
      return { start, end: file.size };
    }),

  end: () => file.close(),
};

export type CsvWorker = typeof api;
expose(api);
