import { Route } from 'lucide-react';
import { counted } from '../../../core/call/wording';
import type { JournalRecord } from '../../../core/journal/record';
import { Empty } from '../../kit/Card';
import { hrefToRun } from '../links';
import { Story } from './Story';
import { useRun } from './use-run';

const LINES = 16;
const CALLS_READ = 1000;

/** For a record's detail: the lines around it in its run's story. */
export function RunExcerpt({ record }: { record: JournalRecord }) {
  const { run } = record.action;
  if (typeof run === 'string') return <Excerpt key={run} run={run} seq={record.seq} />;
  return (
    <Empty icon={Route} title="This call is not part of a run">
      Its agent named none. To see the calls around it, filter by the agent and narrow the time.
    </Empty>
  );
}

function Excerpt({ run, seq }: { run: string; seq: number }) {
  const { value, failure } = useRun(run, CALLS_READ, seq);
  if (!value) return <p className="muted">{failure ?? 'Finding its calls…'}</p>;
  return (
    <>
      <p>
        Its run has {counted(value.calls, 'call')}. <a href={hrefToRun(run, seq)}>Open the run</a>
      </p>
      <Story lines={value.lines} at={seq} page={LINES} />
    </>
  );
}
