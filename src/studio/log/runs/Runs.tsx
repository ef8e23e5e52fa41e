import { Route } from 'lucide-react';
import { useState } from 'react';
import { counted } from '../../../core/call/wording';
import { countRuns, describeRuns, newestRuns } from '../../../jobs/runs/run-list';
import { Button } from '../../kit/Button';
import { Empty } from '../../kit/Card';
import { Notice } from '../../kit/Notice';
import { useRoute } from '../../route';
import { useLoaded } from '../../kit/use-loaded';
import { useDrawn, useView } from '../view-store';
import { Glance } from './Glance';
import { hrefToCalls, hrefToRun } from '../links';
import { RunPage } from './RunPage';
import { RunTable } from './RunTable';
import { Periods } from './ViewSwitch';
import './runs.css';

const AT_FIRST = 50;
const MORE = 200;

export function Runs() {
  const run = useRoute((route) => route.run);
  // The list keeps its length while a run is open, and comes back at that run.
  const [most, setMost] = useState(AT_FIRST);
  const [lastRun, setLastRun] = useState(run);
  if (run !== undefined && run !== lastRun) setLastRun(run);
  return (
    <div key={run} className="runs pane" tabIndex={-1}>
      {run === undefined ? <RunList most={most} setMost={setMost} cameFrom={lastRun} /> : <RunPage run={run} />}
    </div>
  );
}

/** The newest runs are shown from the newest summaries. Their whole figures, and the count, follow from all of them. */
function useRunList(most: number) {
  const { search, listing, chunks, stage } = useView();
  const done = stage === 'done';
  const first = useLoaded(
    async ({ signal }) => {
      const newest = await newestRuns(listing.matches, most, signal);
      return { runs: newest.runs, rows: await describeRuns(newest.runs, newest.chunks, signal) };
    },
    [listing, most],
  );
  const runs = done && first.fresh ? first.value?.runs : undefined;
  const whole = useLoaded(
    ({ signal }) =>
      runs &&
      describeRuns(runs, chunks, signal).then(async (rows) => ({
        rows,
        count: await countRuns(listing.matches, signal),
      })),
    [runs, listing, chunks],
    search,
  );
  const counted = done ? whole.value : undefined;
  return { rows: (counted ?? first.value)?.rows ?? [], count: counted?.count, failure: first.failure ?? whole.failure };
}

function RunList({ most, setMost, cameFrom }: { most: number; setMost: (most: number) => void; cameFrom?: string }) {
  // Links are made from the route.
  useRoute();
  const { rows, count, failure: ownFailure } = useRunList(most);
  const { stage, filtered, listing, failure = ownFailure } = useView();
  useDrawn(count !== undefined);
  const stopped = stage === 'stopped' || failure !== undefined;

  return (
    <>
      <div className="runs-head row">
        <p role="status" aria-label="Run count" aria-busy={!count && !stopped} className="numeric">
          {count ? counted(count.runs, 'run') : stopped ? 'Not counted' : 'Counting…'}
        </p>
        {count && count.withoutRun > 0 && (
          <a className="small" href={hrefToCalls('-run:*')}>
            {counted(count.withoutRun, 'call')} in no run
          </a>
        )}
        <span className="grow" />
        <Periods />
      </div>
      {failure !== undefined && <Notice tone="bad">The runs could not be read. {failure}</Notice>}
      {listing.count > 0 && <Glance ready={count !== undefined} />}
      {rows.length > 0 && <RunTable label="Runs" rows={rows} hrefOf={hrefToRun} busy={!count} cameFrom={cameFrom} />}
      {count?.runs === 0 && (
        <Empty icon={Route} title={filtered ? 'No runs match' : 'No runs yet'}>
          {filtered
            ? 'A run is listed if one of its calls matches. Remove a term or widen the time.'
            : 'A run is one conversation or task. Import a transcript, or connect an agent that names its runs.'}
        </Empty>
      )}
      {count && count.runs > rows.length && (
        <Button className="runs-more" onClick={() => setMost(rows.length + MORE)}>
          Show older runs
        </Button>
      )}
    </>
  );
}
