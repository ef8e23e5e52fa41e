import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { UserText } from '../kit/UserText';
import { saveDraft, useEditorAction } from './actions';

/** The second step of saving a policy that has a grave warning. */
export function SaveAnyway() {
  const { action } = useEditorAction();
  if (action?.kind !== 'held') return null;
  const close = () => useEditorAction.setState({ action: undefined });
  return (
    <Dialog
      title="Put this policy in force?"
      onClose={close}
      actions={
        <>
          <Button onClick={close}>Keep editing</Button>
          <Button kind="danger" onClick={() => void saveDraft({ anyway: true })}>
            Save anyway
          </Button>
        </>
      }
    >
      <ul className="policy-reasons">
        {action.warnings.map(({ from, line, message }) => (
          <li key={`${from} ${message}`}>
            <span className="muted numeric">Line {line}</span> <UserText>{message}</UserText>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
