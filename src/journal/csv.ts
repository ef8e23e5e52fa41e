import Papa from 'papaparse';
import { type JournalRecord, lastDecision } from '../core/journal/record';
import { concernTexts, rememberedText } from '../policy/explain/concern-words';
import { whyLine } from '../policy/explain/record-sentences';
import { isUntimed } from './search/summary-columns';

type Cell = string | number;

export const ROW_END = '\r\n';

/** What a spreadsheet would run as a formula. A negative number is read as that number. */
const FORMULA = /^(?!-\d+(?:\.\d+)?(?:e[+-]?\d+)?$)[=+\-@＝＋－＠\t\r\n]/i;

/** Where `;` or a tab separates cells, a spreadsheet sees none of our quotes, so a cell or a row can begin in a text. */
const BEFORE_INNER_FORMULA = /[;\t\r\n](?=[ "]*[=+\-@＝＋－＠])/g;

/** The most characters that a spreadsheet keeps in a cell. */
const LONGEST_CELL = 32_767;
const CUT_MARK = '… [cut: the JSON lines hold the rest]';

/** A damaged record may hold anything in any member, so a column promises no type. */
const COLUMNS: Record<string, (record: JournalRecord) => unknown> = {
  seq: ({ seq }) => seq,
  time: (record) => (isUntimed(record) ? undefined : (record.action.time ?? record.time)),
  agent: ({ action }) => action.agent,
  run: ({ action }) => action.run,
  service: ({ action }) => action.service,
  operation: ({ action }) => action.operation,
  arguments: ({ action }) => action.arguments,
  decision: ({ decision }) => decision.effect,
  by: ({ decision }) => decision.by,
  rule: ({ decision }) => decision.rule?.text,
  why: whyLine,
  policy: ({ policy }) => policy.name,
  policy_hash: ({ policy }) => policy.hash,
  verdict: ({ person }) => person?.verdict,
  verdict_ms: ({ person }) => person?.ms,
  approver: ({ person }) => person?.name,
  changed_arguments: ({ person }) => person?.arguments,
  final_decision: (record) => lastDecision(record).effect,
  outcome: ({ outcome }) => outcome.status,
  answer: ({ outcome }) => outcome.answer,
  outcome_ms: ({ outcome }) => outcome.ms,
  webhooks: ({ webhooks }) => webhooks.join(', '),
  imported: ({ imported }) => imported?.file,
  hash: ({ hash }) => hash,
  verdict_note: ({ person }) => person?.note,
  outcome_note: ({ outcome }) => outcome.note,
  masked: ({ masked }) => masked,
  id: ({ id }) => id,
  concerns: ({ decision }) => concernTexts(decision).join('; '),
  approval: ({ person }) => person?.approvals?.join(', ') ?? person?.approval,
  remembered: ({ person }) => person?.remembered && rememberedText(person.remembered),
  recorded: ({ time }) => time,
  via: ({ action }) => action.via,
  cwd: ({ action }) => action.cwd,
  labels: ({ action }) => action.labels,
};
const READERS = Object.values(COLUMNS);

/** The byte-order mark and the header row. */
export function csvHeader(): string {
  return csvTable([Object.keys(COLUMNS)]);
}

/** A row a record, to follow `csvHeader()` or other rows. */
export function csvRows(records: Iterable<JournalRecord>): string {
  return Array.from(records, (record) => csvRow(record) + ROW_END).join('');
}

/** Without its `ROW_END`. */
export function csvRow(record: JournalRecord): string {
  return unparse(READERS.map((read) => cellOf(record, read)));
}

/** A whole file, from its byte-order mark on, in which no cell is a formula. */
export function csvTable(rows: Cell[][]): string {
  return Papa.BYTE_ORDER_MARK + rows.map((row) => unparse(row.map(asCell)) + ROW_END).join('');
}

function unparse(row: (Cell | undefined)[]): string {
  return Papa.unparse([row], { escapeFormulae: FORMULA });
}

function cellOf(record: JournalRecord, read: (record: JournalRecord) => unknown): Cell | undefined {
  try {
    const value = read(record);
    if (value === undefined) return undefined;
    return asCell(typeof value === 'string' || typeof value === 'number' ? value : JSON.stringify(value));
  } catch {
    return '[unreadable]';
  }
}

function asCell(value: Cell): Cell {
  if (typeof value === 'number') return value;
  const cell = value.replace(BEFORE_INNER_FORMULA, "$&'");
  if (cell.length < LONGEST_CELL) return cell;
  const room = LONGEST_CELL - (FORMULA.test(cell) ? "'".length : 0);
  return cell.length <= room ? cell : cell.slice(0, room - CUT_MARK.length).toWellFormed() + CUT_MARK;
}
