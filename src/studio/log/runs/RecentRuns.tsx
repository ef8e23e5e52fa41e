import { useEffect, useState } from 'react';
import { UNWATCHED } from '../../../jobs/runner';
import { describeRuns, newestRuns, type RunRow } from '../../../jobs/runs/run-list';
import { Listing } from '../../../jobs/search/listing';
import { newestChunksFirst } from '../../../jobs/search/summaries';
import { coalesced } from '../../../storage/indexeddb/changes';
import { ownJournal } from '../../../storage/indexeddb/own-journal';
import { Card } from '../../kit/Card';
import { hrefTo } from '../../route';
import { RunTable } from './RunTable';

const RUNS = 5;
/** This tab also decides the calls, so it does not read the journal after each. */
const REFRESH_MS = 2000;

const hrefOf = (run?: string) => hrefTo({ tab: 'log', view: 'runs', run, filter: '', record: undefined });

async function recentRuns({ signal } = UNWATCHED) {
  const chunks = await newestChunksFirst(ownJournal);
  const { runs } = await newestRuns(Listing.everything(chunks).matches, RUNS, signal);
  return describeRuns(runs, chunks, signal);
}

/** For the Agent tab: the newest runs of this studio's own journal. */
export function RecentRuns() {
  const [rows, setRows] = useState<RunRow[]>([]);
  useEffect(() => {
    const refresh = coalesced(async () => {
      // The Log says why, if the journal cannot be read.
      if (!document.hidden) await recentRuns().then(setRows, () => undefined);
    }, REFRESH_MS);
    refresh();
    const stop = ownJournal.watch(refresh);
    document.addEventListener('visibilitychange', refresh);
    return () => {
      stop();
      document.removeEventListener('visibilitychange', refresh);
    };
  }, []);
  return (
    rows.length > 0 && (
      <Card title="Recent runs" actions={<a href={hrefOf()}>All runs</a>}>
        <RunTable label="Recent runs" rows={rows} hrefOf={hrefOf} />
      </Card>
    )
  );
}
