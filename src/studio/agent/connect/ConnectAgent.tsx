import { Plug, Plus, Unplug } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { Badge } from '../../kit/Badge';
import { Button } from '../../kit/Button';
import { Card } from '../../kit/Card';
import { choose, KINDS, useChosen } from './kinds';
import { useHasConnected } from './callers';
import { pairing, useRelay } from './relay-store';
import './connect.css';

const Steps = lazy(() => import('./Steps'));
const Connected = lazy(() => import('./Connected'));

export function ConnectAgent() {
  const chosen = useChosen((state) => state.kind);
  const connected = useHasConnected();
  // Set-up does not fold away under someone who is using it.
  const [unfolded, setUnfolded] = useState(false);
  const folded = connected && !unfolded && !chosen;
  return (
    <Card
      title="Connect your agent"
      about={!folded && 'It asks this tab before each tool call, and your policy decides.'}
      actions={<RelayStatus />}
    >
      <div className="agent-kinds" role="group" aria-label="What you want to guard" hidden={folded}>
        {KINDS.map(({ id, label, icon: Icon }) => (
          <button
            key={id}
            type="button"
            className="bar"
            aria-pressed={id === chosen}
            onClick={() => {
              setUnfolded(true);
              choose(id === chosen ? undefined : id);
            }}
          >
            <Icon aria-hidden />
            {label}
          </button>
        ))}
      </div>
      <Suspense>{chosen && <Steps kind={chosen} />}</Suspense>
      <Suspense>{connected && <Connected />}</Suspense>
      {folded && (
        <div className="row">
          <Button icon={Plus} onClick={() => setUnfolded(true)}>
            Connect another agent
          </Button>
        </div>
      )}
    </Card>
  );
}

function RelayStatus() {
  const connected = useRelay((state) => state.connected);
  const { paired } = pairing.useValue();
  return (
    <span role="status" aria-label="Relay">
      {connected && (
        <Badge tone="good" icon={Plug}>
          Relay connected
        </Badge>
      )}
      {connected === false && paired && (
        <Badge tone="warn" icon={Unplug}>
          Relay not running
        </Badge>
      )}
    </span>
  );
}
