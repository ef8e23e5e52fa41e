import type { Guard } from '../core/guard/guard';
import { APPROVALS } from '../storage/indexeddb/approvals';
import { coalesced, listen, listenForCalls } from '../storage/indexeddb/changes';
import { guard } from './guard';
import { startRecovery } from './guard-recovery';
import { remote } from './remote';

let started = false;

/** This tab's guard, which from the first time on follows the policy and the other tabs. */
export function startedGuard(): Guard {
  if (started) return guard;
  started = true;
  const policyChanged = coalesced(async () => {
    // If the policy cannot be used, the shell already says so.
    await guard.sequencer.warmUp().catch(() => undefined);
    await guard.reconsider();
  });
  listen('policy', policyChanged);
  listen(
    `setting:${APPROVALS}`,
    coalesced(() => guard.reconsider()),
  );
  // Reading history can take a moment, and the first screen comes first.
  setTimeout(policyChanged, 500);
  listenForCalls((ids) => remote.catchUp(ids));
  startRecovery();
  return guard;
}
