import { type ComponentProps, createElement, type ReactNode, useId } from 'react';
import './field.css';

interface Labelled {
  /** Also the control's whole accessible name. */
  label: string;
  hint?: ReactNode;
  /** Shown in the hint's place, and marks the control invalid. */
  problem?: string;
  onValue?: (value: string) => void;
  className?: string;
}

function Field({ tag, label, hint, problem, onValue, className = '', ...rest }: Labelled & { tag: string }) {
  const id = useId();
  const note = problem ?? hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {createElement(tag, {
        id,
        className: `input ${className}`,
        'aria-describedby': note ? `${id}-note` : undefined,
        'aria-invalid': problem ? true : undefined,
        onChange: (event: { currentTarget: { value: string } }) => onValue?.(event.currentTarget.value),
        ...rest,
      })}
      {note && (
        <p id={`${id}-note`} className={`small ${problem ? 'field-problem' : 'muted'}`}>
          {note}
        </p>
      )}
    </div>
  );
}

export function TextField(props: Labelled & ComponentProps<'input'>) {
  return <Field tag="input" autoComplete="off" spellCheck={false} {...props} />;
}

export function TextArea(props: Labelled & ComponentProps<'textarea'>) {
  return <Field tag="textarea" spellCheck={false} {...props} />;
}

/** A native select. */
export function SelectField(props: Labelled & ComponentProps<'select'>) {
  return <Field tag="select" {...props} />;
}

type CheckboxProps = { label: ReactNode; onChecked: (checked: boolean) => void } & ComponentProps<'input'>;

export function Checkbox({ label, onChecked, ...rest }: CheckboxProps) {
  return (
    <label className="checkbox">
      <input type="checkbox" onChange={(event) => onChecked(event.currentTarget.checked)} {...rest} />
      {label}
    </label>
  );
}
