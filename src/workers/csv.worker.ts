import { expose } from 'comlink';
import { csvRows } from '../journal/csv';
import { recordsIn } from '../journal/lines';
import { createStagedFile, type StagedFile } from '../storage/staging';

/** Rows are made a few at a time, so that records and text die young and cost the collector little. */
const ROWS_AT_ONCE = 50;

const encoder = new TextEncoder();
let file: StagedFile;

const api = {
  async begin(stage: string | undefined): Promise<void> {
    file = await createStagedFile(stage);
  },

  /** Adds a row for each record to this worker's file, and says where in it they lie. */
  async write(lines: Blob): Promise<{ start: number; end: number }> {
    const bytes = new Uint8Array(await lines.arrayBuffer());
    const start = file.size;
    const records = [];
    for (const record of recordsIn(bytes)) {
      if (records.push(record) === ROWS_AT_ONCE) file.append(encoder.encode(csvRows(records.splice(0))));
    }
    file.append(encoder.encode(csvRows(records)));
    return { start, end: file.size };
  },

  end: () => file.close(),
};

export type CsvWorker = typeof api;
expose(api);
