import { type ReactNode, useId } from 'react';
import { counted, formatNumber } from '../../../core/call/wording';
import { Button } from '../../kit/Button';
import { DownloadProgress, Progress } from '../../kit/Progress';
import { UserText } from '../../kit/UserText';
import { useRoute } from '../../route';
import { ViewSwitch } from '../runs/ViewSwitch';
import { Shortcuts } from '../Shortcuts';
import { ColumnChooser } from '../table/ColumnChooser';
import { resumeSearch, stopSearch, useView, type View } from '../view-store';
import { FilterBox } from './FilterBox';
import { HintText, UntoldNote, useHints } from './Hints';
import { MatchesButtons, matchesJob } from './Matches';

/** `children` go at its start. */
export function FilterBar({ inert, children }: { inert: boolean; children: ReactNode }) {
  const view = useView();
  const problemId = useId();
  const [problem] = view.problems;
  const hints = useHints();
  const ofRuns = useRoute((route) => route.view === 'runs');
  // An empty list of calls gives the hint itself.
  const hint = problem || (view.listing.count === 0 && !ofRuns) ? undefined : hints[0];
  return (
    <div className="filter-bar stack" inert={inert}>
      <div className="row">
        {children}
        <ViewSwitch />
        <FilterBox hints={hints} problemId={problemId} />
        <p role="status" aria-label="Journal count" aria-busy={view.stage === 'searching'} className="numeric">
          {countText(view)}
        </p>
        {view.progress && <Progress label="Searching" {...view.progress} onCancel={stopSearch} />}
        {view.stage === 'stopped' && <Button onClick={resumeSearch}>Search the rest</Button>}
        {view.filtered && !view.progress && view.stage !== 'stopped' && <MatchesButtons />}
        {!ofRuns && <ColumnChooser />}
        <Shortcuts />
      </div>
      <p id={problemId} aria-live="polite" className={`filter-problem small ${hint ? 'hint' : ''}`}>
        {hint && <HintText hint={hint} />}
        {problem && (
          <>
            <UserText>{problem.message}</UserText>{' '}
            <span className="muted">The result leaves out what is underlined.</span>
          </>
        )}
      </p>
      <UntoldNote />
      <DownloadProgress job={matchesJob} label="Preparing the matches" failed="The matches were not downloaded." />
    </div>
  );
}

/** Scripts take `69 of 1,164 calls` as final, so nothing else looks like it. */
function countText({ stage, listing, total, filtered, progress }: View): string {
  const found = formatNumber(listing.count);
  if (stage === 'done') return `${filtered ? `${found} of ` : ''}${counted(total, 'call')}`;
  if (stage === 'searching') return progress ? `${found} found so far` : 'Searching…';
  if (stage === 'stopped') return `Stopped with ${found} found`;
  return stage === 'failed' ? 'Not counted' : 'Opening…';
}
