import type { KeyboardEvent } from 'react';
import { create } from 'zustand';
import { takeArguments } from '../../core/call/intake';
import { isObject, type Json, type JsonObject } from '../../core/call/json';
import { newRun } from '../../core/guard/run';
import type { Operation } from '../../core/guard/service';
import { endRun, makeCall } from '../load-guard';
import { Button } from '../kit/Button';
import { Card } from '../kit/Card';
import { SelectField, TextArea, TextField } from '../kit/Field';
import { LongText } from '../kit/UserText';
import { useServices } from '../settings/servers-store';
import { reportProblem } from '../shell/problems';
import { CallResults, type FormCall } from './CallResults';

/** The form's run lasts through a reload, and each browser tab has its own. */
const RUN_KEY = 'okay-guard:form-run';

/** Longer text is checked only when it is sent, so that typing stays quick. */
const LONGEST_CHECKED = 20_000;

/** Older results are let go. Their records are in Log. */
const MOST_RESULTS = 500;

interface Form {
  /** Both are set once the user has chosen or typed anything, and from then on only the user changes them. */
  service?: string;
  operation?: string;
  agent: string;
  /** Absent until the user types, while the operation's example stands in. */
  typed?: string;
  run: string | null;
  /** Newest first. */
  calls: FormCall[];
}

const useForm = create<Form>(() => ({ agent: 'shop', run: sessionStorage.getItem(RUN_KEY), calls: [] }));

function startRun(): string {
  endRun(useForm.getState().run);
  const run = newRun('form');
  sessionStorage.setItem(RUN_KEY, run);
  useForm.setState({ run });
  return run;
}

const BLANKS: Record<string, Json> = { string: '', number: 0, integer: 0, boolean: false, array: [], object: {} };

/** Its example, or else a blank for each required argument. */
function startingArguments({ example, schema }: Operation): JsonObject {
  if (example) return example;
  const { properties, required } = schema ?? {};
  if (!isObject(properties) || !Array.isArray(required)) return {};
  const blank = (property: Json) =>
    isObject(property) && typeof property.type === 'string' ? BLANKS[property.type] : null;
  const wanted = Object.entries(properties).filter(([name]) => required.includes(name));
  return Object.fromEntries(wanted.map(([name, property]) => [name, blank(property) ?? null]));
}

async function call(request: { service: string; operation: string; agent: string; arguments: string }): Promise<void> {
  const earlier = useForm.getState().calls;
  const made = { number: (earlier[0]?.number ?? 0) + 1, operation: request.operation };
  useForm.setState({ calls: [made, ...earlier.slice(0, MOST_RESULTS - 1)] });
  const result = await makeCall({ ...request, via: 'form', run: useForm.getState().run ?? startRun() });
  useForm.setState(({ calls }) => ({ calls: calls.map((each) => (each === made ? { ...made, result } : each)) }));
}

/** A key that is held down makes one call. In the arguments, a plain Enter only starts a line. */
function ignoreHeldEnter(event: KeyboardEvent): void {
  const startsLine = event.target instanceof HTMLTextAreaElement && !event.ctrlKey && !event.metaKey;
  if (event.key === 'Enter' && event.repeat && !startsLine) event.preventDefault();
}

const optionOf = ({ name }: { name: string }) => (
  <option key={name} value={name}>
    {name}
  </option>
);

export function CallForm() {
  const form = useForm();
  const { services } = useServices();
  const serviceName = form.service ?? services[0]?.name;
  const service = services.find(({ name }) => name === serviceName);
  const operationName = form.operation ?? service?.operations[0]?.name;
  const operation = service?.operations.find(({ name }) => name === operationName);
  const choose = (change: Partial<Form>) =>
    useForm.setState({ service: serviceName, operation: operationName, ...change });
  const chooseService = (name: string) => {
    const first = services.find((each) => each.name === name)?.operations[0];
    choose({ service: name, operation: first?.name, typed: undefined });
  };
  const text = form.typed ?? JSON.stringify(operation ? startingArguments(operation) : {}, null, 2);
  const problem = text.length <= LONGEST_CHECKED ? takeArguments(text).problem : undefined;

  const submit = (event: { preventDefault(): void }) => {
    event.preventDefault();
    if (!service || !operation) return;
    const agent = form.agent.trim() || 'shop';
    call({ service: service.name, operation: operation.name, agent, arguments: text }).catch(reportProblem);
  };

  return (
    <Card title="Make a call" about="As an agent would. It is decided, sent if it may be, and recorded.">
      <form className="stack" onSubmit={submit} onKeyDown={ignoreHeldEnter}>
        <div className="fields">
          <SelectField
            label="Service"
            value={serviceName}
            problem={service ? undefined : 'This service is not connected now.'}
            onValue={chooseService}
          >
            {!service && <option disabled>{serviceName}</option>}
            {services.map(optionOf)}
          </SelectField>
          <SelectField
            label="Operation"
            value={operationName}
            problem={service && !operation ? 'The service does not offer this now.' : undefined}
            onValue={(name) => choose({ operation: name, typed: undefined })}
          >
            {!operation && <option disabled>{operationName}</option>}
            {service?.operations.map(optionOf)}
          </SelectField>
          <TextField label="As agent" value={form.agent} onValue={(agent) => useForm.setState({ agent })} />
        </div>
        <TextArea
          label="Arguments (JSON)"
          className="mono"
          rows={5}
          value={text}
          hint={operation?.description && <LongText limit={240}>{operation.description}</LongText>}
          problem={problem && `The guard will block this: ${problem}`}
          onValue={(typed) => choose({ typed })}
          onKeyDown={(event) => {
            if (event.key === 'Enter' && !event.repeat && (event.ctrlKey || event.metaKey)) submit(event);
          }}
        />
        <div className="row">
          <Button
            kind="primary"
            type="submit"
            disabled={!operation}
            onClick={(event) => {
              // A double click makes one call.
              if (event.detail > 1) event.preventDefault();
            }}
          >
            Call
          </Button>
          <span className="grow" />
          {form.run !== null && (
            <>
              <span className="muted small">
                Run <code>{form.run}</code>
              </span>
              <Button kind="quiet" onClick={startRun}>
                Start another run
              </Button>
            </>
          )}
        </div>
      </form>
      <CallResults calls={form.calls} />
    </Card>
  );
}
