import { lazy, Suspense, useState } from 'react';
import { counted } from '../../core/call/wording';
import { journalTimeAhead } from '../../core/guard/journal-time';
import { mayHavePreviousRecipe } from '../../policy/recipes/recognise';
import { readState } from '../../storage/indexeddb/state';
import { useFailedApprovals } from '../agent/approval/approvals-store';
import { ConnectNotices } from '../agent/connect/ConnectNotices';
import { useClockQuestion } from '../clock-store';
import { useGuardState } from '../guard-store';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { Time } from '../kit/Time';
import { LongText, UserText } from '../kit/UserText';
import { WebhookNotice } from '../log/deliveries/WebhookNotice';
import { useWaiting } from '../pending-store';
import { usePolicy } from '../policy-store';
import { useRoute } from '../route';
import { useStored } from '../settings/use-stored';
import { retention, useFolderStatus, workspace } from '../settings/workspace-store';
import { TabButton } from '../TabButton';
import { reportProblem, useProblem } from './problems';
import { useUpdate } from './offline';

const SetTimeBack = lazy(() => import('./SetTimeBack'));
const ClockQuestion = lazy(() => import('./ClockQuestion'));

/** What needs the user's attention, whichever tab they are on. */
export function Notices() {
  const unrecorded = useGuardState((state) => state.unrecorded);
  const reason = useGuardState((state) => state.reason);
  const policyProblem = usePolicy((state) => state.problem);
  const problem = useProblem((state) => state.message);
  const question = useClockQuestion((state) => state.question);
  return (
    <aside className="notices" aria-label="Notices">
      {unrecorded > 0 && (
        <Notice tone="bad" role="alert">
          <strong>{counted(unrecorded, 'outcome is', 'outcomes are')} not in the journal yet.</strong> {reason} Keep
          this tab open: it goes on trying.
        </Notice>
      )}
      {policyProblem !== undefined && (
        <Notice tone="bad" role="alert">
          <strong>No call can be made.</strong> {policyProblem}
        </Notice>
      )}
      {problem !== undefined && (
        <Notice tone="bad" role="alert" onDismiss={() => useProblem.setState({ message: undefined })}>
          <UserText>{problem}</UserText>
        </Notice>
      )}
      <FailedApprovals />
      <ClockNotice />
      <WorkspaceNotices />
      <WebhookNotice />
      <ConnectNotices />
      <WaitingNotice />
      <RecipeNotice />
      <UpdateNotice />
      <Suspense>{question && <ClockQuestion {...question} />}</Suspense>
    </aside>
  );
}

function WaitingNotice() {
  const waiting = useWaiting();
  const tab = useRoute((route) => route.tab);
  const action = waiting[0]?.draft.action;
  if (!action || tab === 'agent') return null;
  return (
    <Notice tone="warn" role="alert" actions={<TabButton tab="agent">Review</TabButton>}>
      <div className="truncate">
        <strong>{counted(waiting.length, 'call is', 'calls are')} waiting for a person:</strong>{' '}
        <UserText className="mono">{action.operation}</UserText> by <UserText>{action.agent}</UserText>
        {waiting.length > 1 && ', and more'}
      </div>
    </Notice>
  );
}

function RecipeNotice() {
  const isPrevious = usePolicy(({ inForce }) => mayHavePreviousRecipe(inForce?.policy.text ?? ''));
  const tab = useRoute((route) => route.tab);
  if (!isPrevious || tab !== 'agent') return null;
  return (
    <Notice tone="info" actions={<TabButton tab="policy">See what changes</TabButton>}>
      There is a new coding recipe, which asks less often and remembers your approvals.
    </Notice>
  );
}

function UpdateNotice() {
  const apply = useUpdate((state) => state.apply);
  const busy = useGuardState((state) => state.underWay + state.unrecorded > 0);
  if (!apply) return null;
  const update = (
    <Button disabled={busy} onClick={apply}>
      Update now
    </Button>
  );
  return (
    <Notice tone="info" actions={update}>
      A new version of the studio is ready.{' '}
      {busy ? "It can be loaded once this tab's calls have ended." : 'Updating reloads this tab, and no other.'}
    </Notice>
  );
}

const readTimeAhead = async () => journalTimeAhead(await readState(), Date.now());

/** After a clock that was ahead has been put right. */
function ClockNotice() {
  const ahead = useStored(readTimeAhead, ['journal']);
  const [asking, setAsking] = useState(false);
  if (ahead === undefined) return null;
  const wayBack = <Button onClick={() => setAsking(true)}>Set the journal’s time back</Button>;
  return (
    <Notice tone="warn" role="alert" actions={wayBack}>
      <strong>The journal’s time is ahead of this computer’s clock.</strong> Until <Time value={ahead} form="full" />,
      records get that time and no budget renews. If the clock is wrong, set it right. If it was wrong before and is
      right now, set the journal’s time back.
      <Suspense>{asking && <SetTimeBack ahead={ahead} onClose={() => setAsking(false)} />}</Suspense>
    </Notice>
  );
}

function allowWriting(): void {
  import('../settings/workspace-sync').then(({ writeNow }) => writeNow()).catch(reportProblem);
}

/** Settings says the same in full, so these show on the other tabs only. */
function WorkspaceNotices() {
  const tab = useRoute((route) => route.tab);
  const { question } = retention.useValue();
  const chosen = workspace.useValue();
  const status = useFolderStatus((state) => chosen && state.status);
  if (tab === 'settings') return null;
  const review = <TabButton tab="settings">Open Settings</TabButton>;
  return (
    <>
      {question && (
        <Notice tone="warn" role="alert" actions={review}>
          <strong>Retention has a question.</strong> It removes nothing until you answer.
        </Notice>
      )}
      {status?.state === 'needs-permission' && (
        <Notice tone="warn" role="alert" actions={<Button onClick={allowWriting}>Allow writing</Button>}>
          <strong>
            The workspace folder <UserText>{status.name}</UserText> needs your permission again.
          </strong>{' '}
          Calls are still recorded, and it will catch up.
        </Notice>
      )}
      {Boolean(chosen?.mended?.length) && (
        <Notice tone="warn" role="alert" actions={review}>
          <strong>Files in the workspace folder were damaged.</strong> They have been written again.
        </Notice>
      )}
      {status?.state === 'stopped' && (
        <Notice tone="warn" role="alert" actions={review}>
          <strong>The workspace folder is not being written.</strong> Calls are still recorded in this browser.
        </Notice>
      )}
    </>
  );
}

const MOST_FAILED_SHOWN = 3;

/** Each call that was answered in this tab and then went otherwise, until it is dismissed. */
function FailedApprovals() {
  const { failed } = useFailedApprovals();
  const dismiss = (id: string) => useFailedApprovals.setState({ failed: failed.filter((each) => each.id !== id) });
  return failed.slice(-MOST_FAILED_SHOWN).map(({ id, operation, verdict, but, reason }) => (
    <Notice key={id} tone="bad" role="alert" onDismiss={() => dismiss(id)}>
      <strong>
        You {verdict} <LongText limit={80}>{operation}</LongText>, but {but}.
      </strong>{' '}
      <LongText limit={300}>{reason}</LongText>
    </Notice>
  ));
}
