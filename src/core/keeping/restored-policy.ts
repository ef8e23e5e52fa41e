// Which policy is in force after a restore, and the history of policies that goes on from it.
import { sha256 } from '../call/sha256';
import type { JournalRecord } from '../journal/record';
import type { Companions } from '../journal/source';
import { loadPolicy } from '../syntax/load';
import { readVersions } from '../signing/versions';

export interface PolicyVersion {
  hash: string;
  name: string;
  /** When it was put in force. */
  time: string;
  /** The name that the person gave, and the number of the journal's last record then. */
  by?: string;
  seq?: number;
  /** Why, in that person's words. */
  reason?: string;
  /** Its line in `journal/versions`, if it came with a restored journal. */
  line?: string;
}

/** As the last version, it stands for no policy, so that no call is decided until the user has chosen one. */
export const UNCHOSEN: PolicyVersion = { hash: '', name: '', time: '' };

export type NamedPolicy = Pick<PolicyVersion, 'hash' | 'name'>;

/** What the user is asked after a restore. */
export interface PolicyChoice {
  /** The journal's last policy, if it can be used. */
  theirs?: NamedPolicy;
  /** The one that this studio had. */
  ours?: NamedPolicy;
  /** The journal's other texts, where any of them may have been the one in force. */
  others: NamedPolicy[];
  /** Whether `theirs` is known to have been in force, and so is now. If not, none is. */
  inForce: boolean;
}

/** `versions` takes the place of the studio's list. There is no `choice` if the same policy stays in force. */
export async function policyAfterRestore(
  { policies = new Map<string, string>(), signed }: Companions,
  studio: Companions & { versions: PolicyVersion[] },
  { last, seq, time }: { last?: JournalRecord; seq: number; time: string },
): Promise<{ versions: PolicyVersion[]; choice?: PolicyChoice }> {
  const usable = async (hash: string | undefined): Promise<NamedPolicy | undefined> => {
    const text = hash === undefined ? undefined : (studio.policies?.get(hash) ?? policies.get(hash));
    const parsed = text !== undefined && (await sha256(text)) === hash ? await loadPolicy(text) : undefined;
    return parsed?.ok && hash !== undefined ? { hash, name: parsed.policy.name } : undefined;
  };
  const own = studio.versions.filter(({ hash }) => hash !== UNCHOSEN.hash);
  const history: PolicyVersion[] = [];
  for (const { name: by, ...version } of readVersions(signed?.versions)) {
    history.push({ ...version, by, name: (await usable(version.hash))?.name ?? '' });
  }

  const ours = await usable(own.at(-1)?.hash);
  const theirs = await usable(history.at(-1)?.hash ?? last?.policy.hash);
  // Without a history, a policy may have been saved after the last call, unless there never was another.
  const inForce = theirs !== undefined && (history.length > 0 || policies.size === 1);
  // The first of the studio's own is the sample, which no one chose. None of them decided a record of this journal.
  const versions: PolicyVersion[] = [
    ...history,
    ...own.slice(history.length > 0 ? 1 : 0).map(({ seq, ...version }) => version),
  ];
  if (!inForce) {
    const others = await Promise.all(
      [...policies.keys()].filter((hash) => hash !== theirs?.hash && hash !== ours?.hash).map(usable),
    );
    const choice = { theirs, ours, inForce, others: others.filter((other) => other !== undefined) };
    return { versions: [...versions, UNCHOSEN], choice };
  }
  if (versions.at(-1)?.hash !== theirs.hash) versions.push({ ...theirs, time, seq });
  return { versions, choice: theirs.hash === ours?.hash ? undefined : { theirs, ours, inForce, others: [] } };
}
