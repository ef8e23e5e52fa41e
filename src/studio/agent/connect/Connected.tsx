import { Hand, X } from 'lucide-react';
import { meetsSample } from '../../../connections/shop/policy';
import { Badge, EffectBadge } from '../../kit/Badge';
import { Button, IconButton } from '../../kit/Button';
import { Time } from '../../kit/Time';
import { UserText } from '../../kit/UserText';
import { usePolicy } from '../../policy-store';
import { reportProblem } from '../../shell/problems';
import { callerKey, callers, type Connection, hrefToCalls, useConnections } from './callers';
import { withdrawPage } from './pages-store';
import { StartingRules } from './StartingRules';

export default function Connected() {
  return (
    <div className="stack connected">
      <h3>Connected</h3>
      <ul className="divided" aria-label="Connected">
        {useConnections().map((connection) => (
          <Row key={callerKey(connection)} {...connection} />
        ))}
      </ul>
      <details>
        <summary className="muted">Keep this tab awake</summary>
        <p className="muted">
          While no tab of the studio is open, every call is blocked. A hidden tab goes on answering, but a browser that
          saves memory may discard it. Pin the tab, and add <code>{location.host}</code> to the sites that stay active:
          in Chrome and Edge, that list is under Settings, Performance.
        </p>
      </details>
    </div>
  );
}

function Row({ via, agent, last, calledAt, waiting, running, accepted }: Connection) {
  const policy = usePolicy((state) => state.inForce?.policy);
  const withdraw = () => void withdrawPage({ origin: via, agent }).catch(reportProblem);
  const forget = () =>
    void callers
      .update((all) => all.filter((call) => !last || callerKey(call) !== callerKey(last)))
      .catch(reportProblem);
  return (
    <li className="row">
      <div className="grow">
        <a href={hrefToCalls(agent)}>
          <UserText className="mono">{agent}</UserText>
        </a>
        <p className="muted small">
          {via === 'relay' ? 'Through the relay' : `From ${via}`}
          {via !== 'relay' && !accepted && ', withdrawn'}
          {calledAt === undefined ? (
            ' · has not called yet'
          ) : (
            <>
              {' · '}last called <Time value={calledAt} />
            </>
          )}
        </p>
      </div>
      {waiting > 0 && (
        <Badge tone="warn" icon={Hand}>
          {waiting} waiting
        </Badge>
      )}
      {running > 0 && <Badge tone="info">{running} running</Badge>}
      {last && waiting + running === 0 && <EffectBadge effect={last.effect} />}
      {accepted && (
        <Button kind="danger" onClick={withdraw}>
          Withdraw
        </Button>
      )}
      {!accepted && last && <IconButton icon={X} label="Take off this list" onClick={forget} />}
      {last?.effect === 'block' && policy && meetsSample(policy, agent) && <StartingRules agent={agent} />}
    </li>
  );
}
