import { useCallback, useEffect, useState } from 'react';
import { coalesced, listen } from '../../../storage/changes';
import { deliveriesFor, type Queued } from '../../../storage/outbox';

/** What `read` gives, read again whenever the outbox changes in any tab. Undefined until it has been read. */
export function useOutbox<T>(read: () => Promise<T>): T | undefined {
  const [latest, setLatest] = useState<{ read: typeof read; value: T }>();
  useEffect(() => {
    let current = true;
    const refresh = coalesced(async () => {
      const value = await read();
      if (current) setLatest({ read, value });
    }, 100);
    refresh();
    const stop = listen('outbox', refresh);
    return () => {
      current = false;
      stop();
    };
  }, [read]);
  return latest?.read === read ? latest.value : undefined;
}

export function useDeliveries(seq: number): Queued[] | undefined {
  return useOutbox(useCallback(() => deliveriesFor(seq), [seq]));
}
