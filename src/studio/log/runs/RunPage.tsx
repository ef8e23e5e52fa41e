import { ChevronLeft, SearchX } from 'lucide-react';
import { useLayoutEffect, useMemo, useRef, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { counted, formatNumber } from '../../../core/call/wording';
import { describeRuns, type RunRow } from '../../../jobs/runs/run-list';
import { matchesInRun, reviewRun } from '../../../jobs/runs/run-reader';
import { type Line, narrowStory } from '../../../journal/runs/story';
import { columnTerm } from '../../../journal/search/edit';
import { textOf } from '../../../policy/explain/preview';
import { Empty } from '../../kit/Card';
import { Checkbox } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { Time } from '../../kit/Time';
import { UserText } from '../../kit/UserText';
import { hrefTo, useRoute } from '../../route';
import { isAboutAnotherJournal } from '../linked-journal';
import { useLoaded } from '../../kit/use-loaded';
import { useDrawn, useView } from '../view-store';
import { hrefToCalls } from '../links';
import { formatLength, RunTitle } from './run-words';
import { Contents, Part, RunReview } from './RunReview';
import { Story } from './Story';
import { useRun } from './use-run';

/** Each call's record is held in memory. */
const MOST_CALLS = 20_000;
const LINES = 200;

const DAMAGED = <Notice tone="bad">A record of this run is not in the journal’s format. Check the chain.</Notice>;

export function RunPage({ run }: { run: string }) {
  const route = useRoute();
  const [openedAt] = useState(route.record);
  const chunks = useView((view) => view.chunks);
  const { value: read, fresh, failure } = useRun(run, MOST_CALLS, openedAt);
  const { value: [row] = [] } = useLoaded(({ signal }) => describeRuns([run], chunks, signal), [run, chunks]);
  const { value: review, failure: unread } = useLoaded((control) => read && reviewRun(read.records, control), [read]);

  const page = useRef<HTMLElement>(null);
  const drawn = Boolean(row && read?.calls) && !isAboutAnotherJournal(route);
  const reviewed = review !== undefined;
  useDrawn(reviewed);
  useLayoutEffect(() => {
    // A record that was opened on this page is in view already.
    if (page.current?.querySelector(':scope a:focus')) return;
    page.current?.querySelector('.run-story [aria-current]')?.scrollIntoView({ block: 'center' });
  }, [route.record, drawn, reviewed]);
  useLayoutEffect(() => {
    // When its record is closed, the keys go on from the line that opened it.
    const line = page.current?.querySelector<HTMLElement>('[aria-current]:focus');
    return () => {
      if (useRoute.getState().record === undefined) requestAnimationFrame(() => line?.focus({ preventScroll: true }));
    };
  }, [route.record]);

  const back = hrefTo({ run: undefined, record: undefined });
  if (failure !== undefined) return <Notice tone="bad">The run could not be read. {failure}</Notice>;
  if (!drawn || !row || !read) {
    if (!fresh || read?.calls !== 0) return <div className="grow" />;
    return (
      <Empty icon={SearchX} title="This journal has no such run" actions={<a href={back}>All runs</a>}>
        It may be in another journal, or retention may have removed it.
      </Empty>
    );
  }
  return (
    <article ref={page} className="run-page" aria-label="Run">
      <header>
        <a className="button quiet icon-only" href={back} aria-label="All runs" title="All runs">
          <ChevronLeft aria-hidden />
        </a>
        <h2 className="clamp">
          <RunTitle row={row} />
        </h2>
        <Facts row={row} />
      </header>
      <Contents review={review} />
      <div className="run-parts stack">
        {read.records.length < read.calls && (
          <Notice tone="warn">
            This page covers {formatNumber(read.records.length)} of the run’s {counted(read.calls, 'call')}.{' '}
            {read.records.length < MOST_CALLS
              ? 'The others cannot be read: check the chain.'
              : 'To see others, open the run from one of their records.'}
          </Notice>
        )}
        <ErrorBoundary fallback={DAMAGED}>
          {review ? <RunReview run={run} review={review} /> : <p className="muted">{unread ?? 'Reading its calls…'}</p>}
        </ErrorBoundary>
        <ErrorBoundary fallback={DAMAGED}>
          <WholeStory run={run} lines={read.lines} calls={read.calls} />
        </ErrorBoundary>
      </div>
    </article>
  );
}

function Facts({ row: { run, agents, projects, start, end, calls } }: { row: RunRow }) {
  return (
    <p className="run-facts row muted small">
      <UserText>{textOf([...agents].join(', '))}</UserText>
      {projects.size > 0 && <UserText className="mono">{textOf([...projects].join(', '))}</UserText>}
      {start <= end && <Time value={start} />}
      {start < end && <span>lasted {formatLength(end - start)}</span>}
      <a href={hrefToCalls(columnTerm('run', run), '')}>{counted(calls, 'call')}</a>
      <UserText className="mono">{textOf(run)}</UserText>
    </p>
  );
}

/** The filter marks calls in the story, unless it matches all of them. */
function WholeStory({ run, lines, calls }: { run: string; lines: Line[]; calls: number }) {
  const at = useRoute((route) => route.record);
  const { listing, filtered, stage } = useView();
  const { value: matches } = useLoaded(
    ({ signal }) => (filtered && stage === 'done' ? matchesInRun(run, listing.matches, signal) : undefined),
    [run, listing, filtered, stage],
  );
  const marked = filtered && matches && matches.size < calls ? matches : undefined;
  const [narrow, setNarrow] = useState(false);
  const only = narrow ? marked : undefined;
  const shown = useMemo(() => (only ? narrowStory(lines, ({ seq }) => only.has(seq)) : lines), [lines, only]);
  const keepsRequests = lines.some(({ record }) => record.action.requests !== undefined);
  const choice = marked && (
    <Checkbox
      label={`Only the ${counted(marked.size, 'call')} that the filter matches`}
      checked={narrow}
      onChecked={setNarrow}
    />
  );
  return (
    <Part title="Story" aside={choice}>
      {!keepsRequests && (
        <p className="run-remark muted small">
          What the user wrote was not kept. A policy keeps it with the line <code>keep requests</code>.
        </p>
      )}
      <Story key={only ? 'matches' : 'all'} lines={shown} at={at} page={LINES} marked={marked} folds />
    </Part>
  );
}
