// A browser cannot make an element as tall as a million rows, so past a height the scrollbar is scaled:
// a pixel of it then stands for several pixels of rows.

export const ROW_HEIGHT = 28;
/** Well under every browser's limit, and under the size at which positions lose whole pixels. */
const TALLEST = 8_000_000;
/** Rows are read in blocks, so that most scrolling needs no read. */
const BLOCK = 8;

/** `room` is the height in which rows can be seen. */
export function scrolling(rows: number, room: number, scrollTop: number, rowHeight = ROW_HEIGHT) {
  const height = Math.min(rows * rowHeight, TALLEST);
  const scale = height > room ? (rows * rowHeight - room) / (height - room) : 1;
  const at = Math.max(0, Math.min(scrollTop, height - room));
  const above = at * scale;
  const block = (pixels: number) => Math.floor(pixels / rowHeight / BLOCK);
  return {
    /** The height to give the table's body. */
    height,
    /** The rows to draw: those in view, and a few on each side. */
    start: Math.max(0, (block(above) - 1) * BLOCK),
    end: Math.min(rows, (block(above + room) + 2) * BLOCK),
    firstInView: Math.ceil(above / rowHeight),
    /** Where a row goes in the body. */
    topOf: (row: number) => Math.round(at + row * rowHeight - above),
    /** The nearest `scrollTop` at which a row is wholly in view. */
    scrollTopFor: (row: number) => {
      const [top, bottom] = [row * rowHeight, (row + 1) * rowHeight];
      if (top < above) return Math.floor(top / scale);
      return bottom > above + room ? Math.ceil((bottom - room) / scale) : at;
    },
  };
}
