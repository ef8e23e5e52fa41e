import { lazy, Suspense } from 'react';
import { Button } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { Time } from '../../kit/Time';
import { reportProblem } from '../../shell/problems';
import { distinctPages, useWaitingPages } from './pages-store';
import { pairing, useRelay } from './relay-store';

const PageRequest = lazy(() => import('./PageRequest'));

const dismiss = () => void pairing.update((stored) => ({ ...stored, replacedAt: undefined })).catch(reportProblem);

/** What other programs need from the user, whichever tab they are on. */
export function ConnectNotices() {
  const requests = distinctPages(useWaitingPages());
  const { replacedAt } = pairing.useValue();
  const linkRefused = useRelay((state) => state.linkRefused);
  return (
    <>
      {replacedAt !== undefined && (
        <Notice tone="bad" role="alert" actions={<Button onClick={dismiss}>That was me</Button>}>
          <strong>Another browser was paired with the relay</strong> on <Time value={replacedAt} />. It now decides your
          agents&apos; calls, and this journal no longer gets them. To take them back, open the last link that the relay
          printed.
        </Notice>
      )}
      {linkRefused && (
        <Notice tone="bad" role="alert" onDismiss={() => useRelay.setState({ linkRefused: false })}>
          <strong>This browser was not paired.</strong> The link has been used in another browser, or is from an earlier
          start of the relay. Open the last link that the relay printed.
        </Notice>
      )}
      <Suspense>
        {requests.map((request) => (
          <PageRequest key={`${request.origin} ${request.agent}`} {...request} />
        ))}
      </Suspense>
    </>
  );
}
