import type { Sealed } from '../journal/seal';
import type { Delivery } from './database';

/** What the outbox gets for a record, in the transaction that stores it. */
export function deliveriesOf({ record, line }: Sealed): Delivery[] {
  return record.webhooks.map((webhook) => ({ seq: record.seq, webhook, line, state: 'waiting', attempts: 0, due: 0 }));
}
