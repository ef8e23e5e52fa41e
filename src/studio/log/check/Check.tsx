import { Copy, ShieldCheck, X } from 'lucide-react';
import { counted } from '../../../core/call/wording';
import type { CheckResult as Result } from '../../../journal/findings/result';
import { coverage, headline, signatureSentence } from '../../../journal/findings/sentences';
import type { OwnCheck, Summaries } from '../../../jobs/check-own';
import { useJournal } from '../../journal-store';
import type { Tone } from '../../kit/Badge';
import { Brief } from '../../kit/Brief';
import { Button, IconButton } from '../../kit/Button';
import { Status } from '../../kit/Notice';
import { Progress } from '../../kit/Progress';
import { Time } from '../../kit/Time';
import { reportProblem } from '../../shell/problems';
import {
  chainJob,
  checkShownJournal,
  damage,
  forgetResult,
  forgetCheckpointsNotHeld,
  useCheckpoints,
  useOwnCheck,
} from './check-store';
import './check.css';
import { copyCheckpoint, forgetCopy, useCopy } from './copy-store';
import { Findings } from './Findings';
import { ReceiptStatus } from './Receipt';
import { useLastResult } from './use-finding';

const DAYS_NAMED = 3;

export function CheckButton() {
  return (
    <Button icon={ShieldCheck} onClick={() => void checkShownJournal()}>
      Check the chain
    </Button>
  );
}

export function CheckpointControls() {
  const { pasted, problem } = useCheckpoints();
  const broken = useLastResult()?.verdict === 'broken';
  return (
    <>
      <input
        className="input checkpoint-input"
        aria-label="Checkpoint"
        aria-invalid={problem ? true : undefined}
        placeholder="Paste a checkpoint, then Enter"
        title="Paste a checkpoint that you kept, and the check will confirm that the journal still holds it."
        autoComplete="off"
        spellCheck={false}
        value={pasted}
        onChange={({ currentTarget }) => useCheckpoints.setState({ pasted: currentTarget.value, problem: undefined })}
        onKeyDown={({ key }) => key === 'Enter' && void checkShownJournal()}
      />
      <Button icon={Copy} onClick={() => void copyCheckpoint(broken).catch(reportProblem)}>
        Copy a checkpoint
      </Button>
    </>
  );
}

export function CheckResult() {
  return (
    <>
      <ChainStatus />
      <ReceiptStatus />
      <CopyStatus />
    </>
  );
}

function ChainStatus() {
  const job = chainJob.useState();
  const { outdated, relied, notKept, summaries } = useOwnCheck();
  const summariesMatch = summaries?.finished && summaries.compared > 0 && aboutSummaries(summaries) === '';
  const stored = damage.useValue();
  const known = useJournal(({ opened }) => opened === undefined) ? stored : undefined;
  const name = 'Chain check';
  const dismiss = <IconButton label="Dismiss this result" icon={X} onClick={forgetResult} />;

  if (job.stage === 'running') {
    return (
      <Status name={name}>
        <Progress label="Checking" done={job.done} total={job.total} onCancel={chainJob.cancel} />
      </Status>
    );
  }
  if (job.stage === 'failed') {
    return (
      <Status name={name} tone="bad" actions={dismiss}>
        Not checked. {job.message}
      </Status>
    );
  }
  const result = job.stage === 'done' ? job.result : known?.result;
  if (!result) {
    return (
      <Status name={name} actions={dismiss}>
        {job.stage === 'cancelled' && 'Cancelled. The check reached no result.'}
      </Status>
    );
  }
  return (
    <Status
      name={name}
      tone={outdated && result.passed ? 'info' : toneOf(result)}
      actions={known ? undefined : dismiss}
    >
      <Brief
        smallPrint={`${coverage(result).join(' ')}${summariesMatch ? " The filter's summaries match the lines." : ''}`}
      >
        <strong>{headline(result)}</strong> {outdated}{' '}
        {known && job.stage !== 'done' && (
          <span className="muted">
            Found by the check of <Time value={known.time} />.{' '}
          </span>
        )}
      </Brief>
      {result.signature && <p>{signatureSentence(result)} </p>}
      <Findings result={result} />
      {[result.checkpoint, ...(result.remembered ?? [])].some((given) => given?.state === 'not-held') && (
        <p className="small">
          Later checks use that checkpoint too. If it was another journal’s:{' '}
          <button
            type="button"
            className="link"
            onClick={() => void forgetCheckpointsNotHeld(result).catch(reportProblem)}
          >
            Forget it
          </button>
        </p>
      )}
      {relied && <Relied {...relied} />}
      {notKept && (
        <p className="small">
          <strong>{notKept}</strong>
        </p>
      )}
      {summaries?.finished === false && (
        <p className="small muted">
          The filter's summaries and indexes are still being held against the lines. The verdict does not rest on them.{' '}
          <span className="numeric" aria-hidden>
            {Math.floor((100 * summaries.compared) / Math.max(1, summaries.segments))}%
          </span>
        </p>
      )}
      {summaries && aboutSummaries(summaries) && (
        <p className="small">
          <strong>{aboutSummaries(summaries)}</strong>
        </p>
      )}
    </Status>
  );
}

function toneOf(result: Result): Tone {
  if (result.verdict === 'broken') return 'bad';
  if (result.passed) return 'good';
  return result.verdict === 'newer' || result.checkpoint?.state === 'too-old' || result.unconfirmed ? 'warn' : 'info';
}

function Relied({ records, since }: NonNullable<OwnCheck['relied']>) {
  return (
    <p className="small">
      Every byte was read. But {counted(records, 'record was', 'records were')} only compared with digests that this
      browser has kept since the check of <Time value={since} />, so it was that check which tested their hashes and
      proofs. Whoever can edit the lines can edit the digests too.{' '}
      <button type="button" className="link" onClick={() => void checkShownJournal({ full: true })}>
        Check every record
      </button>
    </p>
  );
}

/** The filter reads a summary and an index of each stored segment, so an edited one could hide a record from it. */
function aboutSummaries({ rebuilt, removed, failure }: Summaries): string {
  const days = [...new Set(rebuilt)].sort();
  const when = days.length > DAYS_NAMED ? `${days[0] ?? ''} to ${days.at(-1) ?? ''}` : days.join(', ');
  return [
    rebuilt.length > 0 &&
      `Rebuilt ${counted(rebuilt.length, 'summary or index', 'summaries or indexes')} that did not match the lines of ${when}.`,
    removed > 0 && `Removed ${counted(removed, 'summary', 'summaries')} of lines that are no longer stored.`,
    rebuilt.length + removed > 0 && 'Until now, filters, searches and counts may have been wrong.',
    failure !== undefined && `The filter's summaries could not all be brought up to date. ${failure}`,
  ]
    .filter(Boolean)
    .join(' ');
}

function CopyStatus() {
  const { message, text, sound } = useCopy();
  return (
    <Status
      name="Copy result"
      tone={sound ? 'good' : 'warn'}
      actions={<IconButton label="Dismiss this note" icon={X} onClick={forgetCopy} />}
    >
      {message && (
        <>
          {message} {text && <code className="checkpoint-text">{text}</code>}
        </>
      )}
    </Status>
  );
}
