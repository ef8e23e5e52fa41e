import type { Filter } from '../journal/search/filter';
import { replayCsvRows } from '../journal/replay-csv';
import { matchingLines } from '../journal/replay-filter';
import { CallDetails, type Outline } from '../policy/replay/listed-calls';
import type { Answers } from '../policy/replay/history-queries';
import type { Lines, WantedLines } from '../policy/replay/reader';
import type { Reader } from '../policy/replay/replay';
import type { Group, Listing } from '../policy/replay/report';
import { withBytes } from '../storage/indexeddb/with-bytes';
import { appendRows, csvPart } from './csv-parts';
import { threadReader } from './replay-reader';

let reader: Reader;
let details: CallDetails;
let groups: Group[];
const encoder = new TextEncoder();

export const api = {
  /** Comes before `scan` and `finish`. */
  begin(policyText: string, texts: Map<string, string>) {
    reader = threadReader(policyText, texts);
  },
  scan: (part: number, lines: Lines, wanted?: WantedLines) => reader.scan(part, lines, wanted),
  finish: (part: number, answers: Answers) => reader.finish(part, answers),
  match: (lines: Blob, filter: Filter) => withBytes(lines, (bytes) => matchingLines(bytes, filter)),

  /** Comes before `details` and `writeCsv`, with the report whose calls will be asked for. */
  beginReport(report: Outline, reported: Group[], texts: Map<string, string>) {
    details = new CallDetails(report, texts);
    groups = reported;
  },
  details: (lines: Blob, listing: Listing) => details.of(lines, listing),

  ...csvPart,
  writeCsv: async (lines: Blob, listing: Listing) =>
    appendRows([encoder.encode(replayCsvRows(await details.of(lines, listing), groups))]),
};
