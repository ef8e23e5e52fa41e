import type { Effect } from '../core/call/decision';
import { escapeForJson, INVISIBLE, visibleLine } from '../core/call/visible';
import { counted } from '../core/call/wording';
import { csvHeader, csvRows } from '../journal/csv';
import { lineAt, parseRecord } from '../core/journal/lines';
import type { JournalRecord } from '../core/journal/record';
import { whyLine } from '../policy/explain/record-sentences';
import { at } from '../journal/findings/rows';
import { jsonOf } from '../journal/report/quote';
import { type Filter, oneOf, parseFilter } from '../journal/search/filter';
import { FilterHints } from '../journal/search/hints';
import { matchLines } from '../journal/search/match-lines';
import { matchSummary } from '../journal/search/match-summary';
import { JournalSurvey, seenInLines } from '../journal/search/seen-arguments';
import { summarize } from '../journal/search/summary';
import { timeOf } from '../journal/search/summary-columns';
import { chunksOf, type Folder } from './folder';
import { Misuse, warn, write } from './output';
import { DAY_MS } from '../core/call/durations';

export interface Listing {
  /** In milliseconds since 1970. */
  since?: number;
  until?: number;
  decision?: Effect;
  /** Any of these. */
  agent?: string[];
  /** A call must match each, as it would in the Log. */
  filter?: string[];
  csv?: boolean;
  json?: boolean;
}

const LONGEST_ARGUMENTS = 120;

export async function list({ files }: Folder, listing: Listing): Promise<void> {
  const { since = -Infinity } = listing;
  // A call is made before it is sealed, so older files hold no match. A day's margin allows for clocks that differ.
  const recent = files.filter(({ day }) => day === undefined || !(Date.parse(day) + 2 * DAY_MS < since));
  const filter = filterOf(listing);
  const hints = new FilterHints(listing.filter?.join(' ') ?? '');
  const survey = hints.needsLines ? new JournalSurvey() : undefined;
  let [shown, unreadable] = [0, 0];

  if (listing.csv) await write(csvHeader());
  for await (const { bytes } of chunksOf(recent)) {
    const summary = summarize(bytes);
    hints.add(summary);
    survey?.addLines(seenInLines(bytes, summary, survey.addSummary(summary)));
    const rows = matchLines(bytes, summary, matchSummary(summary, filter.summary), filter.line);
    const lines = Array.from(rows, (row) => lineAt(bytes, at(summary.offsets, 2 * row)).text.trim());
    shown += lines.length;
    unreadable += summary.unreadable;
    await write(print(lines, listing));
  }
  if (recent.length > 0)
    for (const { message } of hints.result(shown, survey?.seen))
      warn(`--filter${recent.length < files.length ? ', in these days' : ''}: ${message}`);
  if (shown === 0 && process.stdout.isTTY) warn('No records match.');
  if (unreadable > 0) warn(`Passed over ${counted(unreadable, 'unreadable line')}. Run --verify to see where.`);
}

/** The Log's filter, with the other flags as more terms of it. */
function filterOf({ since = -Infinity, until = Infinity, decision, agent, filter: texts = [] }: Listing): Filter {
  const { filter, problems } = parseFilter(texts.join(' '), Date.now());
  if (problems[0]) throw new Misuse(`--filter: ${problems[0].message}`);
  if (since > -Infinity || until < Infinity)
    filter.summary.push({ kind: 'time', negated: false, start: since, end: until });
  if (decision) filter.summary.push(oneOf('decision', [decision]));
  if (agent) filter.summary.push(oneOf('agent', agent));
  return filter;
}

/** JSON and CSV reach a file or a pipe exactly. On a terminal, what would act on it is spelt out. */
function print(lines: string[], { csv, json }: Listing): string {
  const records = lines.flatMap((line) => parseRecord(line) ?? []);
  if (!csv && !json) return records.map((record) => `${visibleLine(describe(record))}\n`).join('');
  const text = csv ? csvRows(records) : lines.map((line) => `${line}\n`).join('');
  if (!process.stdout.isTTY) return text;
  return text.replaceAll('\r\n', '\n').replace(INVISIBLE, csv ? visibleLine : escapeForJson);
}

function describe(record: JournalRecord): string {
  const { seq, action, decision, outcome } = record;
  const time = timeOf(record);
  return [
    `#${seq}`,
    Number.isNaN(time) ? record.time : new Date(time).toISOString().replace(/\.\d+/, ''),
    decision.effect.padEnd('allow'.length),
    outcome.status.padEnd('not-sent'.length),
    action.agent,
    `${action.service}/${action.operation} ${briefly(action.arguments)}`,
    whyLine(record),
  ].join('  ');
}

function briefly(value: unknown): string {
  const text = jsonOf(value ?? {});
  return text.length > LONGEST_ARGUMENTS ? `${text.slice(0, LONGEST_ARGUMENTS).toWellFormed()}…` : text;
}
