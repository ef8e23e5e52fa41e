import { useRef, useState } from 'react';
import type { Approval } from '../../../core/approvals/approvals';
import { DAY_MS } from '../../../core/call/durations';
import { quoted } from '../../../core/call/visible';
import { counted } from '../../../core/call/wording';
import { Button } from '../../kit/Button';
import { Card } from '../../kit/Card';
import { Time } from '../../kit/Time';
import { LongText, UserText } from '../../kit/UserText';
import { endApprovals } from '../../load-guard';
import { hrefToSearch } from '../../route';
import { useApprovals } from './remembered-store';

const AT_FIRST = 10;

export default function Remembered() {
  const approvals = useApprovals();
  const [limit, setLimit] = useState(AT_FIRST);
  const list = useRef<HTMLUListElement>(null);
  const withdraw = (some: Approval[]) => {
    endApprovals(({ id }) => some.some((approval) => approval.id === id));
    list.current?.focus({ preventScroll: true });
  };
  return (
    <Card
      title="Remembered approvals"
      about="A call goes ahead unasked if these cover all that it would be asked about."
      actions={approvals.length > 1 && <Button onClick={() => withdraw(approvals)}>Withdraw all</Button>}
    >
      <ul ref={list} className="divided remembered" tabIndex={-1}>
        {approvals.slice(0, limit).map((approval) => (
          <li key={approval.id}>
            <Summary {...approval} />
            {/* The second click of a double one would fall on the next row. */}
            <Button kind="danger" onClick={({ detail }) => detail < 2 && withdraw([approval])}>
              Withdraw
            </Button>
          </li>
        ))}
      </ul>
      {approvals.length > limit && (
        <button type="button" className="link more" onClick={() => setLimit(Infinity)}>
          {counted(approvals.length - limit, 'older approval')}
        </button>
      )}
    </Card>
  );
}

function Summary({ id, covers, agent, run, cwd, name, time, until }: Approval) {
  const place = run ?? cwd;
  return (
    <div>
      {covers.map(({ what }, index) => (
        <p key={index}>
          <LongText limit={300}>{what}</LongText>
        </p>
      ))}
      <p className="muted small">
        For <UserText>{agent}</UserText>
        {place !== undefined && (
          <>
            {run === undefined ? ' in ' : ' in the run '}
            <UserText className="mono">{place}</UserText>
            {run === undefined && ' and its worktrees'}
          </>
        )}
        {' · '}given {name !== undefined && <UserText>{`by ${name}, `}</UserText>}
        <Time value={Date.parse(time)} />
        {' · '}ends {run !== undefined && 'with the run, or '}in {counted(daysUntil(until), 'day')}
        {' · '}
        <a href={hrefToSearch(quoted(id))}>its calls</a>
      </p>
    </div>
  );
}

const daysUntil = (time: string) => Math.max(1, Math.round((Date.parse(time) - Date.now()) / DAY_MS));
