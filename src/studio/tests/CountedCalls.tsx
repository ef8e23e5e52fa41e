import { ChevronLeft, ChevronRight, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { counted, formatNumber } from '../../core/call/wording';
import { jsonText } from '../../core/journal/canonical';
import { type CountName, isDecision, type ReplayedCall } from '../../policy/replay/report';
import { replayedCalls } from '../../jobs/replay';
import { undeterminedSentence } from '../../policy/replay/sentences';
import { IconButton } from '../kit/Button';
import { JsonView } from '../kit/JsonView';
import { Notice } from '../kit/Notice';
import { Time } from '../kit/Time';
import { useLoaded } from '../kit/use-loaded';
import { UserText } from '../kit/UserText';
import { RecordLink } from '../RecordLink';
import { Explanation } from './Explanation';
import { type OpenCount, type Shown, useReplayChoice } from './replay-store';

const CALLS_A_PAGE = 10;

interface CountedCallsProps {
  shown: Shown;
  count: CountName;
  total: number;
}

/** The calls that one count of a report counted. They are read a page at a time. */
export function CountedCalls({ shown: { snapshot, report }, count, total }: CountedCallsProps) {
  const [offset, setOffset] = useState(0);
  const page = useLoaded(
    ({ signal }) =>
      replayedCalls(snapshot, report, { count, offset, limit: CALLS_A_PAGE }, signal).then((calls) => ({
        offset,
        calls,
      })),
    [snapshot, report, count, offset],
  );
  const isRead = page.fresh || page.failure !== undefined;

  const end = Math.min(offset + CALLS_A_PAGE, total);
  return (
    <div aria-busy={!isRead}>
      <div className="replay-pages row small muted" hidden={isRead && total <= CALLS_A_PAGE}>
        <span className="grow numeric">
          {isRead ? `${formatNumber(offset + 1)} to ${formatNumber(end)} of ${formatNumber(total)}` : 'Reading…'}
        </span>
        {total > CALLS_A_PAGE && (
          <>
            <IconButton
              icon={ChevronLeft}
              label="Earlier calls"
              aria-disabled={offset === 0}
              onClick={() => setOffset(Math.max(0, offset - CALLS_A_PAGE))}
            />
            <IconButton
              icon={ChevronRight}
              label="Later calls"
              aria-disabled={end === total}
              onClick={() => setOffset(end < total ? end : offset)}
            />
          </>
        )}
      </div>
      {page.failure !== undefined && (
        <Notice tone="bad">These calls could not be read: replay again. {page.failure}</Notice>
      )}
      <ul key={page.value?.offset} className="ruled replay-calls">
        {page.failure === undefined &&
          page.value?.calls.map((call, index) => (
            <li key={index}>
              <ErrorBoundary fallback={<>This record is damaged. Check the chain in Log.</>}>
                <ListedCall call={call} compared={report.baseline !== undefined} />
              </ErrorBoundary>
            </li>
          ))}
      </ul>
    </div>
  );
}

const LONGEST_PREVIEW = 200;

const explained = (side: ReplayedCall['before']) =>
  isDecision(side) ? <Explanation decision={side} /> : <UserText>{undeterminedSentence(side)}</UserText>;

/** A call, with its earlier and its replayed explanation side by side. The earlier is the saved policy's if `compared`. */
function ListedCall({ call, compared }: { call: ReplayedCall; compared: boolean }) {
  const { seq, time, action, changedArguments, before, after } = call;
  const [showsArguments, setShowsArguments] = useState(false);
  return (
    <>
      <div className="row">
        <RecordLink seq={seq} /> <UserText className="mono replay-operation">{action.operation}</UserText>{' '}
        <UserText className="muted replay-agent">{`by ${action.agent}`}</UserText>{' '}
        <span className="muted small">
          <Time value={time} />
        </span>
      </div>
      <details onToggle={(event) => setShowsArguments(event.currentTarget.open)}>
        <summary className="truncate muted mono">
          {changedArguments && "The approver's arguments: "}
          <UserText>{jsonText(action.arguments).slice(0, LONGEST_PREVIEW)}</UserText>
        </summary>
        {showsArguments && <JsonView value={action.arguments} />}
      </details>
      <dl className="replay-sides">
        <div>
          <dt className="muted small">{compared ? 'The saved policy' : 'Recorded'}</dt>
          <dd>{explained(before)}</dd>
        </div>
        <div>
          <dt className="muted small">Replayed</dt>
          <dd>{explained(after)}</dd>
        </div>
      </dl>
    </>
  );
}

const setOpen = (open?: OpenCount) => useReplayChoice.setState({ open });

/** A count of a report. Unless it is 0, it opens its calls in `OpenedCount`. */
export function CountButton({ children, ...count }: OpenCount & { children?: ReactNode }) {
  const isOpen = useReplayChoice(({ open }) => open?.name === count.name);
  if (count.total === 0) return <>0</>;
  return (
    <button
      type="button"
      className="link numeric count-button"
      title={`${count.title}: show the calls`}
      aria-expanded={isOpen}
      onClick={() => setOpen(isOpen ? undefined : count)}
    >
      {children ?? formatNumber(count.total)}
    </button>
  );
}

export function OpenedCount({ shown }: { shown: Shown }) {
  const open = useReplayChoice((choice) => choice.open);
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    section.current?.scrollIntoView({ block: 'nearest' });
  }, [open]);
  if (!open) return null;
  return (
    <section className="replay-group" aria-label="Counted calls" ref={section}>
      <div className="row replay-opened">
        <h3 className="grow">
          {open.title} <span className="muted numeric">{counted(open.total, 'call')}</span>
        </h3>
        <IconButton icon={X} label="Close these calls" onClick={() => setOpen(undefined)} />
      </div>
      <CountedCalls key={open.name} shown={shown} count={open.name} total={open.total} />
    </section>
  );
}
