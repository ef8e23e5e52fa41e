import { type ComponentProps, type ReactNode, useId } from 'react';
import './field.css';

interface Labelled {
  /** Also the control's whole accessible name. */
  label: string;
  hint?: ReactNode;
  /** Shown in the hint's place, and marks the control invalid. */
  problem?: string;
  onValue?: (value: string) => void;
}

interface ControlProps {
  id: string;
  className: string;
  'aria-describedby'?: string;
  'aria-invalid'?: true;
  onChange: (event: { currentTarget: { value: string } }) => void;
}

function Field({
  props: { label, hint, problem, onValue, className = '', ...rest },
  control,
}: {
  props: Labelled & { className?: string };
  control: (props: ControlProps) => ReactNode;
}) {
  const id = useId();
  const note = problem ?? hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({
        id,
        className: `input ${className}`,
        'aria-describedby': note ? `${id}-note` : undefined,
        'aria-invalid': problem ? true : undefined,
        onChange: (event) => onValue?.(event.currentTarget.value),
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
  return <Field props={props} control={(all) => <input autoComplete="off" spellCheck={false} {...all} />} />;
}

export function TextArea(props: Labelled & ComponentProps<'textarea'>) {
  return <Field props={props} control={(all) => <textarea spellCheck={false} {...all} />} />;
}

/** A native select. */
export function SelectField(props: Labelled & ComponentProps<'select'>) {
  return <Field props={props} control={(all) => <select {...all} />} />;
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
