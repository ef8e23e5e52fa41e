import type { ImportReport } from '../../../jobs/import-job';
import { Brief } from '../../kit/Brief';
import { UserText } from '../../kit/UserText';
import { Problems } from './Problems';
import { cautions, findings, headline, OBSERVED } from './sentences';

export function Report({ report, isPreview = false }: { report: ImportReport; isPreview?: boolean }) {
  const smallPrint =
    report.added > 0 ? `${findings(report)} ${isPreview ? 'Nothing has been stored.' : OBSERVED}` : undefined;
  return (
    <>
      <Brief smallPrint={isPreview ? undefined : smallPrint}>
        <UserText>{headline(report, isPreview)}</UserText> {isPreview && smallPrint}
      </Brief>
      {cautions(report).map((sentence) => (
        <p key={sentence} className="small">
          <UserText>{sentence}</UserText>{' '}
        </p>
      ))}
      <Problems files={report.files} withCauses={report.files.length > 1} />
    </>
  );
}
