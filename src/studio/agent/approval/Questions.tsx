import { useState } from 'react';
import { visibleLine } from '../../../core/call/visible';
import { counted } from '../../../core/call/wording';
import type { PendingCall } from '../../../core/guard/store';
import { answerCall } from '../../guard';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { SelectField, TextField } from '../../kit/Field';
import { useApprover } from './approver';
import { Question } from './Question';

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
      {many && (
        <div className="queue">
          <SelectField label="Show" value={kind} onValue={setKind}>
            <option value="">All {counted(waiting.length, 'call')}, oldest first</option>
            {Array.from(Map.groupBy(waiting, kindOf), ([each, calls]) => (
              <option key={each} value={each}>
                {visibleLine(each).slice(0, 80)} ({calls.length})
              </option>
            ))}
          </SelectField>
          <RefuseAll chosen={chosen} onAnswered={onAnswered} />
        </div>
      )}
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

/** Calls are grouped by who makes them and what they call. */
const kindOf = ({ draft: { action } }: PendingCall) => `${action.agent}: ${action.operation}`;

/** Refuses many calls at once. Each approval is still given on its own. */
function RefuseAll({ chosen, onAnswered }: { chosen: PendingCall[]; onAnswered: () => void }) {
  const approver = useApprover();
  // Calls that arrive while the dialog is open are not among those refused.
  const [refusing, setRefusing] = useState<PendingCall[]>();
  const [note, setNote] = useState('');

  const close = () => {
    setRefusing(undefined);
    setNote('');
  };
  const refuse = () => {
    for (const { draft } of refusing ?? []) {
      answerCall(draft.id, draft.action.operation, { verdict: 'refused', name: approver.name, note });
    }
    close();
    onAnswered();
    approver.remember();
  };
  const confirm = (
    <Button kind="danger" disabled={approver.missing} onClick={refuse}>
      Refuse them
    </Button>
  );
  return (
    <>
      <Button onClick={() => setRefusing(chosen)}>Refuse all {chosen.length}…</Button>
      {refusing && (
        <Dialog
          title={`Refuse ${counted(refusing.length, 'call')}?`}
          onClose={close}
          cancel="Keep them waiting"
          actions={confirm}
        >
          <TextField {...approver.field} />
          <TextField label="Note to their agents" placeholder="Optional" value={note} onValue={setNote} />
        </Dialog>
      )}
    </>
  );
}
