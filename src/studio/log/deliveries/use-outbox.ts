import { useCallback } from 'react';
import type { Topic } from '../../../storage/indexeddb/changes';
import { deliveriesFor, type Queued } from '../../../storage/indexeddb/outbox';
import { useStored } from '../../settings/use-stored';

const TOPICS: Topic[] = ['outbox'];

/** What `read` gives, read again whenever the outbox changes in any tab. Undefined until it has been read. */
export function useOutbox<T>(read: () => Promise<T>): T | undefined {
  return useStored(read, TOPICS);
}

export function useDeliveries(seq: number): Queued[] | undefined {
  return useOutbox(useCallback(() => deliveriesFor(seq), [seq]));
}
