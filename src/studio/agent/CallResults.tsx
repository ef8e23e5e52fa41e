import { useState } from 'react';
import { takeValue } from '../../core/call/intake';
import { counted } from '../../core/call/wording';
import type { CallResult } from '../../core/guard/request';
import { AnswerView } from '../kit/AnswerView';
import { UserText } from '../kit/UserText';
import { CallEnd } from './CallEnd';

const EARLIER_AT_FIRST = 10;

/** A call from the form. It has no result while it is under way. */
export interface FormCall {
  number: number;
  operation: string;
  result?: CallResult;
}

/** The latest call's result in full, and the earlier ones below it, newest first. */
export function CallResults({ calls }: { calls: FormCall[] }) {
  const [limit, setLimit] = useState(EARLIER_AT_FIRST);
  const [latest, ...earlier] = calls;
  return (
    <>
      <div role="status" aria-label="Call result" className="status call-result stack">
        {latest && <Result result={latest.result} />}
      </div>
      {earlier.length > 0 && (
        <ol className="divided earlier-calls" aria-label="Earlier calls">
          {earlier.slice(0, limit).map((call) => (
            <Earlier key={call.number} call={call} />
          ))}
        </ol>
      )}
      {earlier.length > limit && (
        <button type="button" className="link" onClick={() => setLimit(limit + 100)}>
          {counted(earlier.length - limit, 'earlier call')}
        </button>
      )}
    </>
  );
}

function Result({ result }: { result?: CallResult }) {
  if (!result) return <span className="muted">Under way…</span>;
  return (
    <>
      <CallEnd result={result} />
      {result.reason !== undefined && <UserText>{result.reason}</UserText>}
      {result.answer !== undefined && <AnswerView value={takeValue(result.answer)} />}
    </>
  );
}

function Earlier({ call: { operation, result } }: { call: FormCall }) {
  const [open, setOpen] = useState(false);
  return (
    <li>
      <div className="row">
        <UserText className="mono grow">{operation}</UserText>
        {result?.answer !== undefined && (
          <button type="button" className="link small" aria-expanded={open} onClick={() => setOpen(!open)}>
            Answer
          </button>
        )}
        {result ? <CallEnd result={result} /> : <span className="muted">Under way…</span>}
      </div>
      {result?.reason !== undefined && <UserText className="muted small">{result.reason}</UserText>}
      {open && result?.answer !== undefined && <AnswerView value={takeValue(result.answer)} />}
    </li>
  );
}
