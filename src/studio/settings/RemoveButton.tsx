import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Button, IconButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { reportProblem } from '../shell/problems';

interface RemoveButtonProps {
  name: string;
  onRemove: () => Promise<void>;
  /** What will be lost. */
  children: string;
}

/** Asks first, as an address or a key cannot be read back once it is saved. */
export function RemoveButton({ name, onRemove, children }: RemoveButtonProps) {
  const [asking, setAsking] = useState(false);
  const confirm = (
    <Button kind="danger" onClick={() => void onRemove().catch(reportProblem)}>
      Remove
    </Button>
  );
  return (
    <>
      <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => setAsking(true)} />
      {asking && (
        <Dialog title={`Remove ${name}?`} onClose={() => setAsking(false)} cancel="Keep it" actions={confirm}>
          <p>{children}</p>
        </Dialog>
      )}
    </>
  );
}
