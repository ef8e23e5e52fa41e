import { useState } from 'react';
import { setTimeBack } from '../../core/guard/set-time-back';
import { guardDeps } from '../guard';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Time } from '../kit/Time';
import { reportProblem } from './problems';

/** `ahead` is the journal's time. */
export default function SetTimeBack({ ahead, onClose }: { ahead: string; onClose: () => void }) {
  const [now] = useState(() => new Date().toISOString());
  const confirm = () => {
    setTimeBack(guardDeps.store, ahead, Date.now(), crypto.randomUUID()).catch(reportProblem);
    onClose();
  };
  return (
    <Dialog
      title="Set the journal’s time back?"
      onClose={onClose}
      cancel="Cancel"
      actions={
        <Button kind="primary" onClick={confirm}>
          The clock is right now
        </Button>
      }
    >
      <p>
        The clock says <Time value={now} form="full" />, and the journal is at <Time value={ahead} form="full" />. Go on
        only if the clock is right now.
      </p>
      <p>
        New records will carry the clock’s time, and one record will say that you set it back. No record is changed or
        removed.
      </p>
      <p>
        Calls that were dated ahead stop counting against today’s budgets, and count on the dates that they carry.
        Retention keeps them, and all after them, until those dates are old. Approvals that were remembered meanwhile
        end.
      </p>
    </Dialog>
  );
}
