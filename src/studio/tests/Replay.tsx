import { Download, FolderOpen, Play } from 'lucide-react';
import { parseFilter } from '../../journal/search/filter';
import { useMemo } from 'react';
import { useJournal } from '../journal-store';
import { Button, FileButton } from '../kit/Button';
import { Card } from '../kit/Card';
import { TextField } from '../kit/Field';
import { Notice } from '../kit/Notice';
import { Progress } from '../kit/Progress';
import { UserText } from '../kit/UserText';
import { useHintsFor } from '../log/filter/use-hints';
import { usePolicy } from '../policy-store';
import { useRoute } from '../route';
import {
  chooseFile,
  compareWith,
  csvJob,
  downloadResult,
  replay,
  replayJob,
  type Shown,
  shownOf,
  type Subject,
  useReplayChoice,
} from './replay-store';
import { ReplayStatus } from './ReplayStatus';
import { Report } from './Report';

export function Replay() {
  const opened = useJournal((journal) => journal.opened);
  const job = replayJob.useState();
  const { file, against } = useReplayChoice();
  const replayed = job.stage === 'done' && job.result.recorded.calls > 0 ? job.result : undefined;
  const shown = replayed && shownOf(replayed, against);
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
          <UserText>{file.problem}</UserText>
        </Notice>
      )}
      <CallFilter />
      <div className="row">
        <Button kind="primary" icon={Play} onClick={() => replay()}>
          Replay the journal
        </Button>
        {job.stage === 'running' && <Progress label="Replaying" {...job} onCancel={replayJob.cancel} />}
        {shown && <CsvDownload shown={shown} />}
      </div>
      <ReplayStatus />
      {job.stage === 'done' && <FilterSlips filter={job.result.filter} found={job.result.recorded.calls} />}
      {replayed?.saved && replayed.saved !== replayed.recorded && <Against />}
      {shown && <Report key={against} {...shown} />}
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

const problemIn = (filter: string) => parseFilter(filter, Date.now()).problems[0]?.message;

function CallFilter() {
  const filter = useReplayChoice((choice) => choice.filter);
  const inLog = useRoute((route) => route.filter).trim();
  const setFilter = (text: string) => useReplayChoice.setState({ filter: text });
  const problem = useMemo(() => problemIn(filter), [filter]);
  return (
    <div className="row replay-filter">
      <TextField
        label="Only these calls"
        className="mono"
        placeholder="agent:support since:7d"
        hint="A search as in Log. Rules still count every earlier call."
        problem={problem}
        value={filter}
        onValue={setFilter}
        onKeyDown={({ key }) => key === 'Enter' && replay()}
      />
      {inLog !== '' && inLog !== filter.trim() && (
        <Button onClick={() => setFilter(inLog)} title={inLog}>
          Use Log’s search
        </Button>
      )}
    </div>
  );
}

function FilterSlips({ filter, found }: { filter: string; found: number }) {
  return useHintsFor(filter, found).map(({ from, message, mended }) => (
    <Notice key={from} tone="warn" role="alert">
      <UserText>{message}</UserText>{' '}
      {mended !== undefined && (
        <button type="button" className="link" onClick={() => replay({ filter: mended })}>
          Use that
        </button>
      )}
    </Notice>
  ));
}

const BASELINES = [
  ['recorded', 'What was recorded'],
  ['saved', 'The policy in force'],
] as const;

function Against() {
  const chosen = useReplayChoice(({ against }) => against);
  return (
    <div className="row replay-subjects" role="radiogroup" aria-label="Compare with">
      <span className="muted">Compare with</span>
      {BASELINES.map(([against, name]) => (
        <label key={against} className="checkbox">
          <input type="radio" name="against" checked={against === chosen} onChange={() => compareWith(against)} />
          {name}
        </label>
      ))}
    </div>
  );
}

function CsvDownload({ shown }: { shown: Shown }) {
  const job = csvJob.useState();
  return (
    <>
      <Button icon={Download} onClick={() => downloadResult(shown)}>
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
