// Calls by day, as a chart and as the table that it is drawn from.
import { counted } from '../../../core/call/wording';
import { dayName, dayNumber } from '../local-time';
import type { Report } from '../report';
import { type Content, html, table } from './html';
import { callsIn } from './scope';

const SERIES = [
  ['allow', 'Allowed'],
  ['ask', 'Needed approval'],
  ['block', 'Blocked'],
  ['imported', 'Imported'],
] as const;

const PLOT = { left: 56, width: 630, top: 30, height: 150 };
const MOST_LABELS = 7;

type Day = Record<(typeof SERIES)[number][0], number>;

const allOf = (day: Day) => callsIn(day) + day.imported;

export function days({ figures }: Report): Content {
  const undated = callsIn(figures.byKind.undated);
  const note = undated > 0 && html`<p>No day includes the ${counted(undated, 'undated call')}.</p>`;
  if (figures.byDay.size === 0) return [html`<p>There is no dated call to chart.</p>`, note];

  const busy = [...figures.byDay].sort(([a], [b]) => a - b);
  // The period's days, but none that is still to come. An open end stops at the last day with a call.
  const { start, end, now } = figures.request;
  const first = start === -Infinity ? (busy[0]?.[0] ?? 0) : dayNumber(start);
  const last = Math.max(busy.at(-1)?.[0] ?? 0, end === Infinity ? -Infinity : dayNumber(Math.min(end - 1, now)));
  const quiet = last - first + 1 - busy.length;
  const rows = busy.map(([day, calls]) => [dayName(day), allOf(calls), ...SERIES.map(([key]) => calls[key])]);
  return [
    chart(busy, first, last),
    quiet > 0 && html`<p>There is no call on ${quiet} of these ${last - first + 1} days.</p>`,
    note,
    table('days', ['Day', ['Calls'], ...SERIES.map(([, name]): [string] => [name])], rows),
  ];
}

function chart(busy: [number, Day][], first: number, last: number): Content {
  const { left, width, top, height } = PLOT;
  const count = last - first + 1;
  const most = busy.reduce((greatest, [, calls]) => Math.max(greatest, allOf(calls)), 0);
  const step = roundStep(most / 4);
  const steps = Math.ceil(most / step);
  const x = (day: number) => left + ((day - first + 0.5) * width) / count;
  const y = (calls: number) => top + height * (1 - calls / (steps * step));
  const bar = Math.min(48, Math.max(1, (0.8 * width) / count));

  const grid = Array.from({ length: steps + 1 }, (_, at) => [
    html`<line x1="${left}" x2="${left + width}" y1="${y(at * step)}" y2="${y(at * step)}" />`,
    html`<text x="${left - 6}" y="${y(at * step) + 4}" text-anchor="end">${at * step}</text>`,
  ]);
  const every = Math.ceil(count / MOST_LABELS);
  const labels = Array.from({ length: Math.ceil(count / every) }, (_, at) => first + at * every).map(
    (day) => html`<text x="${x(day)}" y="${top + height + 16}" text-anchor="middle">${dayName(day)}</text>`,
  );
  const bars = busy.map(([day, calls]) => {
    let below = 0;
    return SERIES.filter(([key]) => calls[key] > 0).map(([key]) => {
      const [foot, head] = [y(below), y((below += calls[key]))];
      return html`<rect class="${key}" x="${x(day) - bar / 2}" y="${head}" width="${bar}" height="${foot - head}" />`;
    });
  });
  const legend = SERIES.map(([key, name], at) => [
    html`<rect class="${key}" x="${left + 120 * at}" y="4" width="10" height="10" />`,
    html`<text x="${left + 120 * at + 15}" y="13">${name}</text>`,
  ]);
  return html`<svg viewBox="0 0 720 204" role="img" aria-label="Calls by day. The table below has the figures.">
    ${[legend, grid, labels]}
    <g id="bars">${bars}</g>
  </svg>`;
}

/** The least of 1, 2, 5, 10, 20, … that is at least `size`. */
function roundStep(size: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(size)));
  return power * ([1, 2, 5].find((factor) => factor * power >= size) ?? 10);
}
