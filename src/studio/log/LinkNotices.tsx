import { useState } from 'react';
import { nameIn, shownJournalId } from '../journal-id';
import { useJournal } from '../journal-store';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { Time } from '../kit/Time';
import { UserText } from '../kit/UserText';
import { navigate, useRoute } from '../route';
import { isAboutAnotherJournal, useMissedLink } from './linked-journal';
import { textOf } from '../../policy/explain/preview';
import { useSelection } from './selection-store';
import { MINUTE_MS } from '../../core/call/durations';

/** Says where the address asks for something else than this studio would show by itself. */
export function LinkNotices() {
  const route = useRoute();
  const { journal = '', record, hash, zone, at } = route;
  const { opened } = useJournal();
  const missed = useMissedLink((link) => hash !== undefined && link.hash === hash);
  const isOpen = useSelection(({ open }) => open !== undefined);
  const [shownSince] = useState(Date.now);
  const stay = () => navigate({ journal: shownJournalId(), record: undefined });
  return (
    <>
      {isAboutAnotherJournal(route) && (
        <Notice tone="warn" actions={<Button onClick={stay}>Stay with this one</Button>}>
          <strong>
            This link is to {record !== undefined && `record #${record} of `}
            <UserText>{textOf(nameIn(journal))}</UserText>, which is not open.
          </strong>{' '}
          Open that journal to follow the link. Listed below is{' '}
          {opened === undefined ? 'this studio’s own journal' : 'another journal'}.
        </Notice>
      )}
      {missed && !isOpen && (
        <Notice
          tone="warn"
          actions={<Button onClick={() => navigate({ hash: undefined })}>Show this journal’s #{record}</Button>}
        >
          <strong>This link is to record #{record} of another journal.</strong> The record of that number here has
          another hash. Open the journal that the link was made in, or check the chain if it should be this one.
        </Notice>
      )}
      {zone !== undefined && (
        <Notice tone="info" actions={<Button onClick={() => navigate({ zone: undefined })}>Use my zone</Button>}>
          Times are in {zone}, as they were for whoever made this link.
        </Notice>
      )}
      {at !== undefined && at < shownSince - MINUTE_MS && (
        <Notice tone="info" actions={<Button onClick={() => navigate({ at: Date.now() })}>Count from now</Button>}>
          The filter’s times count from <Time value={at} form="full" />, when it was typed.
        </Notice>
      )}
    </>
  );
}
