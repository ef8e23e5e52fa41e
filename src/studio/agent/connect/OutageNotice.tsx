import { counted } from '../../../core/call/wording';
import { Notice } from '../../kit/Notice';
import { Time } from '../../kit/Time';
import { hrefToSearch } from '../../route';
import { reportProblem } from '../../shell/problems';
import { outage } from './outage-store';

export function OutageNotice() {
  const latest = outage.useValue();
  if (!latest) return null;
  const { calls, unrecorded, from, to } = latest;
  return (
    <div role="status" aria-label="Outage">
      <Notice tone="warn" onDismiss={() => void outage.set(null).catch(reportProblem)}>
        <strong>Outage: {counted(calls, 'call was', 'calls were')} blocked while no tab answered,</strong>{' '}
        {from === to ? 'at' : 'from'} <Time value={from} />
        {from !== to && (
          <>
            {' '}
            to <Time value={to} />
          </>
        )}
        . {unrecorded > 0 && `${counted(unrecorded, 'of them is', 'of them are')} only counted, for want of room. `}
        Agents can work only while the relay runs and this studio is open.{' '}
        <a href={hrefToSearch(`by:guard since:${from}`)}>See the calls</a>
      </Notice>
    </div>
  );
}
