import { useMemo, useState } from 'react';
import type { Decision } from '../../../core/call/decision';
import { isObject } from '../../../core/call/json';
import { counted } from '../../../core/call/wording';
import { LinkButton } from '../../kit/Button';
import { RecordLink } from '../../RecordLink';
import { LongText, UserText } from '../../kit/UserText';
import { preview, textOf } from '../../../policy/explain/preview';
import { type FoundPolicy, lineLabel, unfolded } from './policy-lines';
import { Titled } from './Titled';
import { ProofTree } from './ProofTree';

const AT_FIRST = 30;

interface GroundsProps {
  decision: Decision;
  policy?: FoundPolicy;
}

/** What a decision rests on. */
export function Grounds({ decision, policy }: GroundsProps) {
  return (
    <>
      <AnswersRead decision={decision} />
      {decision.proofs?.slice(0, AT_FIRST).map((proof, index) => (
        <Titled key={index} title="Proof" aside="each claim rests on those under it">
          <ProofTree proof={proof} policy={policy} />
        </Titled>
      ))}
      <RulesTried decision={decision} policy={policy} />
    </>
  );
}

function Source({ seq }: { seq: number }) {
  return (
    <span className="muted small">
      {' '}
      from <RecordLink seq={seq} />
    </span>
  );
}

/** What the deciding rule read of earlier calls' answers and requests, each with a link to its record. */
function AnswersRead({ decision: { sources, values } }: { decision: Decision }) {
  const read = isObject(sources) ? Object.entries(sources).filter(([, seq]) => Number.isSafeInteger(seq)) : [];
  if (read.length === 0) return null;
  return (
    <Titled title="Read from earlier calls">
      {read.slice(0, AT_FIRST).map(([name, seq]) => (
        <p key={name}>
          <UserText className="mono">{`${name} = ${preview(values?.[name])}`}</UserText>
          <Source seq={seq} />
        </p>
      ))}
    </Titled>
  );
}

/** The rules that came before the deciding one, each with why it did not apply. */
function RulesTried({ decision, policy }: GroundsProps) {
  const tried = useMemo(
    () => decision.tried.flatMap((entry) => unfolded(entry, policy?.lines ?? [])),
    [decision, policy],
  );
  const [most, setMost] = useState(AT_FIRST);
  if (tried.length === 0) return null;
  return (
    <Titled title="Rules that did not apply">
      <ol className="tried stack">
        {tried.slice(0, most).map(({ line, through, why, records }, index) => (
          <li key={index}>
            <span className="muted small numeric">{lineLabel({ line, through })}</span>
            <div>
              <UserText className="mono muted truncate">{textOf(policy?.lines[line - 1])}</UserText>
              <LongText>{why}</LongText>
              {Array.isArray(records) &&
                records
                  .filter(Number.isSafeInteger)
                  .slice(0, AT_FIRST)
                  .map((seq) => <Source key={seq} seq={seq} />)}
            </div>
          </li>
        ))}
      </ol>
      {tried.length > most && (
        <LinkButton onClick={() => setMost(most + AT_FIRST * 10)}>
          {counted(tried.length - most, 'more rule')}
        </LinkButton>
      )}
    </Titled>
  );
}
