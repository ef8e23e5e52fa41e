// A later release reads some calls better than the one that decided them. What counts is today's reading.
import type { Decision } from '../../core/call/decision';
import { Undetermined } from '../../core/policy/errors';
import { once } from '../../core/policy/once';
import type { HistoryTerm } from '../../core/policy/policy';
import { meaningOf } from '../../core/policy/walk';
import type { CallDecider, Recall, RecordedDecision, Result } from './call-decider';
import type { Recorded } from './rule-matcher';
import { planFor } from './rule-plan';

const meaningOfTerm = once((term: HistoryTerm) => meaningOf(term));

/** History is worked out only for the policy that is replayed. Without it, a rule goes as its record says. */
const NO_HISTORY: Recall = ({ text }) => {
  throw new Undetermined('no-record', text);
};

/** The replay's answers, for the history terms that both policies have. */
function sharedHistory({ policy }: CallDecider, { plan }: RecordedDecision, recall: Recall): Recall {
  return (term, sought) => {
    const twin = plan.terms.find(({ index }) => meaningOfTerm(policy.terms[index] ?? term) === meaningOfTerm(term));
    return twin ? recall(twin, sought) : NO_HISTORY(term);
  };
}

/** How its own policy decides an older evaluator's call today, if that differs from the record. `result` is the replay's. */
export function decideToday(
  replayed: CallDecider,
  subject: RecordedDecision,
  recall: Recall,
  result: Result,
): Recorded | undefined {
  const { hash, recorded, shape, isOlder } = subject;
  const own = isOlder ? replayed.ownDecider(hash) : undefined;
  if (!own) return undefined;
  let today = result;
  if (!replayed.matcher.isOwn(hash)) {
    const ownCase = { ...subject, plan: planFor(own.policy, shape) };
    today = own.decide(ownCase, NO_HISTORY);
    const agrees = today.effect === result.effect && replayed.matcher.isSame(result.rule, hash, recorded);
    if (today.assumed && !agrees) today = own.decide(ownCase, sharedHistory(replayed, subject, recall));
  }
  const { effect, rule, doubt } = today;
  const isSame = effect === recorded.effect && (doubt !== undefined || rule?.line === recorded.rule?.line);
  return effect === undefined || isSame ? undefined : { effect, rule };
}

/** Today's reading, with its whole explanation. */
export function explainToday(
  replayed: CallDecider,
  subject: RecordedDecision,
  recall: Recall,
  recorded: Decision,
): Decision {
  const own = replayed.ownDecider(subject.hash);
  if (!own) return recorded;
  const ownCase = { ...subject, plan: planFor(own.policy, subject.shape) };
  return own.explain(ownCase, sharedHistory(replayed, subject, recall), recorded);
}
