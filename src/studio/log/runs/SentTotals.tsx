import { counted } from '../../../core/call/wording';
import type { SentTotal } from '../../../journal/runs/sent-totals';
import { columnTerm } from '../../../journal/search/edit';
import { formatTotal } from '../../../journal/search/total';
import { textOf } from '../../../policy/explain/preview';
import { UserText } from '../../kit/UserText';
import { hrefToCalls } from '../links';

const ENDS = { ok: '', failed: ' that failed', 'not-sent': ', not sent', unknown: ', outcome unknown' };

/** Without a `run`, they are of one amount among the filter's calls. */
export function SentTotals({ totals, run }: { totals: SentTotal[]; run?: string }) {
  const named = run !== undefined;
  return (
    <ul className="sent-totals">
      {totals.map(({ amount, operation, currency, end, calls, total, terms }) => (
        <li key={terms} className={end === 'ok' ? undefined : 'left-out'}>
          <a href={hrefToCalls(terms, named ? columnTerm('run', run) : undefined)}>
            {end !== 'ok' && 'Not counted: '}
            <strong className="numeric">
              {formatTotal(total)}
              {currency !== undefined && <UserText>{` ${textOf(currency)}`}</UserText>}
            </strong>{' '}
            {named && <UserText className="mono">{`${amount} `}</UserText>}in {counted(calls, 'call')} of{' '}
            <UserText className="mono">{textOf(operation)}</UserText>
            {ENDS[end]}
          </a>
        </li>
      ))}
    </ul>
  );
}
