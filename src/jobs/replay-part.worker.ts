import { replayCsvRows } from '../journal/replay-csv';
import { CallDetails, type Outline } from '../policy/replay/listed-calls';
import type { Listing } from '../policy/replay/report';
import { appendRows, csvPart } from './csv-parts';
import { StoredChunkReader } from './replay-reader';

let details: CallDetails;
const encoder = new TextEncoder();

export const api = Object.assign(new StoredChunkReader(), csvPart, {
  /** Comes before `details` and `writeCsv`, with the report whose calls will be asked for. */
  beginReport: (report: Outline, texts: Map<string, string>) => void (details = new CallDetails(report, texts)),
  details: (lines: Blob, listing: Listing) => details.of(lines, listing),
  writeCsv: async (lines: Blob, listing: Listing) =>
    appendRows([encoder.encode(replayCsvRows(await details.of(lines, listing), details.report.groups))]),
});
