import { Copy, KeyRound } from 'lucide-react';
import { counted } from '../../../core/call/wording';
import type { CheckResult } from '../../../journal/findings/result';
import { coverage, headline, signatureSentence } from '../../../journal/findings/sentences';
import type { OwnCheck, Summaries } from '../../../jobs/check-own';
import { useJournal } from '../../journal-store';
import type { Tone } from '../../kit/Badge';
import { Brief } from '../../kit/Brief';
import { Button, LinkButton } from '../../kit/Button';
import { Status } from '../../kit/Notice';
import { Progress } from '../../kit/Progress';
import { Time } from '../../kit/Time';
import { reportProblem } from '../../shell/problems';
import {
  chainJob,
  checkShownJournal,
  damage,
  forgetCheckpointsNotHeld,
  forgetResult,
  useGiven,
  useLastResult,
  useSinceCheck,
} from './check-store';
import './check.css';
import { copyCheckpoint, copyOwnKey, forgetCopy, useCopy } from './copy-store';
import { Findings } from './Findings';
import { receiptJob } from './Receipt';

const DAYS_NAMED = 3;

export function TrustControls() {
  const { checkpoint, key, problem } = useGiven();
  const broken = useLastResult()?.verdict === 'broken';
  // The key is then for the receipt, which is checked again as it is typed.
  const showsReceipt = receiptJob.useState().stage !== 'idle';
  const field = { className: 'input truncate', autoComplete: 'off', spellCheck: false };
  return (
    <>
      <input
        {...field}
        aria-label="Checkpoint"
        aria-invalid={problem ? true : undefined}
        placeholder="Paste a checkpoint, then Enter"
        title="Paste a checkpoint that you kept, and the check will confirm that the journal still holds it."
        value={checkpoint}
        onChange={({ target }) => useGiven.setState({ checkpoint: target.value, problem: undefined })}
        onKeyDown={({ key }) => key === 'Enter' && void checkShownJournal()}
      />
      <Button icon={Copy} onClick={() => void copyCheckpoint(broken).catch(reportProblem)}>
        Copy a checkpoint
      </Button>
      <input
        {...field}
        aria-label="Verifier key"
        placeholder="Paste a verifier key, then Enter"
        title="Paste the key that you got from the journal's keeper. A receipt or a journal must then be signed by it."
        value={key}
        onChange={({ target }) => useGiven.setState({ key: target.value })}
        onKeyDown={({ key }) => key === 'Enter' && !showsReceipt && void checkShownJournal()}
      />
      <Button
        icon={KeyRound}
        title="The verifier key of this studio, for those who check what it signs"
        onClick={() => void copyOwnKey().catch(reportProblem)}
      >
        Copy my key
      </Button>
    </>
  );
}

export function ChainStatus() {
  const job = chainJob.useState();
  const { outdated } = useSinceCheck();
  const stored = damage.useValue();
  const known = useJournal(({ opened }) => opened === undefined) ? stored : undefined;
  const ended = job.stage !== 'running' && job.stage !== 'failed';
  const result = ended ? (job.result ?? known)?.result : undefined;
  const tone = result && (outdated && result.passed ? 'info' : toneOf(result));
  const stays = job.stage === 'running' || (result && known);
  return (
    <Status
      name="Chain check"
      tone={job.stage === 'failed' ? 'bad' : tone}
      onDismiss={stays ? undefined : forgetResult}
      dismissLabel="Dismiss this result"
    >
      {result ? (
        <Verdict {...job.result} result={result} foundAt={job.result ? undefined : known?.time} />
      ) : job.stage === 'running' ? (
        <Progress label="Checking" {...job} onCancel={chainJob.cancel} />
      ) : job.stage === 'failed' ? (
        `Not checked. ${job.message}`
      ) : (
        job.stage === 'cancelled' && 'Cancelled. The check reached no result.'
      )}
    </Status>
  );
}

/** `foundAt` is the time of an earlier check, whose findings were kept. */
function Verdict({ result, relied, notKept, foundAt }: OwnCheck & { foundAt?: string }) {
  const { outdated, summaries } = useSinceCheck();
  const summariesMatch = summaries?.finished && summaries.compared > 0 && aboutSummaries(summaries) === '';
  const forget = () => void forgetCheckpointsNotHeld(result).catch(reportProblem);
  return (
    <>
      <Brief
        smallPrint={`${coverage(result).join(' ')}${summariesMatch ? " The filter's summaries match the lines." : ''}`}
      >
        <strong>{headline(result)}</strong> {outdated}{' '}
        {foundAt !== undefined && (
          <span className="muted">
            Found by the check of <Time value={foundAt} />.{' '}
          </span>
        )}
      </Brief>
      {result.signature && <p>{signatureSentence(result)} </p>}
      <Findings result={result} />
      {[result.checkpoint, ...(result.remembered ?? [])].some((given) => given?.state === 'not-held') && (
        <p className="small">
          Later checks use that checkpoint too. If it was another journal’s:{' '}
          <LinkButton onClick={forget}>Forget it</LinkButton>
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
    </>
  );
}

function toneOf(result: CheckResult): Tone {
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
      <LinkButton onClick={() => void checkShownJournal({ full: true })}>Check every record</LinkButton>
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

export function CopyStatus() {
  const { message, text, sound } = useCopy();
  return (
    <Status name="Copy result" tone={sound ? 'good' : 'warn'} onDismiss={forgetCopy} dismissLabel="Dismiss this note">
      {message && (
        <>
          {message} {text && <code className="checkpoint-text">{text}</code>}
        </>
      )}
    </Status>
  );
}
