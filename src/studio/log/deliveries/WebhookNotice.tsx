import { counted } from '../../../core/call/wording';
import { unfinishedDeliveries } from '../../../storage/indexeddb/outbox';
import { Notice } from '../../kit/Notice';
import { OutboxPopover } from './Outbox';
import { useOutbox } from './use-outbox';
import { Button } from '../../kit/Button';

/** Says on every tab that messages have failed, or are being tried again. */
export function WebhookNotice() {
  const outbox = useOutbox(unfinishedDeliveries);
  if (!outbox || (outbox.failed === 0 && outbox.retrying.length === 0)) return null;
  const { failed, retrying } = outbox;
  const review = <OutboxPopover outbox={outbox} trigger={<Button>See the messages</Button>} />;
  return (
    <Notice tone={failed > 0 ? 'bad' : 'warn'} role="alert" actions={review}>
      {failed > 0 && <strong>{counted(failed, 'webhook message was', 'webhook messages were')} not delivered. </strong>}
      {retrying.length > 0 &&
        `Messages to ${retrying.join(', ')} are not getting through. They are tried again for a day, while the studio is open.`}
    </Notice>
  );
}
