import type { Policy } from '../../../core/policy/policy';
import { keepsRequests } from '../../../core/policy/requests';
import { Checkbox } from '../../kit/Field';

interface Props {
  policy: Policy;
  agent: string;
  chosen: boolean;
  onChosen: (keep: boolean) => void;
}

/** Offers the policy's line `keep requests`, and says what it means. */
export function KeepRequests({ policy, agent, chosen, onChosen }: Props) {
  const kept = keepsRequests(policy, agent);
  return (
    <>
      <Checkbox label="Keep requests" checked={kept || chosen} disabled={kept} onChecked={onChosen} />
      <p className="muted small">
        With the line <code>keep requests</code>, each record holds what the agent’s user wrote before the call, with
        secrets masked. Records are for ever, and travel in downloads, receipts and webhooks.{' '}
        {kept ? 'To stop, take the line out of the policy.' : 'Without it, none of those words are stored.'}
      </p>
    </>
  );
}
