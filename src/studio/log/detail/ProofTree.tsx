import { BookOpen, Calculator, CornerDownRight, Send } from 'lucide-react';
import { useMemo } from 'react';
import type { Proof } from '../../../core/call/decision';
import { counted } from '../../../core/call/wording';
import { parsePolicy } from '../../../core/syntax/parse';
import { LongText, UserText } from '../../kit/UserText';
import { type ProofStep, proofTrees } from '../../../policy/explain/proof-steps';
import type { FoundPolicy } from './policy-lines';
import './proof.css';

const ICONS = { derived: CornerDownRight, fact: BookOpen, call: Send, check: Calculator };

/** A longer policy would take too long to parse here, and its proofs are drawn from the certificate alone. */
const LONGEST_PARSED = 50_000;

export function ProofTree({ proof, policy }: { proof: Proof; policy?: FoundPolicy }) {
  const text = policy?.intact ? policy.text : undefined;
  const { trees, leftOut } = useMemo(() => {
    const parsed = text !== undefined && text.length <= LONGEST_PARSED ? parsePolicy(text) : undefined;
    return proofTrees(proof, parsed?.ok ? parsed.policy : undefined);
  }, [proof, text]);
  return (
    <>
      <ul className="proof">
        {trees.map((step) => (
          <StepNode key={step.index} step={step} />
        ))}
      </ul>
      {leftOut > 0 && <p className="muted small">The raw line has {counted(leftOut, 'more step')}.</p>}
    </>
  );
}

/** A clause's comparisons are drawn as steps too. */
type Step = Omit<ProofStep, 'kind'> & { kind: keyof typeof ICONS };

function StepNode({ step }: { step: Step }) {
  const { kind, claim, because, from, checks, repeated } = step;
  const Icon = ICONS[kind];
  const asStep = (claim: string): Step => ({ ...step, kind: 'check', claim, because: undefined, from: [], checks: [] });
  const grounds = repeated ? [] : [...from, ...checks.map(asStep)];
  return (
    <li>
      <div className={`proof-step with-icon tone-neutral ${kind}`}>
        <Icon aria-hidden />
        <p>
          <UserText className="proof-claim">{claim}</UserText> <span className="muted small">{sourceOf(step)}</span>
          {because && (
            <q>
              <LongText>{because}</LongText>
            </q>
          )}
        </p>
      </div>
      {grounds.length > 0 && (
        <ul>
          {grounds.map((ground, index) => (
            <StepNode key={index} step={ground} />
          ))}
        </ul>
      )}
    </li>
  );
}

function sourceOf({ kind, line, repeated }: Step): string {
  if (kind === 'check') return `a condition of line ${line ?? ''}`;
  if (kind === 'call') return 'from this call';
  if (line === undefined) return 'stated in the policy';
  if (kind === 'fact') return `stated on line ${line}`;
  return repeated ? 'proved elsewhere in this tree' : `by line ${line}, since`;
}
