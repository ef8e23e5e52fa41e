import { Bell, Inbox } from 'lucide-react';
import { lazy, Suspense, useEffect, useRef, useState } from 'react';
import { counted } from '../../core/call/wording';
import { Button } from '../kit/Button';
import { Card, Empty } from '../kit/Card';
import { Notice } from '../kit/Notice';
import { usePending, useWaiting } from '../pending-store';
import { hrefToSearch, navigate, useRoute } from '../route';
import { askToNotify, useNotifications } from '../shell/attention';
import './approval/approval.css';

const Questions = lazy(() => import('./approval/Questions'));

/** Longer than the two taps of a double one lie apart. */
const KEEP_ROOM_MS = 1500;

export function WaitingCalls() {
  const waiting = useWaiting();
  const loaded = usePending((pending) => pending.loaded);
  const linked = useRoute((route) => route.question);
  const permission = useNotifications((state) => state.permission);
  const notify = permission === 'default' && (
    <Button kind="quiet" icon={Bell} onClick={() => void askToNotify()}>
      Notify me
    </Button>
  );

  const linkedWaits = waiting.some(({ draft }) => draft.id === linked);

  const any = waiting.length > 0;
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (any && useRoute.getState().question === undefined) place.current?.scrollIntoView({ block: 'start' });
  }, [any]);

  // The list stays first once a call has waited, and keeps its height for a moment after an answer, so that nothing
  // else slides under the finger.
  const [hasWaited, setHasWaited] = useState(false);
  if (any && !hasWaited) setHasWaited(true);
  const [room, setRoom] = useState<{ minHeight?: number }>();
  useEffect(() => {
    const timer = room && setTimeout(() => setRoom(undefined), KEEP_ROOM_MS);
    return () => clearTimeout(timer);
  }, [room]);

  // The focus stays with the list, and never lands on another call's verdict.
  const answered = () => {
    setRoom({ minHeight: place.current?.offsetHeight });
    place.current?.focus({ preventScroll: true });
    if (linked !== undefined) navigate({ question: undefined }, { replace: true });
  };

  return (
    <div
      ref={place}
      tabIndex={-1}
      role="group"
      aria-label="Waiting calls"
      className={`waiting-place ${any || linked !== undefined ? 'waiting' : ''} ${hasWaited ? 'has-waited' : ''}`}
      style={room}
    >
      <p className="visually-hidden" aria-live="assertive">
        {any && `${counted(waiting.length, 'call needs', 'calls need')} your answer.`}
      </p>
      <Card title="Waiting for a person" actions={notify}>
        {loaded && linked !== undefined && !linkedWaits && (
          <Notice tone="info" role="alert">
            The call that this link leads to is not waiting in this browser. If it was asked here, it has been answered
            or has run out of time: <a href={hrefToSearch('decision:ask')}>see the calls that were asked</a>.
          </Notice>
        )}
        {!any && (
          <Empty icon={Inbox} title="Nothing is waiting">
            A call that the policy answers with <code>ask</code> waits here, in every open tab, until someone decides or
            its time runs out.
          </Empty>
        )}
        <Suspense>{any && <Questions waiting={waiting} linked={linked} onAnswered={answered} />}</Suspense>
      </Card>
    </div>
  );
}
