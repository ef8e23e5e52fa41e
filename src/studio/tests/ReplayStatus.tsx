import { isUnchanged } from '../../policy/replay/report';
import { replaySentence } from '../../policy/replay/sentences';
import { Button } from '../kit/Button';
import { Status } from '../kit/Notice';
import { UserText } from '../kit/UserText';
import { usePolicy } from '../policy-store';
import { hrefTo } from '../route';
import { replay, replayJob, textOf, useReplayChoice } from './replay-store';

const NAME = 'Replay result';

export function ReplayStatus() {
  const job = replayJob.useState();
  const policy = usePolicy();
  const choice = useReplayChoice();

  if (job.stage === 'failed') {
    return (
      <Status name={NAME} tone="bad">
        <UserText>{`Nothing was replayed. ${job.message}`}</UserText>
      </Status>
    );
  }
  if (job.stage !== 'done')
    return <Status name={NAME}>{job.stage === 'cancelled' && 'The replay was cancelled.'}</Status>;

  const { recorded: report, saved, subject, what, filter } = job.result;
  const savedSince = saved?.baseline && saved.baseline.hash !== policy.inForce?.hash;
  const changed = [
    (textOf(subject, policy, choice).text !== report.policy.text || savedSince) && 'the policy',
    choice.journalChanged && 'the journal',
    choice.filter.trim() !== filter && 'the filter',
  ].filter(Boolean);
  const isSame = isUnchanged(report) && isUnchanged(saved ?? report);
  const draftLeftOut = subject === 'saved' && policy.draft !== undefined;
  return (
    <Status
      name={NAME}
      tone={changed.length > 0 || report.calls === 0 ? 'neutral' : isSame ? 'good' : 'warn'}
      actions={draftLeftOut && <Button onClick={() => replay({ subject: 'draft' })}>Replay the draft</Button>}
    >
      <p className="replay-sentence">{replaySentence(report)} </p>
      <p>
        Replayed <UserText>{what}</UserText> (<UserText>{report.policy.name}</UserText>{' '}
        <code>{report.policy.hash.slice(0, 8)}</code>){draftLeftOut && ', not the unsaved draft,'} and compared it with
        what was recorded
        {saved === report && ', all of which the saved policy decided'}.{' '}
        {filter !== '' && (
          <>
            Only the calls that match{' '}
            <code>
              <UserText>{filter}</UserText>
            </code>{' '}
            are counted.{' '}
          </>
        )}
        {changed.length > 0 && <strong>Out of date: {changed.join(' and ')} changed since. Replay again. </strong>}
        {report.calls === 0 && filter === '' && (
          <>
            The journal is empty: make calls in <a href={hrefTo({ tab: 'agent' })}>Agent</a>, or import some in{' '}
            <a href={hrefTo({ tab: 'log' })}>Log</a>.
          </>
        )}
      </p>
      {saved && saved !== report && (
        <p className="replay-sentence">Compared with the saved policy, {replaySentence(saved)}</p>
      )}
    </Status>
  );
}
