import { KeyRound, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { hostOf } from '../../connections/http/address';
import { readKey } from '../../connections/http/key';
import { counted } from '../../core/call/wording';
import { Button, IconButton } from '../kit/Button';
import { Notice, Status } from '../kit/Notice';
import { LongText } from '../kit/UserText';
import { useForm } from './form';
import { KeyFields } from './KeyFields';
import { useKey } from './keys-store';
import { RemoveButton } from './RemoveButton';
import { connectServer, keyOwner, removeServer, type Server, useServerProblems } from './servers-store';

export function ServerRow({ server }: { server: Server }) {
  const { name, url, protocol, operations, needsKey, skipped = [] } = server;
  const key = useKey(keyOwner(name), url);
  const problem = useServerProblems((problems) => problems.get(name));
  const [changing, setChanging] = useState(false);
  const [remember, setRemember] = useState(key.remember);
  const missing = needsKey && key.value === '';
  const asking = missing || changing;

  const form = useForm(
    { key: '' },
    (typed) => ({ key: readKey(typed.key) }),
    async (typed) => {
      const opened = await connectServer(name, url, asking ? { value: typed.key, remember } : key);
      if (!opened.ok) return { tone: 'bad', text: opened.problem };
      setChanging(false);
      return { tone: 'good', text: `Connected. It has ${counted(opened.connection.offer.operations.length, 'tool')}.` };
    },
  );
  const said = problem === undefined || form.said?.tone === 'bad' ? form.said : { tone: 'bad' as const, text: problem };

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
              rememberLabel={`Remember it for ${name}`}
              remember={remember}
              onRemember={setRemember}
              {...form.field('key')}
            />
            <div className="row">
              <Button type="submit">Connect</Button>
            </div>
          </>
        )}
        <Status name={`Connection to ${name}`} tone={form.busy ? 'neutral' : said?.tone}>
          {form.busy ? 'Connecting…' : said?.text}
        </Status>
      </form>
    </li>
  );
}
