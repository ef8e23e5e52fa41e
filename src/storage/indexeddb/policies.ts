import { approvalsUnder } from '../../core/approvals/approvals';
import { sha256 } from '../../core/call/sha256';
import type { FiledPolicy } from '../../core/guard/store';
import { type PolicyVersion, UNCHOSEN } from '../../core/keeping/restored-policy';
import type { Policy } from '../../core/policy/policy';
import { loadPolicy } from '../../core/syntax/load';
import { APPROVALS, readApprovals } from './approvals';
import { announce } from './changes';
import { database, writeDurably } from './database';
import { withJournalLock } from './locks';
import { noteName } from './settings';
import { readState } from './state';

/** The setting that holds a `PolicyChoice` from a restore until a policy is put in force. */
export const POLICY_CHOICE = noteName('policyChoice');

async function versionInForce(): Promise<PolicyVersion | undefined> {
  return (await (await database()).transaction('versions').store.openCursor(null, 'prev'))?.value;
}

export async function policyText(hash: string): Promise<string | undefined> {
  return (await database()).get('policies', hash);
}

/** Oldest first. */
export async function policyVersions(): Promise<PolicyVersion[]> {
  return (await (await database()).getAll('versions')).filter(({ hash }) => hash !== UNCHOSEN.hash);
}

/** Gives `known` back if that is still in force, which saves parsing it again. */
export async function policyInForce(known?: FiledPolicy): Promise<FiledPolicy> {
  const version = await versionInForce();
  if (version?.hash === UNCHOSEN.hash) {
    throw new Error(
      'The restored journal does not show which policy was in force. Choose one in Log, or save one in the Policy tab.',
    );
  }
  const hash = version?.hash ?? '';
  return known?.hash === hash ? known : filedPolicy(hash, 'The policy in force');
}

/** Rejects if the stored text is not the one that was saved: nothing is ever decided by an altered policy. */
export async function filedPolicy(hash: string, name = `The policy ${hash.slice(0, 8)}`): Promise<FiledPolicy> {
  const text = await policyText(hash);
  if (text === undefined || (await sha256(text)) !== hash) {
    throw new Error(`${name} is missing or was altered in storage. Save a policy in the Policy tab.`);
  }
  const parsed = await loadPolicy(text);
  if (!parsed.ok) {
    const { firstError } = await import('../../policy/mistakes/advice');
    throw new Error(`${name} has an error. Mend it in the Policy tab. ${firstError(text)}`);
  }
  return { policy: parsed.policy, hash };
}

/** Files the text by its hash and puts it in force, for every tab. With `onlyFirst`, only if there has never been one. */
export async function putInForce(
  policy: Policy,
  { onlyFirst = false, by, reason }: { onlyFirst?: boolean } & Pick<PolicyVersion, 'by' | 'reason'> = {},
): Promise<void> {
  const hash = await sha256(policy.text);
  await withJournalLock(async () => {
    const current = await versionInForce();
    if (onlyFirst && current) return;
    const { seq } = (await readState()).chain.head;
    const version = {
      hash,
      name: policy.name,
      time: new Date().toISOString(),
      seq,
      ...(by && { by }),
      ...(reason && { reason }),
    };
    const stored = await readApprovals();
    const approvals = await approvalsUnder(policy, stored.approvals);
    await writeDurably(['policies', 'versions', 'settings'], async (tx) => {
      const versions = tx.objectStore('versions');
      if (current?.hash === UNCHOSEN.hash) await (await versions.openCursor(null, 'prev'))?.delete();
      await Promise.all([
        tx.objectStore('policies').put(policy.text, hash),
        tx.objectStore('settings').delete(POLICY_CHOICE),
        stored.approvals.length > 0 && tx.objectStore('settings').put({ ...stored, approvals }, APPROVALS),
        current?.hash !== hash && versions.add(version),
      ]);
    });
    announce(['policy', `setting:${POLICY_CHOICE}`, `setting:${APPROVALS}`]);
  });
}
