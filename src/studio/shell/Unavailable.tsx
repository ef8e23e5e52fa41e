import { DatabaseZap } from 'lucide-react';
import { Button } from '../kit/Button';
import { Empty } from '../kit/Card';

/** Shown in place of the whole studio when it cannot keep a journal. */
export function Unavailable({ reason }: { reason: string }) {
  return (
    <main className="page">
      <h1 className="visually-hidden">okay-guard</h1>
      <div role="alert">
        <Empty
          icon={DatabaseZap}
          title="The studio cannot open its journal"
          actions={<Button onClick={() => location.reload()}>Reload</Button>}
        >
          {reason}
        </Empty>
      </div>
    </main>
  );
}
