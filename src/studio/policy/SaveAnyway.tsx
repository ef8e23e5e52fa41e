import { type Diagnostic } from '../../core/syntax/diagnostic';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { UserText } from '../kit/UserText';
import './short-list.css';

interface SaveAnywayProps {
  warnings: Diagnostic[];
  onClose: () => void;
  onSave: () => void;
}

/** The second step of saving a policy that has a grave warning. */
export function SaveAnyway({ warnings, onClose, onSave }: SaveAnywayProps) {
  return (
    <Dialog
      title="Put this policy in force?"
      onClose={onClose}
      cancel="Keep editing"
      actions={
        <Button kind="danger" onClick={onSave}>
          Save anyway
        </Button>
      }
    >
      <ul className="short-list">
        {warnings.map(({ from, line, message }) => (
          <li key={`${from} ${message}`}>
            <span className="muted numeric">Line {line}</span> <UserText>{message}</UserText>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
