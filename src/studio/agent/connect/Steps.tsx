import { Bell, Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import { PROBE_PATH } from '../../../client/relay-frames';
import { sectionNaming } from '../../../policy/recipes/sections';
import { Button } from '../../kit/Button';
import { TextField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { Time } from '../../kit/Time';
import { useLoaded } from '../../kit/use-loaded';
import { usePolicy } from '../../policy-store';
import { askToNotify, useNotifications } from '../../shell/attention';
import { reportProblem } from '../../shell/problems';
import { type AgentKind, CODING_AGENTS } from './kinds';
import { pairing, useRelay } from './relay-store';
import { commandLine, type Setup, type Snippet, SNIPPETS } from './snippets';
import { StartingRules } from './StartingRules';
import { type Connection, hrefToCalls, useConnections } from './callers';

const USUAL_NAME = 'my-agent';
/** Whether a relay could serve this very address, and so share this policy and journal. */
const local = location.hostname === '127.0.0.1' && location.protocol === 'http:' && location.pathname === '/';
const useName = create(() => ({ typed: USUAL_NAME }));

export default function Steps({ kind }: { kind: AgentKind }) {
  const typed = useName((state) => state.typed);
  const { installation } = pairing.useValue();
  const coding = CODING_AGENTS.includes(kind);
  const valid = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,63}$/u.test(typed.trim());
  const agent = coding ? kind : valid ? typed.trim() : USUAL_NAME;
  const hasSection = usePolicy(({ inForce }) => !!inForce && !!sectionNaming(inForce.policy, agent));
  const setup = { agent, installation, studio: new URL('.', location.href).href };
  const connection = useConnections().find(
    (each) => each.agent === agent && (each.via === 'relay') === (kind !== 'page') && hasCalled(each),
  );
  const relay = kind !== 'page' && <RelayStep setup={setup} />;
  if (relay && !local && !installation) return <ol className="connect-steps">{relay}</ol>;
  return (
    <ol className="connect-steps">
      {relay}
      <Step title="Choose how it starts" done={hasSection}>
        {!coding && (
          <TextField
            label="Its name"
            value={typed}
            onValue={(value) => useName.setState({ typed: value })}
            problem={valid ? undefined : 'Use up to 64 letters, digits, dots, hyphens and underscores.'}
          />
        )}
        {(coding || valid) && <StartingRules key={`${agent} ${String(hasSection)}`} agent={agent} />}
      </Step>
      <Step title={coding ? 'Add the hooks' : 'Copy this'} done={connection !== undefined}>
        {SNIPPETS[kind](setup).map((snippet) => (
          <CodeBlock key={snippet.caption} {...snippet} />
        ))}
        {relay && !installation && (
          <p className="muted small">Once the relay is paired, this shows the right paths for your computer.</p>
        )}
        {kind === 'page' && (
          <p className="muted small">
            The page opens the studio in a window, where you accept it once. To import the client as a module, serve{' '}
            <a href="client.js" download>
              client.js
            </a>{' '}
            with your page.
          </p>
        )}
      </Step>
      <NotifyStep />
      <Step title="Watch it arrive" done={connection !== undefined}>
        <div role="status" aria-label="First arrival">
          <Arrival agent={agent} connection={connection} />
        </div>
      </Step>
    </ol>
  );
}

const hasCalled = ({ last, waiting, running }: Connection) => last !== undefined || waiting + running > 0;

function Step({ title, done, children }: { title: string; done: boolean; children: ReactNode }) {
  return (
    <li className={done ? 'done' : undefined}>
      <span className="step-mark">{done && <Check role="img" aria-label="Done" />}</span>
      <div className="stack">
        <h3>{title}</h3>
        {children}
      </div>
    </li>
  );
}

function NotifyStep() {
  const permission = useNotifications((state) => state.permission);
  return (
    <Step title="Hear of its questions" done={permission === 'granted'}>
      <p className="muted">
        {permission === 'granted' && 'A notification tells you when a call waits, for as long as this tab is open.'}
        {permission === 'default' && 'An agent stands still while its question waits here.'}
        {permission === 'denied' &&
          'This browser shows no notifications from this page. Allow them in its site settings, beside the address, or only this tab’s title will show that a call waits.'}
      </p>
      {permission === 'default' && (
        <div>
          <Button icon={Bell} onClick={() => void askToNotify()}>
            Turn on notifications
          </Button>
        </div>
      )}
    </Step>
  );
}

function RelayStep({ setup }: { setup: Setup }) {
  const connected = useRelay((state) => state.connected === true);
  const { paired } = pairing.useValue();
  const probe = useLoaded(() => (local && !paired ? fetch(PROBE_PATH) : undefined), [paired]);
  if (probe.fresh && probe.value?.status === 204) {
    return (
      <Step title="Pair this browser" done={false}>
        <p className="muted">
          The relay is running. Open the last link that it printed, in this browser. The link has <code>#pair=</code> in
          it.
        </p>
      </Step>
    );
  }
  return (
    <Step title={connected ? 'The relay is running' : 'Start the relay'} done={connected}>
      {!connected && <StartRelay setup={setup} />}
    </Step>
  );
}

function StartRelay({ setup }: { setup: Setup }) {
  const { paired } = pairing.useValue();
  const flags = ['--relay', ...(local && location.port !== '4750' ? ['--port', location.port] : [])];
  if (paired) {
    return (
      <CodeBlock caption="Run this again. This tab finds it by itself" code={commandLine(setup, 'studio', ...flags)} />
    );
  }
  return (
    <>
      <p className="muted">
        A page cannot listen for other programs, so a small command passes their messages on.{' '}
        {local
          ? 'Stop what serves this page now, run one of these, and open the link that it prints.'
          : 'Run one of these, and go on at the link that it prints. It serves its own copy of the studio, whose policy and journal are separate from these.'}
      </p>
      <CodeBlock caption="In a clone of okay-guard" code={`npm start -- ${flags.join(' ')}`} />
      <CodeBlock caption="Or, where the command is installed" code={commandLine(setup, 'studio', ...flags)} />
    </>
  );
}

function Arrival({ agent, connection }: { agent: string; connection?: Connection }) {
  if (!connection) {
    return (
      <p className="muted listening">
        No call from <code>{agent}</code> yet
      </p>
    );
  }
  const { last, waiting } = connection;
  if (waiting > 0) {
    return (
      <Notice tone="warn">
        <code>{agent}</code> has called, and is waiting for your answer on this page.
      </Notice>
    );
  }
  const log = (
    <a className="button" href={hrefToCalls(agent)}>
      See its records
    </a>
  );
  return (
    <Notice tone="good" actions={log}>
      <code>{agent}</code> is guarded.{' '}
      {last && (
        <>
          Its last call, at <Time value={last.time} />, was {last.effect === 'allow' ? 'allowed' : 'blocked'}.
        </>
      )}
    </Notice>
  );
}

const PIECES = /("(?:[^"\\\n]|\\.)*"|^ *(?:#|\/\/) .*|\b(?:import|from|const|await|async|new|def|return)\b)/m;

function lookOf(piece: string): string {
  if (piece.startsWith('"')) return 'code-string';
  return /^\w/.test(piece) ? 'code-keyword' : 'muted';
}

function CodeBlock({ caption, code }: Snippet) {
  const [copied, setCopied] = useState<string>();
  const copy = () => void navigator.clipboard.writeText(code).then(() => setCopied(code), reportProblem);
  return (
    <figure className="snippet">
      <figcaption className="row">
        <span className="grow muted small">{caption}</span>
        <Button kind="quiet" icon={copied === code ? Check : Copy} onClick={copy}>
          {copied === code ? 'Copied' : 'Copy'}
        </Button>
      </figcaption>
      <pre>
        {code.split(PIECES).map((piece, index) => (
          <span key={index} className={index % 2 === 1 ? lookOf(piece) : undefined}>
            {piece}
          </span>
        ))}
      </pre>
    </figure>
  );
}
