import { counted, formatNumber } from '../../../core/call/wording';
import type { ImportReport } from '../../../jobs/import-job';
import type { Reading } from '../../../journal/import/call';
import { Brief } from '../../kit/Brief';
import { UserText } from '../../kit/UserText';
import { cautions, findings, headline, OBSERVED, problemLines } from './sentences';

const MOST_LISTED = 200;
/** Up to this many problems are shown without a click. */
const FEW = 5;

export function Report({ report, isPreview = false }: { report: ImportReport; isPreview?: boolean }) {
  const smallPrint =
    report.added > 0 ? `${findings(report)} ${isPreview ? 'Nothing has been stored.' : OBSERVED}` : undefined;
  return (
    <>
      <Brief smallPrint={isPreview ? undefined : smallPrint}>
        <UserText>{headline(report, isPreview)}</UserText> {isPreview && smallPrint}
      </Brief>
      <Cautions notes={cautions(report)} files={report.files} withCauses={report.files.length > 1} />
    </>
  );
}

export function Cautions({ notes, files, withCauses }: { notes: string[]; files: Reading[]; withCauses: boolean }) {
  const { lines, count } = problemLines(files, withCauses);
  const listed = lines.slice(0, MOST_LISTED);
  return (
    <>
      {notes.map((sentence) => (
        <p key={sentence} className="small">
          <UserText>{sentence}</UserText>{' '}
        </p>
      ))}
      {count > 0 && (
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
      )}
    </>
  );
}
