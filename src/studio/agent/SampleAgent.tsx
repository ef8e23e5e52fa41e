import { Hand, Play, Square } from 'lucide-react';
import { create } from 'zustand';
import { runSampleAgent, type SampleStep } from '../../connections/shop/sample-agent';
import { isObject } from '../../core/call/json';
import type { CallResult } from '../../core/guard/request';
import { newRun } from '../../core/guard/run';
import { endRun, makeCall } from '../load-guard';
import { Badge } from '../kit/Badge';
import { Button } from '../kit/Button';
import { Card } from '../kit/Card';
import { UserText } from '../kit/UserText';
import { useWaiting } from '../pending-store';
import { hrefTo } from '../route';
import { reportProblem } from '../shell/problems';
import { CallEnd } from './CallEnd';

const useSample = create<{ steps: SampleStep[]; run?: string; running?: AbortController }>(() => ({ steps: [] }));

async function start(): Promise<void> {
  const running = new AbortController();
  const run = newRun('sample');
  useSample.setState({ steps: [], run, running });
  try {
    await runSampleAgent(makeCall, { run, signal: running.signal, show: (steps) => useSample.setState({ steps }) });
  } catch (error) {
    if (!running.signal.aborted) reportProblem(error);
  }
  endRun(run);
  useSample.setState({ running: undefined });
}

export function SampleAgent() {
  const { steps, run, running } = useSample();
  const waits = useWaiting().some(({ draft }) => draft.action.run === run);
  return (
    <Card
      title="Sample agent"
      about="Scripted, with no model behind it. It works in a sample shop that runs in this page, and the policy decides each of its calls."
    >
      <div className="row">
        <Button kind="primary" icon={Play} disabled={running !== undefined} onClick={() => void start()}>
          Run the sample agent
        </Button>
        {running && (
          <Button icon={Square} onClick={() => running.abort()}>
            End the run
          </Button>
        )}
      </div>
      {steps.length > 0 && (
        <ol className="divided sample-steps">
          {steps.map(({ says, operation, result }, index) => (
            <li key={index} className="row">
              <p className="grow">{says}</p>
              {result && <CallEnd result={result} />}
              {!result && waits && (
                <Badge tone="warn" icon={Hand}>
                  waits for you
                </Badge>
              )}

              <p className="muted small">
                <code>{operation}</code>
                {result && <Remark result={result} />}
              </p>
            </li>
          ))}
        </ol>
      )}
      {steps.some((step) => step.result?.record) && (
        <p className="muted">
          Each call is in the journal. <a href={hrefTo({ tab: 'log' })}>Go to Log</a> to see why, and to check the
          chain.
        </p>
      )}
    </Card>
  );
}

function Remark({ result: { reason, record } }: { result: CallResult }) {
  const answer = record?.outcome.answer;
  const error = isObject(answer) && typeof answer.error === 'string' ? answer.error : undefined;
  const masked = record?.masked?.map((pointer) => pointer.split('/').at(-1)).join(', ');
  const proved = record?.decision.proofs?.[0]?.reasons[0];
  const remark = reason ?? error ?? (proved && `Proved: ${proved}`) ?? (masked && `Masked before storing: ${masked}`);
  return (
    remark && (
      <>
        {' · '}
        <UserText>{remark}</UserText>
      </>
    )
  );
}
