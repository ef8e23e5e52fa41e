import type { Decision } from '../../core/call/decision';
import { counted } from '../../core/call/wording';
import { decisionLine } from '../../policy/explain/record-sentences';
import { LongText } from '../kit/UserText';
import { Paged } from './Paged';

/** Why a decision went as it did, and on request why each earlier rule did not apply. */
export function Explanation({ decision }: { decision: Decision }) {
  // An opened journal may hold anything here.
  const tried = Array.isArray(decision.tried) ? decision.tried.filter(Boolean) : [];
  return (
    <div className="explanation">
      <p>
        <LongText limit={400}>{decisionLine(decision)}</LongText>
      </p>
      {tried.length > 0 && (
        <details className="small muted">
          <summary>{counted(tried.length, 'rule')} did not apply</summary>
          <Paged items={tried} first={8} className="plain">
            {({ line, why }) => <LongText limit={300}>{`Line ${line}: ${why}`}</LongText>}
          </Paged>
        </details>
      )}
    </div>
  );
}
