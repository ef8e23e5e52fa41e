import type { ClockLeap } from '../../core/guard/journal-time';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Time } from '../kit/Time';

export default function ClockQuestion({ leap, answer }: { leap: ClockLeap; answer: (right: boolean) => void }) {
  return (
    <Dialog
      title="Is this computer's clock right?"
      onClose={() => answer(false)}
      cancel="No, record nothing yet"
      actions={
        <Button kind="primary" onClick={() => answer(true)}>
          The clock is right
        </Button>
      }
    >
      <p>
        It says <Time value={leap.now} form="full" />, more than a year after the last record, from{' '}
        <Time value={leap.last} form="full" />.
      </p>
      <p>A record is never changed. If the clock is wrong, those made now would carry the wrong date for good.</p>
    </Dialog>
  );
}
