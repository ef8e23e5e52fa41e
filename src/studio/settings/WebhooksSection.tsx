import { Plus } from 'lucide-react';
import { readAddress, type Typed } from '../../connections/http/address';
import { forgetTest, type Queued, queueTest } from '../../storage/indexeddb/outbox';
import { TEST_SEQ } from '../../storage/indexeddb/outbox-delivery';
import { newSecret, readSecret } from '../../connections/webhooks/signature';
import { type Format, formatFor, hintOf, isOfficeConnector, type Webhook } from '../../connections/webhooks/webhook';
import { Button } from '../kit/Button';
import { Card } from '../kit/Card';
import { Checkbox, SelectField, TextField } from '../kit/Field';
import { Status } from '../kit/Notice';
import { DeliveryState } from '../log/deliveries/DeliveryRow';
import { useDeliveries } from '../log/deliveries/use-outbox';
import { reportProblem } from '../shell/problems';
import { succeeded, useForm } from './form';
import { readName } from './names';
import { RemoveButton } from './RemoveButton';
import { useWebhookNames, webhooks } from './webhooks-store';

const EXAMPLE = 'https://hooks.slack.com/services/…';

const CHATS = {
  discord: { name: 'Discord', hint: 'A one-line message that pings no one. The record itself is not sent.' },
  teams: {
    name: 'Teams',
    hint: 'A card for a Workflows webhook that anyone may trigger. If the test fails for CORS, a page cannot reach it.',
  },
};

export function WebhooksSection() {
  const all = webhooks.useValue();
  const tests = useDeliveries(TEST_SEQ);
  const about = (
    <>
      Post records to Slack, Discord, Teams or any receiver, by a policy line such as <code>notify ops on refused</code>
      .
    </>
  );
  return (
    <Card title="Webhooks" about={about}>
      {all.length > 0 && (
        <ul className="connections">
          {all.map((each) => (
            <WebhookRow key={each.name} webhook={each} test={tests?.find(({ webhook }) => webhook === each.name)} />
          ))}
        </ul>
      )}
      <AddWebhook />
    </Card>
  );
}

function WebhookRow({ webhook: { name, url, cors, format, secret }, test }: { webhook: Webhook; test?: Queued }) {
  async function remove() {
    await forgetTest(name);
    await webhooks.update((all) => all.filter((each) => each.name !== name));
  }
  return (
    <li className="stack">
      <div className="row">
        <div className="grow">
          <strong>{name}</strong>
          <p className="muted small">
            {hintOf(url)} · {format ? CHATS[format].name : cors ? 'JSON, with CORS' : 'plain text, without CORS'}
            {secret !== undefined && ' · signed'}
          </p>
        </div>
        <Button onClick={() => void queueTest(name).catch(reportProblem)}>Send a test</Button>
        <RemoveButton name={name} onRemove={remove}>
          Its address is forgotten. Messages to this name fail until you add it again.
        </RemoveButton>
      </div>
      <div role="status" aria-label={`Test of ${name}`} className="status delivery row">
        {test && <DeliveryState delivery={test} />}
      </div>
    </li>
  );
}

/** Until a format is chosen, it follows the address. */
const BLANK = { name: '', url: '', secret: '', cors: false, format: '' as Format | 'record' | '' };

const formatOf = ({ format, url }: typeof BLANK) => (format === 'record' ? undefined : format || formatFor(url.trim()));
const canSign = (fields: typeof BLANK) => fields.cors && formatOf(fields) === undefined;

function AddWebhook() {
  const taken = useWebhookNames();
  const form = useForm(
    BLANK,
    (fields) => ({
      name: readName(fields.name, taken),
      url: readUrl(fields.url, formatOf(fields)),
      secret: readSecret(canSign(fields) ? fields.secret : ''),
    }),
    async (fields) => {
      const { name, url, cors, secret } = fields;
      const format = formatOf(fields);
      const added = { name, url, cors: cors || !!format, ...(format && { format }), ...(secret && { secret }) };
      await webhooks.update((all) => [...all.filter((each) => each.name !== name), added]);
      return succeeded(`Added ${name}. Name it after “notify” in the policy.`);
    },
  );
  const format = formatOf(form.fields);
  return (
    <form className="stack" onSubmit={form.onSubmit}>
      <div className="name-and-url">
        <TextField label="Webhook name" placeholder="ops" {...form.field('name')} />
        <TextField
          label="Webhook URL"
          inputMode="url"
          placeholder={EXAMPLE}
          hint="A secret. It is stored in this browser and not shown again."
          {...form.field('url')}
        />
      </div>
      <SelectField
        label="Message format"
        value={format ?? 'record'}
        onValue={(value) => form.set('format', value)}
        hint={format && CHATS[format].hint}
      >
        <option value="record">The record, with a line for Slack</option>
        <option value="discord">Discord</option>
        <option value="teams">Microsoft Teams</option>
      </SelectField>
      {!format && (
        <div className="row">
          <Checkbox label="The receiver allows CORS" {...form.box('cors')} />
          <span className="muted small">Leave this off for Slack.</span>
        </div>
      )}
      {canSign(form.fields) && (
        <>
          <TextField
            label="Signing secret"
            placeholder="Optional: whsec_…"
            hint="For Standard Webhooks signatures. Give it to the receiver now: it is not shown again."
            {...form.field('secret')}
          />
          <div className="row">
            <Button onClick={() => form.set('secret', newSecret())}>Make a secret</Button>
          </div>
        </>
      )}
      <div className="row">
        <Button type="submit" icon={Plus}>
          Add webhook
        </Button>
      </div>
      <Status name="Webhook status" {...form.status} />
    </form>
  );
}

function readUrl(typed: string, format?: Format): Typed {
  const url = readAddress(typed, EXAMPLE);
  if (!url.ok || format !== 'teams' || !isOfficeConnector(url.value)) return url;
  const problem =
    'A page cannot post JSON to an Office 365 connector, which does not allow CORS. Make a Workflows webhook in Teams.';
  return { ok: false, problem };
}
