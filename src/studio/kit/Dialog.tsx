import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { Button } from './Button';
import './overlay.css';

interface DialogProps {
  title: string;
  /** Called for Esc and for a click outside. */
  onClose: () => void;
  /** The name of a first button that closes it. The first button takes the focus, so it should be harmless. */
  cancel?: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is mounted. The focus then goes back to where it was. */
export function Dialog({ title, onClose, cancel, actions, children }: DialogProps) {
  const [opener] = useState(() => document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="overlay" />
        <Radix.Content
          className="dialog floating stack"
          aria-describedby={undefined}
          onCloseAutoFocus={() => {
            if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
          }}
        >
          <Radix.Title>{title}</Radix.Title>
          {children}
          <div className="row">
            {cancel && <Button onClick={onClose}>{cancel}</Button>}
            {actions}
          </div>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
