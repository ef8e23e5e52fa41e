import { lazy, Suspense } from 'react';
import { CallForm } from './CallForm';
import { ConnectAgent } from './connect/ConnectAgent';
import { OutageNotice } from './connect/OutageNotice';
import { SampleAgent } from './SampleAgent';
import { WaitingCalls } from './WaitingCalls';
import './agent.css';

const ModelAgent = lazy(async () => ({ default: (await import('./model/ModelAgent')).ModelAgent }));

export function AgentTab() {
  return (
    <div className="page columns agent-tab">
      <div className="stack">
        <OutageNotice />
        <ConnectAgent />
        <SampleAgent />
        <CallForm />
      </div>
      <div className="stack">
        <WaitingCalls />
        <Suspense>
          <ModelAgent />
        </Suspense>
      </div>
    </div>
  );
}
