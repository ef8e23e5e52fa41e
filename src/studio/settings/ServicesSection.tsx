import { KeyRound, Plus, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { hostOf, readAddress } from '../../connections/http/address';
import { readKey } from '../../connections/http/key';
import { counted } from '../../core/call/wording';
import { shop } from '../../connections/shop/shop';
import { Button, IconButton } from '../kit/Button';
import { Card } from '../kit/Card';
import { TextField } from '../kit/Field';
import { Notice, Status } from '../kit/Notice';
import { LongText } from '../kit/UserText';
import { failed, succeeded, useForm } from './form';
import { KeyFields } from './KeyFields';
import { useKey } from './keys-store';
import { readName } from './names';
import { RemoveButton } from './RemoveButton';
import { connectServer, keyOwner, removeServer, type Server, servers, useServerProblems } from './servers-store';

const EXAMPLE = 'http://localhost:3000/mcp';
const CONNECTING = { children: 'Connecting…' };

export function ServicesSection() {
  const all = servers.useValue();
  return (
    <Card
      title="Services"
      about="Add an MCP server. Its tools appear in the Agent tab, and every call goes through the guard."
    >
      <ul className="connections">
        <li>
          <strong>{shop.name}</strong>
          <p className="muted small">{counted(shop.operations.length, 'tool')} · the sample, which runs in this page</p>
        </li>
        {all.map((server) => (
          <ServerRow key={server.name} server={server} />
        ))}
      </ul>
      <AddService taken={[shop, ...all].map(({ name }) => name)} />
    </Card>
  );
}

function AddService({ taken }: { taken: string[] }) {
  const form = useForm(
    { name: '', url: '', key: '', remember: false },
    ({ name, url, key }) => ({ name: readName(name, taken), url: readAddress(url, EXAMPLE), key: readKey(key) }),
    async ({ name, url, key, remember }) => {
      const opened = await connectServer(name, url, { value: key, remember });
      if (!opened.ok) return failed(`Not added. ${opened.problem}`);
      return succeeded(`Added ${name}, with ${counted(opened.connection.offer.operations.length, 'tool')}.`);
    },
  );
  return (
    <form className="stack" onSubmit={form.onSubmit}>
      <div className="name-and-url">
        <TextField label="Service name" placeholder="billing" {...form.field('name')} />
        <TextField label="Service URL" inputMode="url" placeholder={EXAMPLE} {...form.field('url')} />
      </div>
      <KeyFields
        label="Authorization header"
        placeholder="Optional: Bearer …"
        remember={{ label: 'Remember the header on this device', ...form.box('remember') }}
        {...form.field('key')}
      />
      <p className="muted small">
        If a connection drops before an answer begins, the browser itself may post the call again, and a page cannot
        stop or see that. Each call carries an idempotency key, as <code>okay-guard/idempotency-key</code> in{' '}
        <code>_meta</code>: a server whose tools must not run twice has to check it.
      </p>
      <div className="row">
        <Button type="submit" icon={Plus}>
          Add service
        </Button>
      </div>
      <Status name="Service status" {...(form.busy ? CONNECTING : form.status)} />
    </form>
  );
}

function ServerRow({ server }: { server: Server }) {
  const { name, url, protocol, operations, needsKey, skipped = [] } = server;
  const key = useKey(keyOwner(name), url);
  const problem = useServerProblems((problems) => problems.get(name));
  const [changing, setChanging] = useState(false);
  const missing = needsKey && key.value === '';
  const asking = missing || changing;

  const form = useForm(
    { key: '', remember: key.remember },
    (typed) => ({ key: readKey(typed.key) }),
    async (typed) => {
      const opened = await connectServer(name, url, asking ? { value: typed.key, remember: typed.remember } : key);
      if (!opened.ok) return failed(opened.problem);
      setChanging(false);
      return succeeded(`Connected. It has ${counted(opened.connection.offer.operations.length, 'tool')}.`);
    },
  );
  const status = problem === undefined || form.status?.tone === 'bad' ? form.status : failed(problem);

  return (
    <li>
      <form className="stack" onSubmit={form.onSubmit}>
        <div className="row">
          <div className="grow">
            <strong>{name}</strong>
            <p className="muted small">
              {counted(operations.length, 'tool')} · {hostOf(url)} · MCP&nbsp;{protocol}
              {key.value !== '' && ` · header ${key.remember ? 'remembered' : 'in memory'}`}
            </p>
          </div>
          {!asking && <IconButton type="submit" icon={RefreshCw} label={`Refresh the tools of ${name}`} />}
          {!missing && (
            <IconButton
              icon={KeyRound}
              label={`Change the header of ${name}`}
              aria-pressed={changing}
              onClick={() => setChanging(!changing)}
            />
          )}
          <RemoveButton name={name} onRemove={() => removeServer(server)}>
            Its address and header are forgotten, and its tools leave the Agent tab. Its records stay in the journal.
          </RemoveButton>
        </div>
        {skipped.length > 0 && (
          <Notice tone="warn">
            {counted(skipped.length, 'malformed tool is', 'malformed tools are')} left out.{' '}
            <LongText>{skipped.join(' ')}</LongText>
          </Notice>
        )}
        {missing && (
          <Notice tone="warn">Its header was not remembered. No call is sent until you enter it again.</Notice>
        )}
        {asking && (
          <>
            <KeyFields
              label={`Header for ${name}`}
              placeholder="Bearer …"
              remember={{ label: `Remember it for ${name}`, ...form.box('remember') }}
              {...form.field('key')}
            />
            <div className="row">
              <Button type="submit">Connect</Button>
            </div>
          </>
        )}
        <Status name={`Connection to ${name}`} {...(form.busy ? CONNECTING : status)} />
      </form>
    </li>
  );
}
