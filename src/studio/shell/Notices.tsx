import { X } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { counted } from '../../core/call/wording';
import { mayHavePreviousRecipe } from '../../policy/recipes/recognise';
import { FailedApprovals } from '../agent/approval/FailedApprovals';
import { ConnectNotices } from '../agent/connect/ConnectNotices';
import { useClockQuestion } from '../clock-store';
import { useGuardState } from '../guard-store';
import { Button, IconButton } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { UserText } from '../kit/UserText';
import { WebhookNotice } from '../log/deliveries/WebhookNotice';
import { useWaiting } from '../pending-store';
import { usePolicy } from '../policy-store';
import { hrefTo, useRoute } from '../route';
import { ClockNotice } from './ClockNotice';
import { WorkspaceNotices } from './WorkspaceNotices';
import { useUpdate } from './offline';
import { useProblem } from './problems';

const ClockQuestion = lazy(() => import('./ClockQuestion'));

/** What needs the user's attention, whichever tab they are on. */
export function Notices() {
  const unrecorded = useGuardState((state) => state.unrecorded);
  const reason = useGuardState((state) => state.reason);
  const policyProblem = usePolicy((state) => state.problem);
  const problem = useProblem((state) => state.message);
  const question = useClockQuestion((state) => state.question);
  const dismiss = <IconButton icon={X} label="Dismiss" onClick={() => useProblem.setState({ message: undefined })} />;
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
        <Notice tone="bad" role="alert" actions={dismiss}>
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
  const review = (
    <a className="button" href={hrefTo({ tab: 'agent' })}>
      Review
    </a>
  );
  return (
    <Notice tone="warn" role="alert" actions={review}>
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
  const see = (
    <a className="button" href={hrefTo({ tab: 'policy' })}>
      See what changes
    </a>
  );
  return (
    <Notice tone="info" actions={see}>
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
