import type { Decision } from '../../core/call/decision';
import { decisionLine } from '../../policy/explain/record-sentences';
import { lineLabel } from '../log/detail/policy-lines';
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
          <summary>Rules that did not apply</summary>
          <Paged items={tried} first={8} className="tight">
            {(entry) => <LongText limit={300}>{`${lineLabel(entry)}: ${entry.why}`}</LongText>}
          </Paged>
        </details>
      )}
    </div>
  );
}
