import { Check, X } from 'lucide-react';
import { type MouseEvent, useId, useState } from 'react';
import { APPROVAL_DAYS, approvalOf, approvalsUnder, scopesOf } from '../../../core/approvals/approvals';
import { grantsOffered, needsOf } from '../../../core/approvals/needs';
import { type ApprovalScope } from '../../../core/call/action';
import type { Answer } from '../../../core/guard/deps';
import { type Draft } from '../../../core/journal/record';
import { type Policy } from '../../../core/policy/policy';
import { SCOPE_WORDS } from '../../../policy/explain/concern-words';
import { guardDeps } from '../../guard';
import { Button } from '../../kit/Button';
import { Checkbox } from '../../kit/Field';
import { useLoaded } from '../../kit/use-loaded';
import { LongText } from '../../kit/UserText';
import { usePolicy } from '../../policy-store';

/** What the buttons that remember an approval would give. The guard works it out again, with the same functions. */
interface Offer {
  scopes: ApprovalScope[];
  /** In words that follow "covers". */
  covers: string[];
  /** The same, if the approver chooses the tool's whole server. Absent if that is no choice. */
  withServer?: string[];
  /** Whether some of this call cannot be remembered, so that one just like it would be asked about again. */
  partial: boolean;
}

async function offerOf(call: Draft, inForce: Policy): Promise<Offer | undefined> {
  const asked = (await guardDeps.store.policy(call.policy.hash)).policy;
  const scopes = scopesOf(call);
  const needs = needsOf(asked, call);
  const exact = grantsOffered(needs).find(({ kind }) => kind === 'arguments')?.what;
  const wordsOf = async (server: boolean) => {
    const given =
      scopes[0] && (await approvalOf(asked, call, { for: scopes[0], server }, { time: new Date().toISOString() }));
    const [standing] = await approvalsUnder(inForce, given ? [given] : []);
    return standing?.covers.map(({ what }) => (what === exact ? 'a call with exactly these arguments' : what)) ?? [];
  };
  const [covers, widest] = [await wordsOf(false), await wordsOf(true)];
  if (covers.length === 0) return undefined;
  return {
    scopes,
    covers: [...new Set(covers)],
    withServer: needs.some(({ grants }) => grants.length > 1) ? widest : undefined,
    partial: needs.some(({ grants }) => grants.length === 0) || covers.length < grantsOffered(needs).length,
  };
}

/** Undefined if nothing of the call can be remembered, or until that is known. */
export function useOffer(draft: Draft): Offer | undefined {
  const inForce = usePolicy((state) => state.inForce?.policy);
  // A policy that cannot be read offers nothing, and the shell says why.
  return useLoaded(async () => inForce && offerOf(draft, inForce).catch(() => undefined), [draft, inForce]).value;
}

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
