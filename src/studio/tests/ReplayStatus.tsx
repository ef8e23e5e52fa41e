import { isUnchanged } from '../../replay/report';
import { replaySentence } from '../../replay/sentences';
import { Button } from '../kit/Button';
import { Status } from '../kit/Notice';
import { UserText } from '../kit/UserText';
import { draftText, usePolicy } from '../policy-store';
import { hrefTo } from '../route';
import { replay, type Replayed, replayJob, useReplayChoice } from './replay-store';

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

  const { report, subject } = job.result;
  const textNow = {
    saved: policy.inForce?.policy.text,
    draft: draftText(policy),
    file: choice.file?.ok && choice.file.text,
  }[subject];
  const changed = [textNow !== report.policy.text && 'the policy', choice.journalChanged && 'the journal'].filter(
    Boolean,
  );
  const draftLeftOut = subject === 'saved' && policy.draft !== undefined;
  const replayDraft = () => {
    useReplayChoice.setState({ subject: 'draft' });
    replay();
  };
  return (
    <Status
      name={NAME}
      tone={changed.length > 0 || report.calls === 0 ? 'neutral' : isUnchanged(report) ? 'good' : 'warn'}
      actions={draftLeftOut && <Button onClick={replayDraft}>Replay the draft</Button>}
    >
      <p className="replay-sentence">{replaySentence(report)} </p>
      <p>
        <WhatWasReplayed {...job.result} />
        {draftLeftOut && ', not the unsaved draft'}.{' '}
        {changed.length > 0 && <strong>Out of date: {changed.join(' and ')} changed since. Replay again. </strong>}
        {report.calls === 0 && (
          <>
            The journal is empty: make calls in <a href={hrefTo({ tab: 'agent' })}>Agent</a>, or import some in{' '}
            <a href={hrefTo({ tab: 'log' })}>Log</a>.
          </>
        )}
      </p>
    </Status>
  );
}

function WhatWasReplayed({ report: { policy }, subject, fileName }: Replayed) {
  const what = { saved: 'the saved policy', draft: 'the unsaved draft', file: `the file ${fileName ?? ''}` }[subject];
  return (
    <>
      Replayed <UserText>{what}</UserText> (<UserText>{policy.name}</UserText> <code>{policy.hash.slice(0, 8)}</code>)
    </>
  );
}
