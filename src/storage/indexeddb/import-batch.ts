// A batch of imported records, made ready to be written while the journal's lock is free.
import { journalTime } from '../../core/guard/journal-time';
import { changeOf } from '../../core/guard/sequencer';
import { lineAt, parseRecord } from '../../core/journal/lines';
import type { Draft } from '../../core/journal/record';
import { type Encoded, sealMany } from '../../journal/seal-many';
import { Summarizer } from '../../journal/search/summary';
import { layOut } from './append';
import type { StoredState, TailRow } from './database';
import { bytesOf, type NewSegment, newSegment } from './segments';

/** A row that was in the tail. It has no record if it is damaged. */
function earlier(row: TailRow) {
  const bytes = bytesOf([row]);
  const { text, end } = lineAt(bytes, 0);
  return { line: text, bytes, record: end === bytes.length - 1 ? parseRecord(text) : undefined };
}

/** What `newSegment` gives for these rows, without encoding or parsing again those that were just sealed. */
function segmentOf(day: string, rows: TailRow[], sealed: Encoded[]): NewSegment {
  const first = sealed[0]?.record.seq ?? Infinity;
  const lines = rows.map((row) => sealed[row.seq - first] ?? earlier(row));
  const summarizer = new Summarizer(lines.reduce((size, { bytes }) => size + bytes.length, 0));
  let start = 0;
  for (const { record, line, bytes } of lines) {
    if (!record) return newSegment(day, bytesOf(rows));
    summarizer.add(record, line, start, (start += bytes.length) - 1);
  }
  return { day, blob: new Blob(lines.map(({ bytes }) => bytes)), summary: summarizer.result() };
}

/** Seals `drafts` behind `before`, and lays their lines out. */
export async function sealBatch(before: StoredState, drafts: Draft[]) {
  let sealed: Encoded[] = [];
  const seal: typeof sealMany = async (...given) => (sealed = await sealMany(...given));
  const change = await changeOf(before, journalTime(before, Date.now()), drafts, [], seal);
  return { change, layout: await layOut(change, (day, rows) => segmentOf(day, rows, sealed)) };
}
