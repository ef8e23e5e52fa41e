import { useEffect, useState } from 'react';
import { coalesced, listen, type Topic } from '../../storage/indexeddb/changes';

const REST_MS = 500;

/** What `read` gives, read again whenever one of `topics` changes. `read` must keep its identity between renders. */
export function useStored<Value>(read: () => Promise<Value>, topics: Topic[]): Value | undefined {
  const [latest, setLatest] = useState<{ read: typeof read; value: Value }>();
  const [watched] = useState(topics);
  useEffect(() => {
    let wanted = true;
    const refresh = coalesced(async () => {
      const value = await read();
      if (wanted) setLatest({ read, value });
    }, REST_MS);
    const stops = watched.map((topic) => listen(topic, refresh));
    refresh();
    return () => {
      wanted = false;
      for (const stop of stops) stop();
    };
  }, [read, watched]);
  return latest?.read === read ? latest.value : undefined;
}
