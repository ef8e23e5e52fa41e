import { counted } from '../../../core/call/wording';
import type { SentTotal } from '../../../journal/runs/sent-totals';
import { formatTotal } from '../../../journal/search/total';
import { textOf } from '../../../policy/explain/preview';
import { UserText } from '../../kit/UserText';

const ENDS = { ok: '', failed: ' that failed', 'not-sent': ', not sent', unknown: ', outcome unknown' };

/** With `named`, each says which amount it is the total of. */
export function SentTotals({
  totals,
  hrefOf,
  named,
}: {
  totals: SentTotal[];
  hrefOf: (terms: string) => string;
  named?: boolean;
}) {
  return (
    <ul className="sent-totals">
      {totals.map(({ amount, operation, currency, end, calls, total, terms }) => (
        <li key={terms} className={end === 'ok' ? undefined : 'left-out'}>
          <a href={hrefOf(terms)}>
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
