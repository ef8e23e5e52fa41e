import { counted, formatNumber } from '../../../core/call/wording';
import type { Reading } from '../../../journal/import/call';
import { UserText } from '../../kit/UserText';
import { problemLines } from './sentences';

const MOST_LISTED = 200;
/** Up to this many are shown without a click. */
const FEW = 5;

export function Problems({ files, withCauses = true }: { files: Reading[]; withCauses?: boolean }) {
  const { lines, count } = problemLines(files, withCauses);
  if (count === 0) return null;
  const listed = lines.slice(0, MOST_LISTED);
  return (
    <details className="import-problems" open={count <= FEW}>
      <summary>{counted(count, 'problem')}</summary>{' '}
      <ul className="small" tabIndex={0} aria-label="Problems">
        {listed.map((line, index) => (
          <li key={index}>
            <UserText>{line}</UserText>{' '}
          </li>
        ))}
        {count > listed.length && <li>and {formatNumber(count - listed.length)} more</li>}
      </ul>
    </details>
  );
}
