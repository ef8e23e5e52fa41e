// A batch of imported records, made ready to be written while the journal's lock is free.
import type { Bytes } from '../../core/call/sha256';
import { journalTime } from '../../core/guard/journal-time';
import { changeOf } from '../../core/guard/sequencer';
import { lineAt, parseRecord } from '../../core/journal/lines';
import type { Draft } from '../../core/journal/record';
import { type Encoded, sealMany } from '../../journal/seal-many';
import { Summarizer } from '../../journal/search/summary';
import { layOut } from './append';
import type { StoredState, TailRow } from './database';
import type { ReadyBatch } from './import-commit';
import { bytesOf, type NewSegment, newSegment } from './segments';

/** A row that was in the tail. It has no record if it is damaged. */
function earlier(row: TailRow) {
  const bytes = bytesOf([row]);
  const { text, end } = lineAt(bytes, 0);
  return { line: text, bytes, record: end === bytes.length - 1 ? parseRecord(text) : undefined };
}

/** The same bytes, in as few pieces as it takes without copying any. */
function joined(pieces: Bytes[]): Bytes[] {
  const spans: { buffer: ArrayBuffer; from: number; to: number }[] = [];
  for (const { buffer, byteOffset: from, length } of pieces) {
    const last = spans.at(-1);
    if (last?.buffer === buffer && last.to === from) last.to += length;
    else spans.push({ buffer, from, to: from + length });
  }
  return spans.map(({ buffer, from, to }) => new Uint8Array(buffer, from, to - from));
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
  return { day, blob: new Blob(joined(lines.map(({ bytes }) => bytes))), summary: summarizer.result() };
}

/** Seals `drafts` behind `before`, and lays their lines out. An imported record has no webhook and no pending call. */
export async function readyBatch(before: StoredState, policy: string, drafts: Draft[]) {
  let sealed: Encoded[] = [];
  const seal: typeof sealMany = async (...given) => (sealed = await sealMany(...given));
  const change = await changeOf(before, journalTime(before, Date.now()), drafts, [], seal);
  const layout = await layOut(change, (day, rows) => segmentOf(day, rows, sealed));
  const ready: ReadyBatch = { policy, before, after: change.state, layout };
  return { ready, records: sealed.map(({ record }) => record) };
}
