import { useEffect, useState } from 'react';
import { coalesced, listen } from '../../storage/indexeddb/changes';
import type { PolicyVersion } from '../../storage/indexeddb/database';
import { policyVersions } from '../../storage/indexeddb/policies';

export interface Version extends PolicyVersion {
  /** Counted from 1. */
  number: number;
  /** When the next was put in force. Absent for the one in force. */
  until?: string;
  /** The hash of the one before. */
  follows?: string;
  reason?: string;
}

/** Newest first. */
export function useVersions(): Version[] {
  const [versions, setVersions] = useState<Version[]>([]);
  useEffect(() => {
    const read = coalesced(async () => {
      const all = await policyVersions();
      setVersions(
        all
          .map((version, index) => ({
            ...version,
            number: index + 1,
            until: all[index + 1]?.time,
            follows: all[index - 1]?.hash,
          }))
          .reverse(),
      );
    });
    read();
    return listen('policy', read);
  }, []);
  return versions;
}
