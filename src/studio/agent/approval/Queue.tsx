import { useState } from 'react';
import { visibleLine } from '../../../core/call/visible';
import { counted } from '../../../core/call/wording';
import type { PendingCall } from '../../../core/guard/store';
import { answerCall } from '../../guard';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { SelectField, TextField } from '../../kit/Field';
import { useApprover } from './approver';

/** Calls are grouped by who makes them and what they call. */
export const kindOf = ({ draft: { action } }: PendingCall) => `${action.agent}: ${action.operation}`;

interface QueueProps {
  waiting: PendingCall[];
  /** Those of the chosen kind. */
  chosen: PendingCall[];
  kind: string;
  onKind: (kind: string) => void;
  onAnswered: () => void;
}

/** For a long queue: shows one kind of call, and refuses many at once. Each approval is still given on its own. */
export function Queue({ waiting, chosen, kind, onKind, onAnswered }: QueueProps) {
  const approver = useApprover();
  // Calls that arrive while the dialog is open are not among those refused.
  const [refusing, setRefusing] = useState<PendingCall[]>();
  const [note, setNote] = useState('');
  const counts = new Map<string, number>();
  for (const each of waiting.map(kindOf)) counts.set(each, (counts.get(each) ?? 0) + 1);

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
  const actions = (
    <>
      <Button onClick={close}>Keep them waiting</Button>
      <Button kind="danger" disabled={approver.missing} onClick={refuse}>
        Refuse them
      </Button>
    </>
  );
  return (
    <div className="queue">
      <SelectField label="Show" value={kind} onValue={onKind}>
        <option value="">All {counted(waiting.length, 'call')}, oldest first</option>
        {[...counts].map(([each, count]) => (
          <option key={each} value={each}>
            {visibleLine(each).slice(0, 80)} ({count})
          </option>
        ))}
      </SelectField>
      <Button onClick={() => setRefusing(chosen)}>Refuse all {chosen.length}…</Button>
      {refusing && (
        <Dialog title={`Refuse ${counted(refusing.length, 'call')}?`} onClose={close} actions={actions}>
          <TextField
            label="Your name"
            placeholder={approver.required ? 'Required' : 'Optional'}
            value={approver.name}
            onValue={approver.setName}
          />
          <TextField label="Note to their agents" placeholder="Optional" value={note} onValue={setNote} />
        </Dialog>
      )}
    </div>
  );
}
