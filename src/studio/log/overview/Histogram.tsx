import { type KeyboardEvent, type PointerEvent, useMemo, useState } from 'react';
import { formatNumber } from '../../../core/call/wording';
import { narrowTime, timeTerms, withoutTime } from '../../../journal/search/edit';
import { barsToDraw, LAYERS } from '../../../journal/search/histogram';
import { LinkButton } from '../../kit/Button';
import { navigate, useRoute } from '../../route';
import type { ShownOverview } from './use-overview';
import { DAY_MS } from '../../../core/call/durations';

/** So that a few calls are not drawn as a few huge bars. */
const FEWEST_BARS = 24;

const DAYS = { dateStyle: 'medium' } as const;
const TIMES = { dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23' } as const;

/** Calls over time, stacked by decision. Drag, or use Shift and the arrows and then Enter, to narrow the time. */
export function Histogram({ overview }: { overview?: ShownOverview }) {
  const narrowed = useRoute(({ filter }) => timeTerms(filter) !== '');
  const [selected, setSelected] = useState<{ anchor: number; at: number }>();
  const drawing = useMemo(() => {
    if (!overview?.histogram?.bars.size) return undefined;
    const { bars, scale } = overview.histogram;
    const inDays = scale.step >= DAY_MS;
    const format = new Intl.DateTimeFormat(undefined, { ...(inDays ? DAYS : TIMES), timeZone: scale.zone });
    return { bars: barsToDraw(bars, scale, overview.within, FEWEST_BARS), inDays, format };
  }, [overview]);
  if (!drawing) return <div className="histogram" />;

  const { bars, inDays, format } = drawing;
  const last = bars.length - 1;
  const tallest = Math.max(...bars.map(({ counts }) => counts.reduce((sum, count) => sum + count, 0)));
  const within = (bar: number) => Math.max(0, Math.min(last, bar));
  const [from, to] = selected
    ? [within(Math.min(selected.anchor, selected.at)), within(Math.max(selected.anchor, selected.at))]
    : [0, last];

  const [start, end] = [bars[from]?.start ?? 0, bars[to]?.end ?? 0];
  const when = format.formatRange(start, inDays ? end - 1 : end);
  const sums = LAYERS.flatMap((name, layer) => {
    const calls = bars.slice(from, to + 1).reduce((sum, { counts }) => sum + (counts[layer] ?? 0), 0);
    const has = (other: string) => bars.some(({ counts }) => counts[LAYERS.indexOf(other)]);
    const shown = has(name) || !(name.startsWith('would') || has(`would ${name}`));
    return shown ? { name, text: `${formatNumber(calls)} ${name}` } : [];
  });

  const narrow = () => {
    const { filter, at = Date.now(), zone } = useRoute.getState();
    if (selected) navigate({ filter: narrowTime(filter, { start, end }, at, zone) });
    setSelected(undefined);
  };
  const point = ({ clientX, currentTarget, pointerId }: PointerEvent<HTMLElement>) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const at = within(Math.floor(((clientX - left) / width) * bars.length));
    setSelected({ anchor: selected && currentTarget.hasPointerCapture(pointerId) ? selected.anchor : at, at });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const moves: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
    const move = moves[event.key];
    if (move !== undefined) {
      const at = within((selected?.at ?? (move < 0 ? last + 1 : -1)) + move);
      setSelected({ anchor: event.shiftKey && selected ? selected.anchor : at, at });
    } else if (event.key === 'Enter') narrow();
    else if (event.key === 'Escape' && selected) setSelected(undefined);
    else return;
    event.preventDefault();
  };

  return (
    <div className="histogram">
      <div
        className="histogram-bars"
        role="slider"
        tabIndex={0}
        aria-label="Histogram"
        aria-description="Arrows move, Shift and arrows select, and Enter narrows the time."
        aria-valuemin={1}
        aria-valuemax={bars.length}
        aria-valuenow={within(selected?.at ?? last) + 1}
        aria-valuetext={`${when}: ${sums.map(({ text }) => text).join(', ')}`}
        onPointerDown={(event) => {
          point(event);
          if (event.button === 0) event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={point}
        onPointerUp={({ currentTarget, pointerId }) => currentTarget.hasPointerCapture(pointerId) && narrow()}
        onPointerLeave={() => setSelected(undefined)}
        onBlur={() => setSelected(undefined)}
        onKeyDown={onKeyDown}
      >
        {bars.map(({ counts }, bar) => (
          <div key={bar} className={selected && bar >= from && bar <= to ? 'selected' : undefined}>
            {counts.map(
              (calls, layer) =>
                calls > 0 && (
                  <i key={layer} className={LAYERS[layer]} style={{ height: `${(100 * calls) / tallest}%` }} />
                ),
            )}
          </div>
        ))}
      </div>
      <div className="histogram-legend bar muted small numeric">
        <span className="truncate">{when}</span>
        {narrowed && (
          <LinkButton onClick={() => navigate({ filter: withoutTime(useRoute.getState().filter) })}>
            Any time
          </LinkButton>
        )}
        <span className="grow" />
        {sums.map(({ name, text }) => (
          <span key={name}>
            <i className={name} /> {text}
          </span>
        ))}
      </div>
    </div>
  );
}
