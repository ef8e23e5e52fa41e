import { Check, X } from 'lucide-react';
import { type MouseEvent, useId, useState } from 'react';
import { APPROVAL_DAYS } from '../../../core/approvals/approvals';
import type { Answer } from '../../../core/guard/deps';
import { SCOPE_WORDS } from '../../../policy/explain/concern-words';
import { Button } from '../../kit/Button';
import { Checkbox } from '../../kit/Field';
import { LongText } from '../../kit/UserText';
import type { Offer } from './offer';

interface VerdictsProps {
  offer?: Offer;
  locked: boolean;
  /** The approver is changing the arguments. With `invalid`, they cannot be sent as they stand. */
  edit?: 'valid' | 'invalid';
  onAnswer: (answer: Pick<Answer, 'verdict' | 'remember'>, event: MouseEvent) => void;
}

const LASTS = {
  run: 'until this run ends',
  project: `for this agent in this directory and its worktrees, for ${APPROVAL_DAYS} days`,
  agent: `for this agent, for ${APPROVAL_DAYS} days`,
};

export function Verdicts({ offer, locked, edit, onAnswer }: VerdictsProps) {
  const wordsId = useId();
  const [server, setServer] = useState(false);
  const covers = (server && offer?.withServer) || offer?.covers;
  return (
    <>
      {offer && (
        <div className="question-offer small">
          <p id={wordsId} className="muted">
            {edit ? (
              'An approval with changed arguments is for this call only.'
            ) : (
              <>
                Approving for{' '}
                {offer.scopes
                  .map((scope) => (scope === 'run' ? SCOPE_WORDS.run : `${SCOPE_WORDS[scope]} (${APPROVAL_DAYS} days)`))
                  .join(' or ')}{' '}
                covers{' '}
                <strong>
                  <LongText>{covers?.join('; ') ?? ''}</LongText>
                </strong>
                .{offer.partial && ' The rest is asked about each time.'}
              </>
            )}
          </p>
          {offer.withServer && !edit && (
            <Checkbox label="Cover every tool of its server" checked={server} onChecked={setServer} />
          )}
        </div>
      )}
      <div className="question-verdicts">
        <Button kind="danger" icon={X} disabled={locked} onClick={(event) => onAnswer({ verdict: 'refused' }, event)}>
          Refuse
        </Button>
        <Button
          kind="primary"
          icon={Check}
          disabled={locked || edit === 'invalid'}
          onClick={(event) => onAnswer({ verdict: 'approved' }, event)}
        >
          Approve
        </Button>
        {offer?.scopes.map((scope) => (
          <Button
            key={scope}
            className="wide"
            title={`Remembered ${LASTS[scope]}`}
            aria-describedby={wordsId}
            disabled={locked || edit !== undefined}
            onClick={(event) => onAnswer({ verdict: 'approved', remember: { for: scope, server } }, event)}
          >
            Approve for {SCOPE_WORDS[scope]}
          </Button>
        ))}
      </div>
    </>
  );
}
