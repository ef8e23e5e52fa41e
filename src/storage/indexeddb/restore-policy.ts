// Which policy is in force after a restore, and the history of policies that goes on from it.
import { sha256 } from '../../core/call/sha256';
import type { JournalRecord } from '../../core/journal/record';
import type { Companions } from '../../core/journal/source';
import { loadPolicy } from '../../core/syntax/load';
import { readVersions } from '../../journal/evidence/versions';
import type { PolicyVersion } from './database';
import { policyText, policyVersions, UNCHOSEN } from './policies';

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
  last: JournalRecord | undefined,
  seq: number,
): Promise<{ versions: PolicyVersion[]; choice?: PolicyChoice }> {
  const usable = async (hash: string | undefined): Promise<NamedPolicy | undefined> => {
    const text = hash === undefined ? undefined : ((await policyText(hash)) ?? policies.get(hash));
    const parsed = text !== undefined && (await sha256(text)) === hash ? await loadPolicy(text) : undefined;
    return parsed?.ok && hash !== undefined ? { hash, name: parsed.policy.name } : undefined;
  };
  const own = await policyVersions();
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
  if (versions.at(-1)?.hash !== theirs.hash) versions.push({ ...theirs, time: new Date().toISOString(), seq });
  return { versions, choice: theirs.hash === ours?.hash ? undefined : { theirs, ours, inForce, others: [] } };
}
