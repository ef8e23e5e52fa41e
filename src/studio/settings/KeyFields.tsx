import type { ComponentProps } from 'react';
import { Checkbox, TextField } from '../kit/Field';

interface KeyFieldsProps extends ComponentProps<typeof TextField> {
  /** The label of the box that asks for it to be stored. */
  rememberLabel: string;
  remember: boolean;
  onRemember: (remember: boolean) => void;
}

/** A secret, and whether to store it. */
export function KeyFields({ rememberLabel, remember, onRemember, ...field }: KeyFieldsProps) {
  const hint = remember
    ? 'Stored unencrypted in this browser. It never goes in the journal or a download.'
    : 'Kept in memory until this tab is closed or reloaded.';
  return (
    <>
      <TextField type="password" hint={hint} {...field} />
      <Checkbox label={rememberLabel} checked={remember} onChecked={onRemember} />
    </>
  );
}
