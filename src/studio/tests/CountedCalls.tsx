import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { formatNumber, messageOf } from '../../core/call/wording';
import type { CountName, ReplayedCall } from '../../policy/replay/report';
import { replayedCalls } from '../../jobs/replay';
import { IconButton } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { ListedCall } from './ListedCall';
import type { Shown } from './replay-store';

const CALLS_A_PAGE = 10;

interface CountedCallsProps {
  shown: Shown;
  count: CountName;
  total: number;
}

/** The calls that one count of a report counted. They are read a page at a time. */
export function CountedCalls({ shown: { snapshot, report }, count, total }: CountedCallsProps) {
  const [offset, setOffset] = useState(0);
  const [page, setPage] = useState<{ offset: number; calls?: ReplayedCall[]; problem?: string }>();

  useEffect(() => {
    const left = new AbortController();
    replayedCalls(snapshot, report, { count, offset, limit: CALLS_A_PAGE }, left.signal).then(
      (calls) => setPage({ offset, calls }),
      (error: unknown) => left.signal.aborted || setPage({ offset, problem: messageOf(error) }),
    );
    return () => left.abort();
  }, [snapshot, report, count, offset]);

  const end = Math.min(offset + CALLS_A_PAGE, total);
  return (
    <div aria-busy={page?.offset !== offset}>
      <div className="replay-pages row small muted" hidden={page !== undefined && total <= CALLS_A_PAGE}>
        <span className="grow numeric">
          {page?.offset === offset
            ? `${formatNumber(offset + 1)} to ${formatNumber(end)} of ${formatNumber(total)}`
            : 'Reading…'}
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
      {page?.problem !== undefined && (
        <Notice tone="bad">These calls could not be read: replay again. {page.problem}</Notice>
      )}
      <ul key={page?.offset} className="tests-list replay-calls">
        {page?.calls?.map((call, index) => (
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
