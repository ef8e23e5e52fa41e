import { useState } from 'react';
import { counted } from '../../../core/call/wording';
import type { CheckResult, Finding } from '../../../journal/findings/result';
import { LinkButton } from '../../kit/Button';
import { UserText } from '../../kit/UserText';
import { RecordLink } from '../../RecordLink';

const AT_FIRST = 100;

export function Findings({ result: { findings, total } }: { result: CheckResult }) {
  const [all, setAll] = useState(false);
  if (total === 0) return null;
  const shown = all ? findings : findings.slice(0, AT_FIRST);
  const more = counted(total - shown.length, 'more finding');
  return (
    <ul className="findings">
      {shown.map((finding, index) => (
        <FindingItem key={index} {...finding} />
      ))}
      {shown.length < findings.length ? (
        <li>
          <LinkButton onClick={() => setAll(true)}>{more}</LinkButton>
        </li>
      ) : (
        shown.length < total && (
          <li>
            And {more}. To list them all, run <code>okay-guard journal --verify</code> on the journal&apos;s folder.
          </li>
        )
      )}
    </ul>
  );
}

function FindingItem({ kind, text, place }: Finding) {
  // Splitting on a group leaves the numbers at the odd places.
  const pieces = text.split(/#(\d+)/);
  return (
    <li>
      <span className="finding-kind">{kind}: </span>
      <span>
        {pieces.map((piece, index) =>
          index % 2 === 1 ? <RecordLink key={index} seq={Number(piece)} /> : <UserText key={index}>{piece}</UserText>,
        )}{' '}
        {place !== '' && <UserText className="muted">{`(${place}) `}</UserText>}
      </span>
    </li>
  );
}
