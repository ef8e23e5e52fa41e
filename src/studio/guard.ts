// The guard of this tab, joined to the database, the services, the real clock and the other tabs. Loading it starts it.
import type { Answer, AnswerNews, GuardDeps } from '../core/guard/deps';
import { Guard } from '../core/guard/guard';
import { RunSecrets } from '../core/mask/run-secrets';
import { RemoteCalls } from '../core/remote/remote-calls';
import { refuseOrphan } from '../core/remote/reopen';
import { explainDecision } from '../policy/explain/explain';
import { APPROVALS } from '../storage/indexeddb/approvals';
import { coalesced, listen, listenForCalls } from '../storage/indexeddb/changes';
import { liveFingerprints } from '../storage/indexeddb/keyed-digests';
import { IndexedDbStore } from '../storage/indexeddb/store';
import { noteAnswer, noteNews } from './agent/approval/approvals-store';
import { confirmClock } from './clock-store';
import { clock } from './guard-clock';
import { startRecovery } from './guard-recovery';
import { useGuardState } from './guard-store';
import { usePending } from './pending-store';
import { useServices } from './settings/servers-store';
import { reportProblem } from './shell/problems';

/** The name of the Web Lock that this tab holds until it goes, by which others can tell that it is alive. */
const tab = new Promise<string>((resolve) => {
  const name = `okay-guard:tab:${crypto.randomUUID()}`;
  void navigator.locks.request(name, () => new Promise(() => resolve(name)));
});

/** A person's answer goes to the tab that holds the call, and what came of it comes back. */
type News = { id: string; answer: Answer } | { id: string; news: AnswerNews };

const otherTabs = new BroadcastChannel('okay-guard:answers');
otherTabs.addEventListener('message', ({ data }: MessageEvent<News>) => hear(data));

function hear(news: News): void {
  if ('answer' in news) guard.waiting.answer(news.id, news.answer);
  else noteNews(news.id, news.news);
}

function tellAllTabs(news: News): void {
  hear(news);
  otherTabs.postMessage(news);
}

export const guardDeps: GuardDeps = {
  store: new IndexedDbStore((id) => new URL(`#/agent?question=${id}`, location.href).href),
  clock,
  explain: explainDecision,
  secrets: new RunSecrets(liveFingerprints),
  tab: () => tab,
  confirmClock,
  service: (name) => useServices.getState().services.find((service) => service.name === name),
  newId: () => crypto.randomUUID(),
  tellApprover: (id, news) => tellAllTabs({ id, news }),
  unrecorded: (unrecorded, reason) => useGuardState.setState((was) => ({ unrecorded, reason: reason ?? was.reason })),
};

export const guard = new Guard(guardDeps);

/** Where the relay and other pages bring their agents' messages. */
export const remote = new RemoteCalls(guard, guardDeps);

const policyChanged = coalesced(async () => {
  // If the policy cannot be used, the shell already says so.
  await guard.sequencer.warmUp().catch(() => undefined);
  await guard.reconsider();
});
const approvalsChanged = coalesced(() => guard.reconsider());
listen('policy', policyChanged);
listen(`setting:${APPROVALS}`, approvalsChanged);
// Reading history can take a moment, and the first screen comes first.
setTimeout(policyChanged, 500);
listenForCalls((ids) => remote.catchUp(ids));
startRecovery(guard, tab);

export function answerCall(id: string, operation: string, answer: Answer): void {
  noteAnswer(id, operation, answer.verdict);
  tellAllTabs({ id, answer });
  const { calls, closedTabs } = usePending.getState();
  const orphan = calls.find(({ draft, owner }) => draft.id === id && closedTabs[owner] !== undefined);
  if (orphan && answer.verdict === 'refused') refuseOrphan(guard, guardDeps, orphan, answer).catch(reportProblem);
}
