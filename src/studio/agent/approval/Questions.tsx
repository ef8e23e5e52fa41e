import { useState } from 'react';
import { counted } from '../../../core/call/wording';
import type { PendingCall } from '../../../core/guard/store';
import { Question } from './Question';
import { kindOf, Queue } from './Queue';

const MOST_SHOWN = 20;

/** With more than this many, only the first is shown in full. */
const MOST_IN_FULL = 3;

interface QuestionsProps {
  waiting: PendingCall[];
  /** The id of the call that a link led to. */
  linked?: string;
  onAnswered: () => void;
}

export default function Questions({ waiting, linked, onAnswered }: QuestionsProps) {
  // A long queue keeps its form until it is empty, so that an answer does not unfold the cards above it.
  const [many, setMany] = useState(false);
  if (!many && waiting.length > MOST_IN_FULL) setMany(true);
  const [kind, setKind] = useState('');
  if (kind !== '' && !waiting.some((call) => kindOf(call) === kind)) setKind('');
  const chosen = waiting.filter((call) => kind === '' || kindOf(call) === kind);
  const shown = waiting.filter((call) => call.draft.id === linked || chosen.slice(0, MOST_SHOWN).includes(call));

  return (
    <>
      {many && <Queue waiting={waiting} chosen={chosen} kind={kind} onKind={setKind} onAnswered={onAnswered} />}
      {shown.map((call, index) => (
        <Question
          key={call.draft.id}
          call={call}
          form={!many ? 'full' : index === 0 ? 'first' : 'brief'}
          linked={call.draft.id === linked}
          onAnswered={onAnswered}
        />
      ))}
      {chosen.length > shown.length && (
        <p className="muted">
          {counted(chosen.length - shown.length, 'more call waits', 'more calls wait')} behind these.
        </p>
      )}
    </>
  );
}
