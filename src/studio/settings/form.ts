import { type SubmitEvent, useState } from 'react';
import type { Typed } from '../../connections/http/address';
import { messageOf } from '../../core/call/wording';

/** What a form says after it was submitted. */
export interface FormMessage {
  tone: 'good' | 'bad';
  text: string;
}

/**
 * A form's fields, and what is wrong with each. `save` runs only when `read` accepts every text field, and gets them
 * as they were read. A field follows `initial`, which may arrive late, except between an edit and a good save.
 */
export function useForm<Field extends string>(
  initial: Record<Field, string>,
  read: (fields: Record<Field, string>) => Record<Field, Typed>,
  save: (values: Record<Field, string>) => Promise<FormMessage>,
) {
  const [edits, setEdits] = useState<Partial<Record<Field, string>>>({});
  const fields = { ...initial, ...edits };
  const [problems, setProblems] = useState<Record<string, string | undefined>>({});
  const [said, setSaid] = useState<FormMessage>();
  const [busy, setBusy] = useState(false);

  function set(name: Field, value: string) {
    setEdits((was) => ({ ...was, [name]: value }));
    setProblems((was) => ({ ...was, [name]: undefined }));
    setSaid(undefined);
  }

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (busy) return;
    const typed = Object.entries<Typed>(read(fields));
    const wrong = typed.flatMap(([name, each]) => (each.ok ? [] : [[name, each.problem] as const]));
    setProblems(Object.fromEntries(wrong));
    setSaid(undefined);
    if (wrong[0]) return event.currentTarget.querySelector<HTMLElement>(`[name="${wrong[0][0]}"]`)?.focus();
    setBusy(true);
    const values = Object.fromEntries(typed.map(([name, each]) => [name, each.ok ? each.value : '']));
    void save(values as Record<Field, string>)
      .then((result) => {
        if (result.tone === 'good') setEdits({});
        setSaid(result);
      })
      .catch((error: unknown) => setSaid({ tone: 'bad', text: messageOf(error) }))
      .finally(() => setBusy(false));
  }

  const field = (name: Field) => ({
    name,
    value: fields[name],
    problem: problems[name],
    onValue: (value: string) => set(name, value),
  });
  return { fields, field, set, said, busy, onSubmit };
}
