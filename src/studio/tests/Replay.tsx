import { Download, FolderOpen, Play } from 'lucide-react';
import { useJournal } from '../journal-store';
import { Button, FileButton } from '../kit/Button';
import { Card } from '../kit/Card';
import { Notice } from '../kit/Notice';
import { Progress } from '../kit/Progress';
import { UserText } from '../kit/UserText';
import { usePolicy } from '../policy-store';
import {
  chooseFile,
  csvJob,
  downloadResult,
  replay,
  type Replayed,
  replayJob,
  type Subject,
  useReplayChoice,
} from './replay-store';
import { ReplayStatus } from './ReplayStatus';
import { Report } from './Report';

export function Replay() {
  const opened = useJournal((journal) => journal.opened);
  const job = replayJob.useState();
  const { file } = useReplayChoice();
  const replayed = job.stage === 'done' && job.result.report.calls > 0 ? job.result : undefined;
  const journal =
    opened === undefined ? (
      "this studio's journal"
    ) : (
      <>
        the opened journal <UserText>{opened}</UserText>
      </>
    );
  return (
    <Card
      title="Replay"
      about={
        <>Decides every call of {journal} again, to show what a policy would have done. Nothing is sent or written.</>
      }
    >
      <Subjects />
      {file?.ok === false && (
        <Notice tone="bad" role="alert">
          <UserText>{file.name}</UserText> was not opened. {file.problem}
        </Notice>
      )}
      <div className="row">
        <Button kind="primary" icon={Play} onClick={replay}>
          Replay the journal
        </Button>
        {job.stage === 'running' && <Progress label="Replaying" {...job} onCancel={replayJob.cancel} />}
        {replayed && <CsvDownload replayed={replayed} />}
      </div>
      <ReplayStatus />
      {replayed && <Report {...replayed} />}
    </Card>
  );
}

function Subjects() {
  const hasDraft = usePolicy(({ draft }) => draft !== undefined);
  const { subject: chosen, file } = useReplayChoice();
  const option = (subject: Subject, name: string, disabled = false) => (
    <label className="checkbox">
      <input
        type="radio"
        name="replayed"
        checked={subject === chosen}
        disabled={disabled}
        onChange={() => useReplayChoice.setState({ subject })}
      />
      <UserText className={disabled ? 'muted' : undefined}>{name}</UserText>
    </label>
  );
  return (
    <div className="row replay-subjects">
      <div className="row" role="radiogroup" aria-label="Policy to replay">
        {option('saved', 'The saved policy')}
        {option('draft', 'The unsaved draft', !hasDraft)}
        {file?.ok && option('file', file.name)}
      </div>
      <FileButton kind="quiet" icon={FolderOpen} onFiles={([chosenFile]) => chosenFile && void chooseFile(chosenFile)}>
        Use a policy file
      </FileButton>
    </div>
  );
}

function CsvDownload({ replayed }: { replayed: Replayed }) {
  const job = csvJob.useState();
  return (
    <>
      <Button icon={Download} onClick={() => downloadResult(replayed)}>
        Download the result (CSV)
      </Button>
      {job.stage === 'running' && <Progress label="Writing the CSV" {...job} onCancel={csvJob.cancel} />}
      {job.stage === 'failed' && (
        <span role="alert" className="field-problem">
          The CSV was not made. {job.message}
        </span>
      )}
    </>
  );
}
