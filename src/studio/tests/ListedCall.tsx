import { useState } from 'react';
import { jsonText } from '../../core/journal/canonical';
import { isDecision, type ReplayedCall } from '../../policy/replay/report';
import { undeterminedSentence } from '../../policy/replay/sentences';
import { JsonView } from '../kit/JsonView';
import { Time } from '../kit/Time';
import { UserText } from '../kit/UserText';
import { RecordLink } from '../RecordLink';
import { Explanation } from './Explanation';

const LONGEST_PREVIEW = 200;

const explained = (side: ReplayedCall['before']) =>
  isDecision(side) ? <Explanation decision={side} /> : <UserText>{undeterminedSentence(side)}</UserText>;

/** A call, with its earlier and its replayed explanation side by side. */
export function ListedCall({
  call: { seq, time, action, changedArguments, before, after },
  compared,
}: {
  call: ReplayedCall;
  /** Whether the earlier side is the saved policy's, and not the record's. */
  compared: boolean;
}) {
  const [showsArguments, setShowsArguments] = useState(false);
  return (
    <>
      <div className="row">
        <RecordLink seq={seq} /> <UserText className="mono replay-operation">{action.operation}</UserText>{' '}
        <UserText className="muted replay-agent">{`by ${action.agent}`}</UserText>{' '}
        <span className="muted small">
          <Time value={time} />
        </span>
      </div>
      <details onToggle={(event) => setShowsArguments(event.currentTarget.open)}>
        <summary className="truncate muted mono">
          {changedArguments && "The approver's arguments: "}
          <UserText>{jsonText(action.arguments).slice(0, LONGEST_PREVIEW)}</UserText>
        </summary>
        {showsArguments && <JsonView value={action.arguments} />}
      </details>
      <dl className="replay-sides">
        <div>
          <dt>{compared ? 'The saved policy' : 'Recorded'}</dt>
          <dd>{explained(before)}</dd>
        </div>
        <div>
          <dt>Replayed</dt>
          <dd>{explained(after)}</dd>
        </div>
      </dl>
    </>
  );
}
