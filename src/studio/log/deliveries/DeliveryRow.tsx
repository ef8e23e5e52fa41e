import { Check, CircleHelp, Clock, Send, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { holdAddress } from '../../../connections/webhooks/webhook';
import { counted } from '../../../core/call/wording';
import { canSendAgain, makeDue, type Queued, sendAgain } from '../../../storage/indexeddb/outbox';
import { Badge } from '../../kit/Badge';
import { Button } from '../../kit/Button';
import { Time } from '../../kit/Time';
import { UserText } from '../../kit/UserText';
import { webhooks } from '../../settings/webhooks-store';
import { reportProblem } from '../../shell/problems';
import './deliveries.css';

const LOOKS = {
  waiting: { tone: 'warn', icon: Clock, children: 'waiting' },
  sending: { tone: 'info', icon: Send, children: 'sending' },
  delivered: { tone: 'good', icon: Check, children: 'delivered' },
  unconfirmed: { tone: 'neutral', icon: CircleHelp, children: 'sent but unconfirmed' },
  failed: { tone: 'bad', icon: TriangleAlert, children: 'failed' },
} as const;

/** `children` go before the webhook's name. */
export function DeliveryRow({ delivery, children }: { delivery: Queued; children?: ReactNode }) {
  const webhook = webhooks.useValue().find(({ name }) => name === delivery.webhook);
  const [now] = useState(Date.now);
  const isPutOff = delivery.state === 'waiting' && (delivery.attempts > 0 || (webhook?.heldUntil ?? 0) > now);
  const tryNow = async () => {
    await makeDue(delivery.id);
    if (webhook?.heldUntil) await holdAddress(webhook.url, 0);
  };
  return (
    <li className="delivery row">
      {children}
      <UserText className="mono">{delivery.webhook}</UserText>
      <DeliveryState delivery={delivery} />
      {isPutOff && <Button onClick={() => void tryNow().catch(reportProblem)}>Try now</Button>}
      {canSendAgain(delivery) && (
        <Button onClick={() => void sendAgain(delivery.id).catch(reportProblem)}>Send again</Button>
      )}
    </li>
  );
}

export function DeliveryState({ delivery: { webhook, state, note, attempts, due } }: { delivery: Queued }) {
  const heldUntil = webhooks.useValue().find(({ name }) => name === webhook)?.heldUntil ?? 0;
  const [now] = useState(Date.now);
  const next = Math.max(due, heldUntil);
  return (
    <>
      <Badge {...LOOKS[state]} />{' '}
      <span className="muted small">
        {state !== 'sending' && note}
        {state === 'waiting' && next > now && (
          <>
            {attempts > 0 && ` Tried ${counted(attempts, 'time')}.`} Next try at <Time value={next} form="clock" />.
          </>
        )}
        {state !== 'waiting' && state !== 'sending' && (
          <>
            {' '}
            <Time value={due} />
          </>
        )}
      </span>
    </>
  );
}
