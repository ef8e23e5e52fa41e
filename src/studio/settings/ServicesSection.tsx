import { Plus } from 'lucide-react';
import { useState } from 'react';
import { readAddress } from '../../connections/http/address';
import { readKey } from '../../connections/http/key';
import { counted } from '../../core/call/wording';
import { shop } from '../../connections/shop/shop';
import { Button } from '../kit/Button';
import { Card } from '../kit/Card';
import { TextField } from '../kit/Field';
import { Status } from '../kit/Notice';
import './connections.css';
import { useForm } from './form';
import { KeyFields } from './KeyFields';
import { readName } from './names';
import { ServerRow } from './ServerRow';
import { connectServer, servers } from './servers-store';

const EXAMPLE = 'http://localhost:3000/mcp';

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
  const [remember, setRemember] = useState(false);
  const form = useForm(
    { name: '', url: '', key: '' },
    ({ name, url, key }) => ({ name: readName(name, taken), url: readAddress(url, EXAMPLE), key: readKey(key) }),
    async ({ name, url, key }) => {
      const opened = await connectServer(name, url, { value: key, remember });
      if (!opened.ok) return { tone: 'bad', text: `Not added. ${opened.problem}` };
      setRemember(false);
      return {
        tone: 'good',
        text: `Added ${name}, with ${counted(opened.connection.offer.operations.length, 'tool')}.`,
      };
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
        rememberLabel="Remember the header on this device"
        remember={remember}
        onRemember={setRemember}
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
      <Status name="Service status" tone={form.said?.tone}>
        {form.busy ? 'Connecting…' : form.said?.text}
      </Status>
    </form>
  );
}
