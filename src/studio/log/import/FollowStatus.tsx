import { counted } from '../../../core/call/wording';
import { Button } from '../../kit/Button';
import { Status } from '../../kit/Notice';
import { UserText } from '../../kit/UserText';
import { reportProblem } from '../../shell/problems';
import { followed, useFollowing } from './followed';
import { Cautions } from './Report';
import { leftSentence, oldSentence } from './sentences';

export function FollowStatus() {
  const following = followed.useValue();
  const { needsPermission, failure, progress, files, added, left, old, notes, troubled } = useFollowing();
  if (!following) return <Status name="Followed folder" />;
  const { folder } = following;
  // Under a new id, every file is read again.
  const importAnyway = () => followed.set({ ...following, id: crypto.randomUUID(), evenIfOld: true });

  const paused = needsPermission ? 'The browser needs your permission again.' : failure;
  const actions = (
    <>
      {progress && <progress aria-label="Importing from the folder" value={progress.done} max={progress.total} />}
      {needsPermission && (
        <Button onClick={() => void folder.requestPermission({ mode: 'read' }).catch(reportProblem)}>
          Allow reading
        </Button>
      )}
      {old.length > 0 && <Button onClick={() => void importAnyway().catch(reportProblem)}>Import anyway</Button>}
      <Button kind="quiet" onClick={() => void followed.set(null).catch(reportProblem)}>
        Stop following
      </Button>
    </>
  );
  return (
    <Status name="Followed folder" tone={paused || old.length > 0 ? 'warn' : 'info'} actions={actions}>
      {old.length > 0 && (
        <p>
          <UserText>{`Nothing imported: ${oldSentence(old) || ''}`}</UserText>{' '}
        </p>
      )}
      <p>
        {paused ? 'Paused following' : 'Following'} <UserText>{folder.name}</UserText>
        {files !== undefined && ` (${counted(files, 'file')})`}.{' '}
        {paused ?? `${counted(added, 'call')} imported by this tab. They were observed, not enforced.`}
        {left > 0 && ` ${leftSentence(left)}`}
      </p>
      <Cautions notes={notes} files={troubled} withCauses />
    </Status>
  );
}
