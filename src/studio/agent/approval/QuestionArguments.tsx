import { Eye, EyeOff, Pencil, Route, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { hiddenInside } from '../../../core/call/masked';
import { escapeForJson, INVISIBLE } from '../../../core/call/visible';
import type { PendingCall } from '../../../core/guard/store';
import { columnTerm } from '../../../journal/search/edit';
import { guard } from '../../guard';
import { Button } from '../../kit/Button';
import { TextArea } from '../../kit/Field';
import { hrefToSearch } from '../../route';
import { CallView } from './CallView';

/** JSON text in which invisible characters are escapes, since a text box would not show them. */
function editable(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(INVISIBLE, escapeForJson);
}

interface QuestionArgumentsProps {
  call: PendingCall;
  withTools: boolean;
  /** The text in the box, while the approver is changing the arguments. */
  edited?: string;
  problem?: string;
  onEdit: (text: string | undefined) => void;
}

/** What a waiting call would send, and the ways to reveal or change it. */
export function QuestionArguments({
  call: { draft, remote },
  withTools,
  edited,
  problem,
  onEdit,
}: QuestionArgumentsProps) {
  const { action } = draft;
  const [revealed, setRevealed] = useState(false);
  const hidden = hiddenInside('/action/arguments', draft);
  const real = hidden.masked.length > 0 ? guard.waiting.realArguments(draft.id) : undefined;
  const shown = revealed && real ? { value: real } : { value: action.arguments, hidden };

  return (
    <>
      {edited === undefined ? (
        <div className="question-arguments">
          <CallView operation={action.operation} real={real} {...shown} />
        </div>
      ) : (
        <TextArea
          label="What to send instead"
          className="mono"
          rows={Math.min(14, edited.split('\n').length + 1)}
          autoFocus
          value={edited}
          onValue={onEdit}
          problem={problem}
          hint="The policy decides these again. A masked value that you leave alone is sent as the agent gave it."
        />
      )}
      {withTools && (
        <div className="row question-tools">
          {edited === undefined && remote?.editable !== false && (
            <Button kind="quiet" icon={Pencil} onClick={() => onEdit(editable(action.arguments))}>
              Change the arguments
            </Button>
          )}
          {edited !== undefined && (
            <Button kind="quiet" icon={Undo2} onClick={() => onEdit(undefined)}>
              Drop the changes
            </Button>
          )}
          {real && edited === undefined && (
            <Button kind="quiet" icon={revealed ? EyeOff : Eye} onClick={() => setRevealed(!revealed)}>
              {revealed ? 'Hide' : 'Show'} masked values
            </Button>
          )}
          {action.run !== undefined && (
            <a className="button quiet" href={hrefToSearch(columnTerm('run', action.run))}>
              <Route aria-hidden />
              Its run so far
            </a>
          )}
          {!real && hidden.masked.length > 0 && (
            <span className="muted small">Only the tab that took the call can show its masked values.</span>
          )}
        </div>
      )}
    </>
  );
}
