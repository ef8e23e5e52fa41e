import { lazy, Suspense, useState } from 'react';
import { journalTimeAhead } from '../../core/guard/journal-time';
import type { Topic } from '../../storage/indexeddb/changes';
import { readState } from '../../storage/indexeddb/state';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { Time } from '../kit/Time';
import { useStored } from '../settings/use-stored';

const SetTimeBack = lazy(() => import('./SetTimeBack'));

const TOPICS: Topic[] = ['journal'];
const readTimeAhead = async () => journalTimeAhead(await readState(), Date.now());

/** After a clock that was ahead has been put right. */
export function ClockNotice() {
  const ahead = useStored(readTimeAhead, TOPICS);
  const [asking, setAsking] = useState(false);
  if (ahead === undefined) return null;
  const wayBack = <Button onClick={() => setAsking(true)}>Set the journal’s time back</Button>;
  return (
    <Notice tone="warn" role="alert" actions={wayBack}>
      <strong>The journal’s time is ahead of this computer’s clock.</strong> Until <Time value={ahead} form="full" />,
      records get that time and no budget renews. If the clock is wrong, set it right. If it was wrong before and is
      right now, set the journal’s time back.
      <Suspense>{asking && <SetTimeBack ahead={ahead} onClose={() => setAsking(false)} />}</Suspense>
    </Notice>
  );
}
