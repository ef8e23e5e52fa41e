import type { CSSProperties } from 'react';
import { DEFAULT_COLUMNS, type LogColumn } from './columns';
import { ROW_HEIGHT } from './scrolling';

/** The columns that give way where there is no room, in that order. A record's pane has them all. */
const SPARE = ['agent', 'time', 'verdict'];
const STACKED_BELOW = 560;
const STACKED_ROW_HEIGHT = 52;
const ROW_PADDING = 8;

export interface Layout {
  columns: LogColumn[];
  /** Each row has two lines. */
  stacked: boolean;
  rowHeight: number;
  style: CSSProperties;
}

/** Columns that the user added are never dropped, and others give way to them only while a record is being read. */
export function layoutFor(chosen: LogColumn[], width: number, reading: boolean): Layout {
  const usual = chosen.every(({ id }) => DEFAULT_COLUMNS.includes(id));
  const stacked = usual && width < STACKED_BELOW;
  let columns = chosen;
  for (const spare of stacked ? ['agent'] : usual || reading ? SPARE : []) {
    if (leastWidth(columns) > width) columns = columns.filter(({ id }) => id !== spare);
  }
  const rowHeight = stacked ? STACKED_ROW_HEIGHT : ROW_HEIGHT;
  const tracks = columns.map(({ width: [least, share] }) => (share ? `minmax(${least}px, ${share}fr)` : `${least}px`));
  const style = { '--tracks': tracks.join(' '), '--least': `${leastWidth(columns)}px`, '--row': `${rowHeight}px` };
  return { columns, stacked, rowHeight, style: style as CSSProperties };
}

function leastWidth(columns: LogColumn[]): number {
  return columns.reduce((sum, { width: [least] }) => sum + least, ROW_PADDING);
}
