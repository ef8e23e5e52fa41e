import { Checkbox, TextField } from '../../kit/Field';
import type { TypedOptions } from './options';

interface Props {
  options: TypedOptions;
  set: (change: Partial<TypedOptions>) => void;
}

export function OptionFields({ options: { agent, date, errorPattern, leaveUnfinished, separateFiles }, set }: Props) {
  return (
    <>
      <TextField
        label="Agent name"
        placeholder="The program’s name, or “imported”"
        value={agent}
        onValue={(typed) => set({ agent: typed })}
      />
      <TextField
        label="Date for calls with no time"
        type="date"
        max="9999-12-31"
        hint="They are placed at noon, and labelled."
        value={date}
        onValue={(typed) => set({ date: typed })}
      />
      <TextField
        label="Pattern for errors"
        placeholder="^Error"
        hint="An answer that matches this regular expression is an error."
        value={errorPattern}
        onValue={(typed) => set({ errorPattern: typed })}
      />
      <Checkbox
        label="Leave unfinished calls for later"
        checked={leaveUnfinished}
        onChecked={(checked) => set({ leaveUnfinished: checked })}
      />
      <Checkbox
        label="Equal runs in two files are two runs"
        checked={separateFiles}
        onChecked={(checked) => set({ separateFiles: checked })}
      />
    </>
  );
}
