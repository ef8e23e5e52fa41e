import type { ComponentProps } from 'react';
import { Checkbox, TextField } from '../kit/Field';

interface KeyFieldsProps extends ComponentProps<typeof TextField> {
  /** The box that asks for it to be stored. */
  remember: ComponentProps<typeof Checkbox>;
}

/** A secret, and whether to store it. */
export function KeyFields({ remember, ...field }: KeyFieldsProps) {
  const hint = remember.checked
    ? 'Stored unencrypted in this browser. It never goes in the journal or a download.'
    : 'Kept in memory until this tab is closed or reloaded.';
  return (
    <>
      <TextField type="password" hint={hint} {...field} />
      <Checkbox {...remember} />
    </>
  );
}
