import { useCallback } from 'react';
import { deliveriesFor, type Queued } from '../../../storage/indexeddb/outbox';
import { useStored } from '../../settings/use-stored';

export function useDeliveries(seq: number): Queued[] | undefined {
  const read = useCallback(() => deliveriesFor(seq), [seq]);
  return useStored(read, ['outbox']);
}
