import { lazy, Suspense } from 'react';
import { create } from 'zustand';
import { useApprovals } from './approval/remembered-store';
import { CallForm } from './CallForm';
import { useHasConnected } from './connect/callers';
import { ConnectAgent } from './connect/ConnectAgent';
import { OutageNotice } from './connect/OutageNotice';
import { SampleAgent } from './SampleAgent';
import { WaitingCalls } from './WaitingCalls';
import './agent.css';

const ModelAgent = lazy(() => import('./model/ModelAgent'));
const RecentRuns = lazy(async () => ({ default: (await import('../log/runs/RecentRuns')).RecentRuns }));
const Remembered = lazy(() => import('./approval/Remembered'));

/** Once the user has opened or used the sample agent, it does not fold away by itself. */
const useSampleOpen = create(() => false);

/** On a first visit it leads with set-up and the sample. Once an agent has connected, it leads with that agent's work. */
export function AgentTab() {
  const connected = useHasConnected();
  const sampleOpen = useSampleOpen();
  const remembers = useApprovals().length > 0;
  const sample = (
    <div onClick={() => useSampleOpen.setState(true, true)}>
      <SampleAgent />
    </div>
  );
  const model = (
    <Suspense>
      <ModelAgent />
    </Suspense>
  );
  return (
    <div className={`page columns agent-tab ${connected ? 'has-agents' : 'first-visit'}`}>
      <div className="stack agent-work">
        <OutageNotice />
        <WaitingCalls />
        <Suspense>{connected && <RecentRuns />}</Suspense>
        <Suspense>{remembers && <Remembered />}</Suspense>
        {!connected && <div className="last">{model}</div>}
      </div>
      <div className="stack agent-setup">
        <ConnectAgent />
        {connected ? (
          <details
            className="sample-fold"
            open={sampleOpen}
            onToggle={(event) => useSampleOpen.setState(event.currentTarget.open, true)}
          >
            <summary className="muted">The sample agent, and a model in this tab</summary>
            <div className="stack">
              {sample}
              {model}
            </div>
          </details>
        ) : (
          sample
        )}
        <CallForm />
      </div>
    </div>
  );
}
