import { lazy, Suspense } from 'react';
import { journalTimeAhead } from '../../core/guard/journal-time';
import type { Topic } from '../../storage/indexeddb/changes';
import { readState } from '../../storage/indexeddb/state';
import { Notice } from '../kit/Notice';
import { Time } from '../kit/Time';
import { useRoute } from '../route';
import { useStored } from '../settings/use-stored';

const NewJournalButton = lazy(async () => ({ default: (await import('../log/import/NewJournal')).NewJournalButton }));

const TOPICS: Topic[] = ['journal'];
const readTimeAhead = async () => journalTimeAhead(await readState(), Date.now());

/** After a clock that was ahead has been put right. */
export function ClockNotice() {
  const ahead = useStored(readTimeAhead, TOPICS);
  // Settings has the same button.
  const inSettings = useRoute((route) => route.tab === 'settings');
  if (ahead === undefined) return null;
  const wayBack = (
    <Suspense>
      <NewJournalButton />
    </Suspense>
  );
  return (
    <Notice tone="warn" role="alert" actions={inSettings ? undefined : wayBack}>
      <strong>The journal’s time is ahead of this computer’s clock.</strong> Until <Time value={ahead} form="full" />,
      records get that time and no budget renews. If the clock is wrong, set it right. If it is right now, download this
      journal and start a new one, which goes by the clock.
    </Notice>
  );
}
