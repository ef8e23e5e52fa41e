import type { PolicyVersion } from '../../core/keeping/restored-policy';
import type { Topic } from '../../storage/indexeddb/changes';
import { policyVersions } from '../../storage/indexeddb/policies';
import { useStored } from '../settings/use-stored';

export interface Version extends PolicyVersion {
  /** Counted from 1. */
  number: number;
  /** When the next was put in force. Absent for the one in force. */
  until?: string;
  /** The hash of the one before. */
  follows?: string;
}

const TOPICS: Topic[] = ['policy'];

/** Newest first. */
export function useVersions(): Version[] {
  const all = useStored(policyVersions, TOPICS) ?? [];
  return all
    .map((version, index) => ({
      ...version,
      number: index + 1,
      until: all[index + 1]?.time,
      follows: all[index - 1]?.hash,
    }))
    .reverse();
}
