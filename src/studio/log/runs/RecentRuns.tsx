import { useEffect, useState } from 'react';
import type { JobControl } from '../../../jobs/runner';
import { describeRuns, newestRuns } from '../../../jobs/runs/run-list';
import { Listing } from '../../../jobs/search/listing';
import { newestChunksFirst } from '../../../jobs/search/summaries';
import { coalesced } from '../../../storage/indexeddb/changes';
import { ownJournal } from '../../../storage/indexeddb/own-journal';
import { Card } from '../../kit/Card';
import { hrefTo } from '../../route';
import { useLoaded } from '../use-loaded';
import { RunTable } from './RunTable';

const RUNS = 5;
/** This tab also decides the calls, so it does not read the journal after each. */
const REFRESH_MS = 2000;

const hrefOf = (run?: string) => hrefTo({ tab: 'log', view: 'runs', run, filter: '', record: undefined });

async function recentRuns({ signal }: JobControl) {
  const chunks = await newestChunksFirst(ownJournal);
  const { runs } = await newestRuns(Listing.everything(chunks).matches, RUNS, signal);
  return describeRuns(runs, chunks, signal);
}

/** For the Agent tab: the newest runs of this studio's own journal. */
export function RecentRuns() {
  const [load, setLoad] = useState(() => recentRuns);
  useEffect(() => {
    const refresh = coalesced(() => {
      if (!document.hidden) setLoad(() => (control: JobControl) => recentRuns(control));
      return Promise.resolve();
    }, REFRESH_MS);
    const stop = ownJournal.watch(refresh);
    document.addEventListener('visibilitychange', refresh);
    return () => {
      stop();
      document.removeEventListener('visibilitychange', refresh);
    };
  }, []);
  const { value: rows = [] } = useLoaded(load);
  return (
    rows.length > 0 && (
      <Card title="Recent runs" actions={<a href={hrefOf()}>All runs</a>}>
        <RunTable label="Recent runs" rows={rows} hrefOf={hrefOf} />
      </Card>
    )
  );
}
