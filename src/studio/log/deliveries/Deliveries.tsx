import { UserText } from '../../kit/UserText';
import { DeliveryRow } from './DeliveryRow';
import { useDeliveries } from './use-outbox';

/** What came of sending a record of the studio's own journal to each webhook that it names. */
export function Deliveries({ seq, names }: { seq: number; names: string[] }) {
  const deliveries = useDeliveries(seq);
  if (!deliveries || names.length === 0) return null;
  return (
    <ul className="deliveries" aria-label="Webhook deliveries">
      {names.map((name) => {
        const delivery = deliveries.findLast(({ webhook }) => webhook === name);
        return delivery ? (
          <DeliveryRow key={name} delivery={delivery} />
        ) : (
          <li key={name} className="delivery">
            <UserText className="mono">{name}</UserText>
            <span className="muted small">This browser’s outbox does not hold what came of it.</span>
          </li>
        );
      })}
    </ul>
  );
}
