import { useMemo, useState } from 'react';
import { withNewRecipe } from '../../policy/recipes/upgrade';
import { replaySentence } from '../../policy/replay/sentences';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { usePolicy, withPlainBreaks } from '../policy-store';
import { TabButton } from '../TabButton';
import { replay, replayJob, shownOf } from '../tests/replay-store';
import { replaceDraft } from './actions';
import { Diff } from './Comparison';

/** Offers today's coding recipe in place of the previous one: as a draft, with its changes and its replay. */
export default function RecipeOffer({ inForce }: { inForce: string }) {
  const before = withPlainBreaks(inForce);
  const upgraded = useMemo(() => withNewRecipe(before), [before]);
  const isDraft = usePolicy(({ draft }) => draft === upgraded);
  const [showsChanges, setShowsChanges] = useState(true);
  const job = replayJob.useState();
  if (upgraded === undefined) return null;

  const review = () => {
    replaceDraft('the new coding recipe', upgraded);
    replay({ subject: 'draft', against: 'saved', filter: '' });
  };
  const replayed = job.result?.recorded.policy.text === upgraded ? job.result : undefined;
  if (!isDraft) {
    return (
      <Notice tone="info" actions={<Button onClick={review}>Review the new recipe</Button>}>
        <strong>There is a new coding recipe.</strong> It catches more, asks less often, remembers your approvals, and
        keeps your prompts in the journal. The lines that you added or changed stay.
      </Notice>
    );
  }
  const actions = (
    <>
      {replayed ? (
        <TabButton tab="tests">See the calls</TabButton>
      ) : (
        job.stage !== 'running' && <Button onClick={review}>Replay it</Button>
      )}
      <Button kind="quiet" onClick={() => setShowsChanges(!showsChanges)}>
        {showsChanges ? 'Hide the changes' : 'Show the changes'}
      </Button>
    </>
  );
  return (
    <section className="pane policy-comparison policy-recipe" aria-label="The new coding recipe">
      <Notice tone="info" actions={actions}>
        <strong>The draft has the new recipe.</strong> Save the policy to put it in force.{' '}
        {job.stage === 'running' && 'Replaying the journal…'}
        {job.message}
        {replayed && replaySentence(shownOf(replayed, 'saved').report)}
      </Notice>
      {showsChanges && <Diff before={before} after={upgraded} />}
    </section>
  );
}
