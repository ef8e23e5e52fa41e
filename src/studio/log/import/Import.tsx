import { Import } from 'lucide-react';
import type { ImportReport } from '../../../jobs/import-job';
import { useJournal } from '../../journal-store';
import { Button, FileButton } from '../../kit/Button';
import { Status } from '../../kit/Notice';
import { Progress } from '../../kit/Progress';
import { UserText } from '../../kit/UserText';
import { DropZone } from './DropZone';
import { FollowStatus } from './FollowStatus';
import { cancelImport, importHeldBack, importJob, startImport } from './import-store';
import './import.css';
import { useInterrupted } from './interrupted';
import { StartedAnew } from './NewJournal';
import { usePreviewing } from './preview-store';
import { PreviewDialog } from './PreviewDialog';
import { Report } from './Report';

export function ImportButton() {
  const isPreviewing = usePreviewing(({ files }) => files !== undefined);
  return (
    <>
      <FileButton multiple icon={Import} title="Read the tool calls in transcripts" onFiles={startImport}>
        Import calls
      </FileButton>
      {isPreviewing ? <PreviewDialog /> : <DropZone />}
    </>
  );
}

function toneOf({ added, found, answeredSince, twins, files, stopped }: ImportReport) {
  if (stopped?.by === 'failure') return 'bad';
  const isTroubled = files.some(
    ({ problemCount, assumed, mayBeOld }) => problemCount > 0 || mayBeOld === true || assumed !== undefined,
  );
  if (stopped || found === 0 || answeredSince > 0 || twins > 0 || isTroubled) return 'warn';
  return added > 0 ? 'good' : 'neutral';
}

export function ImportResult() {
  const job = importJob.useState();
  // Over an opened journal, the report would seem to be about that one.
  const own = useJournal(({ opened }) => opened === undefined);
  const interrupted = useInterrupted();
  const otherTone = job.stage === 'failed' ? 'bad' : job.stage === 'idle' ? 'warn' : 'neutral';
  const tone = job.stage === 'done' ? toneOf(job.result) : otherTone;
  const heldBack = own && job.result?.files.some(({ mayBeOld }) => mayBeOld);
  const actions = heldBack && <Button onClick={importHeldBack}>Import anyway</Button>;
  const dismiss = job.stage === 'idle' ? interrupted?.dismiss : importJob.reset;
  return (
    <>
      <Status
        name="Import result"
        tone={tone}
        actions={actions}
        onDismiss={job.stage === 'running' ? undefined : dismiss}
      >
        {job.stage === 'running' ? (
          <Progress label="Importing" {...job} onCancel={cancelImport} />
        ) : job.stage === 'done' ? (
          own && <Report report={job.result} />
        ) : job.stage === 'failed' ? (
          `The import stopped. ${job.message}`
        ) : (
          interrupted && <UserText>{interrupted.sentence}</UserText>
        )}
      </Status>
      <FollowStatus />
      <StartedAnew />
    </>
  );
}
