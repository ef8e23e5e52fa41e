// The figures, and the table that they make.
import { formatNumber } from '../../src/core/call/wording';

const rows = new Map();

/**
 * Adds to a row: milliseconds under `generated` or `sessions`, a `ratio` to what it is `against`, or `megabytes`,
 * and a target as `atLeast` or `atMost`.
 */
export function note(work, figures) {
  rows.set(work, { ...rows.get(work), ...figures });
  console.log(
    `  ${cellsOf([work, rows.get(work)])
      .filter(Boolean)
      .join(' | ')}`,
  );
}

const seconds = (ms) => (ms === undefined ? '' : `${(ms / 1000).toFixed(ms < 200 ? 3 : ms < 10_000 ? 2 : 1)} s`);

function cellsOf([work, { generated, sessions, ratio, against, megabytes, atLeast, atMost }]) {
  const [figure, unit] = megabytes === undefined ? [ratio, '×'] : [megabytes, ' MB'];
  const isMet = figure >= (atLeast ?? 0) && figure <= (atMost ?? Infinity);
  const target =
    (atLeast ?? atMost) && `${atLeast ? '≥' : '≤'} ${atLeast ?? atMost}${unit}, ${isMet ? 'met' : 'missed'}`;
  const result = figure && `${figure.toFixed(megabytes ? 0 : 2)}${unit} ${against ?? ''}`.trim();
  return [work, seconds(generated), seconds(sessions), result ?? '', target ?? ''];
}

/** Markdown, with the rows that have a target first. */
export function table(records) {
  const cells = [...rows].map(cellsOf).sort((a, b) => Number(!a[4]) - Number(!b[4]));
  const all = [['work', `${formatNumber(records)} records`, 'real sessions', 'result', 'target'], ...cells];
  const widths = all[0].map((_, column) => Math.max(...all.map((row) => row[column].length)));
  return all
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}
