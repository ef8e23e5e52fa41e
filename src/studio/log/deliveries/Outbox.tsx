import { Clock, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatNumber } from '../../../core/call/wording';
import { discardFailed, sendAgain, type Unfinished, unfinishedDeliveries } from '../../../storage/indexeddb/outbox';
import { QUESTION_SEQ } from '../../../storage/indexeddb/outbox-delivery';
import { Button } from '../../kit/Button';
import { Popover } from '../../kit/Popover';
import { RecordLink } from '../../RecordLink';
import { useStored } from '../../settings/use-stored';
import { reportProblem } from '../../shell/problems';
import { DeliveryRow } from './DeliveryRow';

/** A button that counts the deliveries that are waiting or have failed, and lists them. Nothing if there are none. */
export function Outbox() {
  const outbox = useStored(unfinishedDeliveries, ['outbox']);
  if (!outbox || outbox.shown.length === 0) return null;
  const { waiting, failed } = outbox;
  const counts = Object.entries({ failed, waiting }).filter(([, count]) => count > 0);
  const trigger = (
    <Button kind={failed > 0 ? 'danger' : 'plain'} icon={failed > 0 ? TriangleAlert : Clock}>
      Webhooks: {counts.map(([state, count]) => `${formatNumber(count)} ${state}`).join(', ')}
    </Button>
  );
  return <OutboxPopover outbox={outbox} trigger={trigger} />;
}

export function OutboxPopover({ outbox, trigger }: { outbox: Unfinished; trigger: ReactElement }) {
  const { waiting, failed, shown } = outbox;
  const more = waiting + failed - shown.length;
  return (
    <Popover label="Outbox" trigger={trigger}>
      <ul className="deliveries outbox">
        {shown.map((delivery) => (
          <DeliveryRow key={delivery.id} delivery={delivery}>
            {delivery.seq === QUESTION_SEQ ? <span>A question</span> : <RecordLink seq={delivery.seq} />}
          </DeliveryRow>
        ))}
      </ul>
      {more > 0 && <p className="muted small">And {formatNumber(more)} more.</p>}
      {failed > 0 && (
        <div className="row">
          {failed > 1 && <Button onClick={() => void sendAgain().catch(reportProblem)}>Resend all that failed</Button>}
          <Button kind="quiet" onClick={() => void discardFailed().catch(reportProblem)}>
            Discard what failed
          </Button>
        </div>
      )}
    </Popover>
  );
}
