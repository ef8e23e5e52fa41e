import { lazy, Suspense } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { counted } from '../../../core/call/wording';
import { unfinishedDeliveries } from '../../../storage/indexeddb/outbox';
import { Notice } from '../../kit/Notice';
import { useStored } from '../../settings/use-stored';
import { Button } from '../../kit/Button';

// A popover is a tenth of what the first screen would have to load.
const OutboxPopover = lazy(async () => ({ default: (await import('./Outbox')).OutboxPopover }));

/** Says on every tab that messages have failed, or are being tried again. */
export function WebhookNotice() {
  const outbox = useStored(unfinishedDeliveries, ['outbox']);
  if (!outbox || (outbox.failed === 0 && outbox.retrying.length === 0)) return null;
  const { failed, retrying } = outbox;
  const review = (
    <ErrorBoundary fallback={null}>
      <Suspense>
        <OutboxPopover outbox={outbox} trigger={<Button>See the messages</Button>} />
      </Suspense>
    </ErrorBoundary>
  );
  return (
    <Notice tone={failed > 0 ? 'bad' : 'warn'} role="alert" actions={review}>
      {failed > 0 && <strong>{counted(failed, 'webhook message was', 'webhook messages were')} not delivered. </strong>}
      {retrying.length > 0 &&
        `Messages to ${retrying.join(', ')} are not getting through. They are tried again for a day, while the studio is open.`}
    </Notice>
  );
}
