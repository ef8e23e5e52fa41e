import { DEFAULT_MODEL, PRESETS } from '../../connections/model/settings';
import { readAddress, type Typed } from '../../connections/http/address';
import { readKey } from '../../connections/http/key';
import { Button } from '../kit/Button';
import { Card } from '../kit/Card';
import { SelectField, TextArea, TextField } from '../kit/Field';
import { Status } from '../kit/Notice';
import { succeeded, useForm } from './form';
import { KeyFields } from './KeyFields';
import { NO_KEY, originOf, setKey, useKey } from './keys-store';
import { MODEL_KEY_OWNER, modelSettings } from './model-store';
import { readName } from './names';
import { RemoveButton } from './RemoveButton';

const EXAMPLE = 'http://localhost:11434/v1';
const MOST_STEPS = 500;

export function ModelSection() {
  const { withheld, systemPrompt = '', ...saved } = modelSettings.useValue();
  const savedKey = useKey(MODEL_KEY_OWNER, saved.url);
  const form = useForm(
    { ...saved, systemPrompt, maxSteps: String(saved.maxSteps), key: savedKey.value, remember: savedKey.remember },
    ({ url, model, key, agent, maxSteps, systemPrompt }) => ({
      systemPrompt: { ok: true, value: systemPrompt.trim() },
      url: readAddress(url, EXAMPLE),
      model: readModel(model),
      key: readKey(key.replace(/^\s*Bearer\s+/i, '')),
      agent: readName(agent),
      maxSteps: readSteps(maxSteps),
    }),
    async ({ key, remember, maxSteps, ...rest }) => {
      await setKey(MODEL_KEY_OWNER, rest.url, { value: key, remember });
      await modelSettings.set({ ...rest, withheld, maxSteps: Number(maxSteps) });
      return succeeded('Saved. Give it a task in the Agent tab.');
    },
  );

  async function remove() {
    await setKey(MODEL_KEY_OWNER, saved.url, NO_KEY);
    await modelSettings.set(DEFAULT_MODEL);
    form.reset();
  }

  /** The key that was saved for one provider must not follow the form to another. */
  function setUrl(url: string) {
    if (form.fields.key === savedKey.value && originOf(url) !== originOf(saved.url)) form.set('key', '');
    form.set('url', url);
  }

  return (
    <Card
      title="Model"
      about="Let a model be the agent. It is contacted only when you give it a task in the Agent tab."
    >
      <form className="stack" onSubmit={form.onSubmit}>
        <div className="row" role="group" aria-label="Presets">
          <span className="muted small">Fill in for</span>
          {PRESETS.map(({ name, api, url }) => (
            <Button
              key={name}
              onClick={() => {
                form.set('api', api);
                setUrl(url);
              }}
            >
              {name}
            </Button>
          ))}
        </div>
        <div className="name-and-url">
          <SelectField label="Model API" {...form.field('api')}>
            <option value="openai">OpenAI-compatible</option>
            <option value="responses">OpenAI Responses</option>
            <option value="anthropic">Anthropic</option>
          </SelectField>
          <TextField label="Model URL" inputMode="url" placeholder={EXAMPLE} {...form.field('url')} onValue={setUrl} />
        </div>
        <div className="fields">
          <TextField label="Model name" hint="As the provider lists it." {...form.field('model')} />
          <TextField label="Agent name" hint="For the policy and journal." {...form.field('agent')} />
          <TextField label="Most steps" inputMode="numeric" hint="Replies to one task." {...form.field('maxSteps')} />
        </div>
        <TextArea
          label="System prompt"
          rows={3}
          hint="Optional. The model is given this with every task."
          {...form.field('systemPrompt')}
        />
        <KeyFields
          label="API key"
          placeholder="Not needed for a local model"
          remember={{ label: 'Remember the key on this device', ...form.box('remember') }}
          {...form.field('key')}
        />
        <div className="row">
          <Button type="submit">Save model</Button>
          {saved.url !== '' && (
            <RemoveButton name="the model" onRemove={remove}>
              Its settings and key are forgotten. Its records stay in the journal.
            </RemoveButton>
          )}
        </div>
        <Status name="Model status" {...form.status} />
      </form>
    </Card>
  );
}

function readModel(typed: string): Typed {
  const value = typed.trim();
  return value === '' ? { ok: false, problem: 'Name a model that can call tools.' } : { ok: true, value };
}

function readSteps(value: string): Typed {
  const steps = Number(value);
  const fits = Number.isInteger(steps) && steps >= 1 && steps <= MOST_STEPS;
  return fits ? { ok: true, value } : { ok: false, problem: `Give a whole number from 1 to ${MOST_STEPS}.` };
}
