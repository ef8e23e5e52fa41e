import { useState } from 'react';
import { zoneName } from '../../../journal/report/local-time';
import { Checkbox, SelectField, TextField } from '../../kit/Field';
import { UserText } from '../../kit/UserText';
import type { Choices } from './make-report';
import { type FormProblems, type ReportForm, usualPeriods } from './form';

interface ReportFieldsProps {
  form: ReportForm;
  problems: FormProblems;
  choices?: Choices;
  change: (changed: Partial<ReportForm>) => void;
}

const OTHER = 'Other dates';

export function ReportFields({ form, problems, choices, change }: ReportFieldsProps) {
  const [periods] = useState(() => usualPeriods(new Date()));
  const [period = OTHER] = [...periods].find(([, { from, to }]) => from === form.from && to === form.to) ?? [];
  const choose = (agent: string, chosen: boolean) =>
    change({ agents: chosen ? [...form.agents, agent] : form.agents.filter((other) => other !== agent) });
  const field = (name: keyof FormProblems) => ({
    value: form[name],
    problem: problems[name],
    onValue: (typed: string) => change({ [name]: typed }),
  });
  return (
    <>
      <SelectField label="Period" value={period} onValue={(name) => change(periods.get(name) ?? {})}>
        {[...periods.keys()].map((name) => (
          <option key={name}>{name}</option>
        ))}
        {period === OTHER && <option>{OTHER}</option>}
      </SelectField>
      <div className="fields">
        <TextField label="From" placeholder="The start" hint={`In ${zoneName()}.`} {...field('from')} />
        <TextField label="To" placeholder="The end" hint="A date means its whole day." {...field('to')} />
      </div>
      {choices && choices.agents.length > 1 && (
        <fieldset className="report-agents">
          <legend className="small">
            Agents <span className="muted">(all, if none is chosen)</span>
          </legend>
          <div className="row">
            {choices.agents.map((agent) => (
              <Checkbox
                key={agent}
                label={<UserText>{agent}</UserText>}
                checked={form.agents.includes(agent)}
                onChecked={(chosen) => choose(agent, chosen)}
              />
            ))}
          </div>
        </fieldset>
      )}
      <TextField
        label="Amounts to total"
        hint="Such as amount, items[*].price or answer.total, with commas between them."
        {...field('amounts')}
      />
    </>
  );
}
