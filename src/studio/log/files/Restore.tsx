import { counted } from '../../../core/call/wording';
import type { Contents } from '../../../storage/indexeddb/opened';
import { useJournal } from '../../journal-store';
import { Button } from '../../kit/Button';
import { Notice, Status } from '../../kit/Notice';
import { Progress } from '../../kit/Progress';
import { UserText } from '../../kit/UserText';
import { closeOpened, openedJournal, restoreOpened, restoring } from './jobs';
import { RestoredPolicy } from './RestoredPolicy';

export function OpenedBanner() {
  const { opened: name } = useJournal();
  const state = restoring.useState();
  const journal = openedJournal();
  if (name === undefined || !journal) return null;
  const lacking = lackOf(journal.contents);
  const actions =
    state.stage === 'running' ? (
      <Progress label="Restoring" {...state} onCancel={restoring.cancel} />
    ) : (
      <>
        <Button onClick={() => void restoreOpened()}>Restore into this studio</Button>
        <Button onClick={closeOpened}>Close</Button>
      </>
    );
  return (
    <Notice tone="info" actions={actions}>
      <strong>
        Viewing <UserText>{name}</UserText>, read-only.
      </strong>{' '}
      This studio’s own journal is untouched.
      {lacking && ` If you restore it, the check here will find ${lacking} missing. The whole folder or zip has them.`}
    </Notice>
  );
}

/** What an extract cannot bring with it. */
function lackOf({ chunks, chain, policies }: Contents): string {
  const first = chunks.find(({ summary }) => summary.count > 0)?.summary.first ?? 1;
  const lacking = [!chain && first > 1 && `the records before #${first}`, !policies && 'its policy texts'];
  return lacking.filter(Boolean).join(' and ');
}

export function RestoreResult() {
  const { result, message } = restoring.useState();
  return (
    <>
      <Status name="Restore result" tone={result ? 'good' : 'bad'} onDismiss={restoring.reset}>
        {result ? (
          <>
            <strong>Restored {counted(result.records, 'call')}.</strong> Recording goes on from #{result.head + 1}.
          </>
        ) : (
          message !== undefined && (
            <>
              <strong>Nothing restored:</strong> {message}
            </>
          )
        )}
      </Status>
      <Status name="Left behind" tone="info">
        {result &&
          'Webhook addresses, services and their keys, retention and the workspace folder stayed behind: set them up again in Settings. This studio signs with a key of its own.'}
      </Status>
      <RestoredPolicy />
    </>
  );
}
