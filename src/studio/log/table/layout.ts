import { type CSSProperties, useState } from 'react';
import type { Entry } from '../../../jobs/search/listing';
import { isShort } from '../links';
import { DEFAULT_COLUMNS, type LogColumn } from './columns';
import { ROW_HEIGHT } from './scrolling';

/** The columns that give way where there is no room, in that order. A record's pane has them all. */
const SPARE = ['agent', 'time', 'verdict'];
const STACKED_BELOW = 560;
const STACKED_ROW_HEIGHT = 52;
const DENSE_ROW_HEIGHT = 24;
const ROW_PADDING = 8;
const WIDEST_NAME = 230;
const WIDEST_VERDICT = 320;

const areUsual = (chosen: LogColumn[]) => chosen.every(({ id }) => DEFAULT_COLUMNS.includes(id));

/** A `stacked` row has two lines. */
export function rowsFor(chosen: LogColumn[], width: number): { stacked: boolean; rowHeight: number } {
  const stacked = areUsual(chosen) && width < STACKED_BELOW;
  return { stacked, rowHeight: stacked ? STACKED_ROW_HEIGHT : isShort() ? DENSE_ROW_HEIGHT : ROW_HEIGHT };
}

/** Columns that the user added are never dropped, and others give way to them only while a record is being read. */
export function layoutFor(chosen: LogColumn[], widths: Widths, width: number, reading: boolean) {
  const usual = areUsual(chosen);
  const { stacked, rowHeight } = rowsFor(chosen, width);
  let columns = chosen.flatMap((column) => fitted(column, widths[column.id]));
  for (const spare of stacked ? ['agent'] : usual || reading ? SPARE : []) {
    if (leastWidth(columns) > width) columns = columns.filter(({ id }) => id !== spare);
  }
  const tracks = columns.map(({ width: [least, share] }) => (share ? `minmax(${least}px, ${share}fr)` : `${least}px`));
  const style = { '--tracks': tracks.join(' '), '--least': `${leastWidth(columns)}px`, '--row': `${rowHeight}px` };
  return { columns, style: style as CSSProperties };
}

/** An empty column has only its least width. Verdict, which is empty in most journals and which no one chose, then goes. */
function fitted(column: LogColumn, content: number | undefined): LogColumn | [] {
  const [least, share] = column.width;
  if (content === 0) return column.id === 'verdict' ? [] : { ...column, width: [least, 0] };
  if (content === undefined || share > 0) return column;
  const widest = column.id === 'verdict' ? WIDEST_VERDICT : WIDEST_NAME;
  return { ...column, width: [Math.max(least, Math.min(content, widest)), 0] };
}

function leastWidth(columns: LogColumn[]): number {
  return columns.reduce((sum, { width: [least] }) => sum + least, ROW_PADDING);
}

/** For each column that can measure its cells, the widest so far in pixels: 0 if all were empty. */
type Widths = Record<string, number>;

/** Columns only grow while one `search` is scrolled through, so that rows do not jump about. */
export function useWidths(columns: LogColumn[], entries: Entry[], search: unknown): Widths {
  const [seen, setSeen] = useState<{ search?: unknown; widths: Widths }>({ widths: {} });
  const before = seen.search === search ? seen.widths : {};
  const widths = { ...before };
  for (const { id, measure } of columns) {
    if (measure) widths[id] = Math.max(before[id] ?? 0, ...entries.map(({ record }) => (record ? measure(record) : 0)));
  }
  if (Object.keys(widths).some((id) => widths[id] !== before[id])) setSeen({ search, widths });
  return seen.widths;
}
