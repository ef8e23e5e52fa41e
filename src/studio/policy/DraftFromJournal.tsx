import { WandSparkles } from 'lucide-react';
import { counted } from '../../core/call/wording';
import { draftFromJournal } from '../../jobs/draft';
import { useJournal } from '../journal-store';
import { Button } from '../kit/Button';
import { createJob } from '../kit/job';
import { Status } from '../kit/Notice';
import { Progress } from '../kit/Progress';
import { usePolicy } from '../policy-store';
import { routeFilter, useRoute } from '../route';
import { replaceDraft } from './actions';

const drafting = createJob();

function draft(search?: string): void {
  void drafting.run(async (control) => {
    const parsed = search === undefined ? undefined : routeFilter();
    if (parsed?.problems[0]) throw new Error(`Log’s search has a mistake. ${parsed.problems[0].message}`);
    const request = { filter: parsed?.filter, masking: usePolicy.getState().inForce?.policy.masking };
    const { text, calls } = await draftFromJournal(await useJournal.getState().source.snapshot(), request, control);
    if (text === undefined)
      throw new Error('There is no call that succeeded to learn from. Make some in Agent, or import some in Log.');
    replaceDraft(
      `a policy drafted from ${counted(calls, 'call')}. What was seen is not always safe, so read it first`,
      text,
    );
  });
}

export function DraftButtons() {
  const job = drafting.useState();
  const search = useRoute(({ filter }) => filter).trim();
  if (job.stage === 'running') return <Progress label="Drafting" {...job} onCancel={drafting.cancel} />;
  return (
    <>
      <Button icon={WandSparkles} onClick={() => draft()}>
        Draft from the journal
      </Button>
      {search !== '' && (
        <Button title={search} onClick={() => draft(search)}>
          Draft from Log’s search
        </Button>
      )}
    </>
  );
}

export function DraftStatus() {
  const job = drafting.useState();
  return (
    <Status name="Drafting result" tone="warn" actions={<Button onClick={drafting.reset}>Dismiss</Button>}>
      {job.stage === 'failed' && `Nothing was drafted. ${job.message}`}
    </Status>
  );
}
