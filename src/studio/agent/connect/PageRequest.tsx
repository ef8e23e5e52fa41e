import { useEffect, useState } from 'react';
import { meetsSample } from '../../../connections/shop/policy';
import { Button } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { Checkbox } from '../../kit/Field';
import { usePolicy } from '../../policy-store';
import { reportProblem } from '../../shell/problems';
import { startRules } from './start-rules';
import { UserText } from '../../kit/UserText';
import { acceptedPages, type PageAgent, turnAway } from './pages-store';

/** A page can open this window under the second half of a double click. */
const ARMED_AFTER_MS = 600;

export default function PageRequest({ origin, agent }: PageAgent) {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMED_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  const [askFirst, setAskFirst] = useState(true);
  const sample = usePolicy(({ inForce }) => inForce !== undefined && meetsSample(inForce.policy, agent));
  async function accept() {
    if (sample && askFirst) await startRules(agent, 'ask');
    await acceptedPages.update((pages) => [...pages, { origin, agent }]);
  }
  const actions = (
    <>
      <Button onClick={() => turnAway(origin)}>Turn away</Button>
      <Button kind="primary" disabled={!armed} onClick={() => void accept().catch(reportProblem)}>
        Accept
      </Button>
    </>
  );
  return (
    <Notice tone="warn" role="alert" actions={actions}>
      <strong>{origin}</strong> wants to have calls decided and recorded here, as the agent{' '}
      <UserText className="mono">{agent}</UserText>. It is told each decision and its reason. It cannot read the journal
      or the policy, or approve anything.
      {sample && (
        <div>
          <Checkbox
            label="Ask me about each of its calls, in place of the sample shop's rules"
            checked={askFirst}
            onChecked={setAskFirst}
          />
        </div>
      )}
    </Notice>
  );
}
