import { filedPolicy, POLICY_CHOICE, putInForce } from '../../../storage/indexeddb/policies';
import type { NamedPolicy, PolicyChoice } from '../../../core/keeping/restored-policy';
import { Button } from '../../kit/Button';
import { Status } from '../../kit/Notice';
import { createSetting } from '../../kit/setting';
import { UserText } from '../../kit/UserText';
import { reportProblem } from '../../shell/problems';

const policyChoice = createSetting<PolicyChoice | undefined>(POLICY_CHOICE, undefined);

function choose({ hash }: NamedPolicy): void {
  filedPolicy(hash)
    .then(({ policy }) => putInForce(policy))
    .catch(reportProblem);
}

function Named({ name, hash }: NamedPolicy) {
  return (
    <>
      <UserText>{name}</UserText> (<code>{hash.slice(0, 8)}</code>)
    </>
  );
}

/** It stays, through reloads too, until a policy is chosen here or saved. */
export function RestoredPolicy() {
  const choice = policyChoice.useValue();
  return (
    <Status name="Restored policy" tone={choice?.inForce ? 'info' : 'warn'}>
      {choice && <Choice {...choice} />}
    </Status>
  );
}

function Choice({ theirs, ours, others, inForce }: PolicyChoice) {
  return (
    <div className="stack">
      <p>
        {inForce && theirs ? (
          <>
            <strong>
              The restored journal’s policy, <Named {...theirs} />, is now in force.
            </strong>{' '}
            Go on with it, or go back to the one that this studio had.
          </>
        ) : (
          <>
            <strong>No call is sent until you choose a policy.</strong>{' '}
            {theirs ? (
              <>
                Its last call was decided by <Named {...theirs} />, but the files do not say whether another was put in
                force after that.
              </>
            ) : (
              'The journal’s last policy did not come with it, or cannot be used.'
            )}
          </>
        )}
      </p>
      <div className="row">
        {theirs && <Button onClick={() => choose(theirs)}>Use its last policy</Button>}
        {ours && <Button onClick={() => choose(ours)}>Use this studio’s policy</Button>}
        {others.map((other) => (
          <Button key={other.hash} kind="quiet" onClick={() => choose(other)}>
            <span>
              Use <Named {...other} />
            </span>
          </Button>
        ))}
      </div>
    </div>
  );
}
