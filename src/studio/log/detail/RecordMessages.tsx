import type { JournalRecord } from '../../../core/journal/record';
import { useJournal } from '../../journal-store';
import { AnswerView } from '../../kit/AnswerView';
import { JsonView } from '../../kit/JsonView';
import { Time } from '../../kit/Time';
import { LongText, UserText } from '../../kit/UserText';
import { DeliveryRow } from '../deliveries/DeliveryRow';
import { useDeliveries } from '../deliveries/use-outbox';
import { MessageBadge, Parties } from '../messages/MessageHeading';
import { messagesOf } from '../messages/messages';

export function RecordMessages({ record }: { record: JournalRecord }) {
  const own = useJournal((journal) => journal.opened === undefined);
  const { seq, webhooks } = record;
  return (
    <ol className="record-messages">
      {messagesOf(record).map((message) => (
        <li key={message.kind} className="stack">
          <div className="titled-head baseline">
            <h3 className="capital">{message.kind}</h3>
            <Parties {...message} />
            <span className="grow" />
            <span className="muted small">
              <Time value={message.time} form="clock" />
            </span>
          </div>
          <p>
            <MessageBadge message={message} /> <LongText>{message.text}</LongText>
          </p>
          {message.body &&
            (message.kind === 'answer' ? <AnswerView {...message.body} /> : <JsonView {...message.body} />)}
        </li>
      ))}
      {webhooks.length > 0 && (
        <li className="stack">
          <h3 className="capital">webhooks</h3>
          {own ? (
            <Deliveries seq={seq} names={webhooks} />
          ) : (
            <p>
              For <UserText>{webhooks.join(', ')}</UserText>. Only the studio that made this journal knows whether they
              were delivered.
            </p>
          )}
        </li>
      )}
    </ol>
  );
}

/** What came of sending a record of the studio's own journal to each webhook that it names. */
function Deliveries({ seq, names }: { seq: number; names: string[] }) {
  const deliveries = useDeliveries(seq);
  if (!deliveries || names.length === 0) return null;
  return (
    <ul className="deliveries" aria-label="Webhook deliveries">
      {names.map((name) => {
        const delivery = deliveries.findLast(({ webhook }) => webhook === name);
        return delivery ? (
          <DeliveryRow key={name} delivery={delivery} />
        ) : (
          <li key={name} className="delivery row">
            <UserText className="mono">{name}</UserText>
            <span className="muted small">This browser’s outbox does not hold what came of it.</span>
          </li>
        );
      })}
    </ul>
  );
}
