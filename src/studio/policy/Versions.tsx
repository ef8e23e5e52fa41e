import { useState } from 'react';
import { counted } from '../../core/call/wording';
import { type PolicyVersion } from '../../core/keeping/restored-policy';
import { policyVersions } from '../../storage/indexeddb/policies';
import { Badge } from '../kit/Badge';
import { Button } from '../kit/Button';
import { Time } from '../kit/Time';
import { UserText } from '../kit/UserText';
import { useStored } from '../settings/use-stored';

export interface Version extends PolicyVersion {
  /** Counted from 1. */
  number: number;
  /** When the next was put in force. Absent for the one in force. */
  until?: string;
  /** The hash of the one before. */
  follows?: string;
}

/** Newest first. */
function useVersions(): Version[] {
  const all = useStored(policyVersions, ['policy']) ?? [];
  return all
    .map((version, index) => ({
      ...version,
      number: index + 1,
      until: all[index + 1]?.time,
      follows: all[index - 1]?.hash,
    }))
    .reverse();
}

const AT_A_TIME = 50;

export function Versions({ chosen, onChoose }: { chosen?: Version; onChoose: (version?: Version) => void }) {
  const versions = useVersions();
  const [limit, setLimit] = useState(AT_A_TIME);
  return (
    <div className="stack">
      <p className="muted small">Every policy that has been in force. Choose one to compare it, or to go back to it.</p>
      <ul className="policy-versions">
        {versions.slice(0, limit).map((version) => {
          const { number, name, hash, time, until, by, reason } = version;
          const isChosen = number === chosen?.number;
          return (
            <li key={number}>
              <button type="button" aria-pressed={isChosen} onClick={() => onChoose(isChosen ? undefined : version)}>
                <span className="row">
                  <strong>Version {number}</strong> <UserText className="truncate grow">{name}</UserText>{' '}
                  {until === undefined && <Badge tone="good">in force</Badge>}{' '}
                  <code className="muted">{hash.slice(0, 8)}</code>
                </span>
                <span className="muted small">
                  {until === undefined ? (
                    <>
                      Since <Time value={time} />
                    </>
                  ) : (
                    <>
                      <Time value={time} /> to <Time value={until} />
                    </>
                  )}
                  {by !== undefined && (
                    <>
                      , put in force by <UserText>{by}</UserText>
                    </>
                  )}
                </span>
                {reason !== undefined && <UserText className="small">{reason}</UserText>}
              </button>
            </li>
          );
        })}
      </ul>
      {versions.length > limit && (
        <Button onClick={() => setLimit(limit + AT_A_TIME)}>{counted(versions.length - limit, 'older version')}</Button>
      )}
    </div>
  );
}
