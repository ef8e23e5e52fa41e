import { HOUR_MS } from '../core/call/durations';
import { loadPolicy } from '../core/syntax/load';
import { SHOP_POLICY } from '../connections/shop/policy';
import { coalesced, listen } from '../storage/indexeddb/changes';
import { database, explainStorageFailure } from '../storage/indexeddb/database';
import { policyVersions, putInForce } from '../storage/indexeddb/policies';
import { setRoomAside } from '../storage/indexeddb/reserve';
import { loadGuardWhenNeeded } from './load-guard';
import { followPending } from './pending-store';
import { loadDraft, loadPolicyInForce } from './policy-store';
import { retention, workspace } from './settings/workspace-store';
import { reportProblem } from './shell/problems';

/** Why this browser cannot run the studio, if it cannot. */
function missingFeature(): string | undefined {
  if (!isSecureContext || !('subtle' in crypto)) {
    return 'WebCrypto, which hashes the journal, is unavailable. Browsers offer it only over https or on localhost: open the studio at such an address.';
  }
  if (!(globalThis.indexedDB as IDBFactory | undefined)) {
    return 'IndexedDB, which keeps the journal, is unavailable. Allow this site to store data, or leave private browsing.';
  }
  if (!('locks' in navigator)) {
    return 'Web Locks, which keep tabs from writing at once, are unavailable. Update this browser.';
  }
  if (!('ReadableStreamBYOBReader' in globalThis)) {
    return 'Byte streams, which read the journal, are unavailable. Update this browser: Safari has them from version 26.4.';
  }
  return undefined;
}

/** Opens the database and starts what runs for as long as the tab lives. Resolves with the reason if it cannot. */
export async function startStudio(): Promise<string | undefined> {
  const missing = missingFeature();
  if (missing !== undefined) return missing;
  try {
    await database();
    loadDraft();
  } catch (error) {
    const newer = error instanceof Error && error.name === 'VersionError';
    const remedy = ' IndexedDB keeps the journal: allow this site to store data, or leave private browsing.';
    return explainStorageFailure(error) + (newer ? '' : remedy);
  }

  await giveFirstPolicy().catch(reportProblem);
  await loadPolicyInForce();
  listen('policy', coalesced(loadPolicyInForce));

  void followPending().catch(reportProblem);
  void loadGuardWhenNeeded().catch(reportProblem);
  keepUpInBackground();
  startFolderAndRetention();
  return undefined;
}

const SETTLED_MS = 5000;

function keepUpInBackground(): void {
  // With no room for it now, the room that was set aside before stays.
  setRoomAside().catch(() => undefined);
  // The key is made while there is room for it, so that a download from a full storage is signed.
  import('../storage/indexeddb/journal-store')
    .then(({ journalStore }) => journalStore.signingKey())
    .catch(() => undefined);
  // Some browsers ask the user, so this waits until there is a record to keep, and never for the answer.
  const stop = listen('journal', () => {
    stop();
    navigator.storage.persist().catch(() => undefined);
  });
  const sweep = async () => (await import('../storage/indexeddb/staging')).sweepStaging();
  setTimeout(() => void sweep().catch(reportError), SETTLED_MS);
  // So that a search need not read new segments, nor a receipt or a signed download wait for a large import.
  whenQuiet(2000, async () => (await import('../jobs/indexing')).indexJournal());
  whenQuiet(20_000, async () => (await import('../jobs/sign')).catchUpTree());
}

/** A journal that is never quiet is still looked after this often. */
const LONGEST_WAIT_MS = 300_000;

function whenQuiet(quietMs: number, work: () => Promise<void>): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const run = coalesced(work);
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(run, quietMs);
  };
  listen('journal', wait);
  wait();
  setInterval(run, LONGEST_WAIT_MS);
}

async function giveFirstPolicy(): Promise<void> {
  if ((await policyVersions()).length > 0) return;
  const parsed = await loadPolicy(SHOP_POLICY);
  if (parsed.ok) await putInForce(parsed.policy, { onlyFirst: true });
}

const loadSync = () => import('./settings/workspace-sync');

/** Their code is loaded only once there is something to do. */
function startFolderAndRetention(): void {
  const write = () => {
    if (workspace.get()) loadSync().then(({ writeSoon }) => writeSoon(), reportProblem);
  };
  listen('journal', write);
  workspace.subscribe(write);
  write();

  const prune = () => {
    if (retention.get().keep !== undefined) loadSync().then(({ pruneSoon }) => pruneSoon(), reportProblem);
  };
  retention.subscribe(prune);
  setInterval(prune, HOUR_MS);
  prune();
}
