import { BookOpen, Calculator, CornerDownRight, Send } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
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

function StepNode({ step }: { step: ProofStep }) {
  const { kind, claim, because, from, checks } = step;
  return (
    <Node kind={kind} claim={claim} source={sourceOf(step)} because={because}>
      {!step.repeated && from.length + checks.length > 0 && (
        <ul>
          {from.map((ground, index) => (
            <StepNode key={index} step={ground} />
          ))}
          {checks.map((check, index) => (
            <Node key={index} kind="check" claim={check} source={`a condition of line ${step.line ?? ''}`} />
          ))}
        </ul>
      )}
    </Node>
  );
}

function sourceOf({ kind, line, repeated }: ProofStep): string {
  if (kind === 'call') return 'from this call';
  if (line === undefined) return 'stated in the policy';
  if (kind === 'fact') return `stated on line ${line}`;
  return repeated ? 'proved elsewhere in this tree' : `by line ${line}, since`;
}

interface NodeProps {
  kind: keyof typeof ICONS;
  claim: string;
  source: string;
  because?: string;
  children?: ReactNode;
}

function Node({ kind, claim, source, because, children }: NodeProps) {
  const Icon = ICONS[kind];
  return (
    <li>
      <div className={`proof-step ${kind}`}>
        <Icon aria-hidden />
        <p>
          <UserText className="proof-claim">{claim}</UserText> <span className="muted small">{source}</span>
          {because && (
            <q>
              <LongText>{because}</LongText>
            </q>
          )}
        </p>
      </div>
      {children}
    </li>
  );
}
