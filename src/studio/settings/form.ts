import { type SubmitEvent, useState } from 'react';
import type { Typed } from '../../connections/http/address';
import { messageOf } from '../../core/call/wording';

/** What a form says after it was submitted, as the props of a `Status`. */
interface FormStatus {
  tone: 'good' | 'bad';
  children: string;
}

export const succeeded = (text: string): FormStatus => ({ tone: 'good', children: text });
export const failed = (text: string): FormStatus => ({ tone: 'bad', children: text });

/**
 * A form's fields, and what is wrong with each. `save` runs only when every field that `read` names is accepted, and gets
 * them as they were read. A field follows `initial`, which may arrive late, except between an edit and a good save.
 */
export function useForm<Fields extends Record<string, string | boolean>>(
  initial: Fields,
  read: (fields: Fields) => Partial<Record<keyof Fields, Typed>>,
  save: (values: Fields) => Promise<FormStatus>,
) {
  const [edits, setEdits] = useState<Partial<Fields>>({});
  const fields = { ...initial, ...edits };
  const [problems, setProblems] = useState<Partial<Record<keyof Fields, string>>>({});
  const [status, setStatus] = useState<FormStatus>();
  const [busy, setBusy] = useState(false);

  function set(name: keyof Fields, value: string | boolean) {
    setEdits((was) => ({ ...was, [name]: value }));
    setProblems((was) => ({ ...was, [name]: undefined }));
    setStatus(undefined);
  }

  function reset() {
    setEdits({});
    setProblems({});
    setStatus(undefined);
  }

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (busy) return;
    const typed = Object.entries(read(fields) as Record<string, Typed>);
    const wrong = typed.flatMap(([name, each]) => (each.ok ? [] : [[name, each.problem] as const]));
    setProblems(Object.fromEntries(wrong) as typeof problems);
    setStatus(undefined);
    if (wrong[0]) return event.currentTarget.querySelector<HTMLElement>(`[name="${wrong[0][0]}"]`)?.focus();
    setBusy(true);
    void save({ ...fields, ...Object.fromEntries(typed.map(([name, each]) => [name, each.ok && each.value])) })
      .catch((error: unknown) => failed(messageOf(error)))
      .then((result) => {
        if (result.tone === 'good') reset();
        setStatus(result);
        setBusy(false);
      });
  }

  const field = <Name extends keyof Fields>(name: Name) => ({
    name,
    value: fields[name],
    problem: problems[name],
    onValue: (value: string) => set(name, value),
  });
  const box = (name: keyof Fields) => ({ checked: fields[name] === true, onChecked: (on: boolean) => set(name, on) });
  return { fields, field, box, set, reset, status, busy, onSubmit };
}
