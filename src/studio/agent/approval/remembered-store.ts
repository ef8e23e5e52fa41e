import { create } from 'zustand';
import type { Approval } from '../../../core/approvals/approvals';
import { HOUR_MS } from '../../../core/call/durations';
import { APPROVALS, readApprovals } from '../../../storage/indexeddb/approvals';
import { coalesced, listen } from '../../../storage/indexeddb/changes';

/** The remembered approvals that had not ended when they were last read, newest first. */
export const useApprovals = create<Approval[]>(() => []);

async function read(): Promise<void> {
  // The shell says why when the database cannot be opened.
  const { approvals = [] } = (await readApprovals().catch(() => undefined)) ?? {};
  useApprovals.setState(approvals.filter(({ until }) => Date.parse(until) > Date.now()).reverse(), true);
}

const refresh = coalesced(read);
listen(`setting:${APPROVALS}`, refresh);
// A restore announces a policy.
listen('policy', refresh);
setInterval(refresh, HOUR_MS);
refresh();
