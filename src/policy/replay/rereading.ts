// A later release reads some calls better than the one that decided them. What counts is today's reading.
import type { Decision } from '../../core/call/decision';
import { Undetermined } from '../../core/policy/errors';
import { ensure, once } from '../../core/policy/once';
import type { HistoryTerm } from '../../core/policy/policy';
import { meaningOf } from '../../core/policy/walk';
import { CallDecider, type HistoryAnswers, type Recall, type RecordedDecision, type Result } from './call-decider';
import { resultAt } from './history-queries';
import type { Recorded } from './rule-matcher';
import { planFor } from './rule-plan';

const meaningOfTerm = once((term: HistoryTerm) => meaningOf(term));

/** History is worked out only for the policy that is replayed. Without it, a rule goes as its record says. */
const NO_HISTORY: Recall = ({ text }) => {
  throw new Undetermined('no-record', text);
};

/** Decides the calls of an older evaluator again by their own policies, beside a replay of any policy. */
export class Rereader {
  private readonly deciders = new Map<string, { own?: CallDecider }>();

  constructor(private readonly replayed: CallDecider) {}

  private ownDecider(hash: string): CallDecider | undefined {
    return ensure(this.deciders, hash, () => {
      const matcher = this.replayed.matcher.forPolicy(hash);
      return { own: matcher && new CallDecider(matcher.policy, matcher) };
    }).own;
  }

  /** The replay's answers, for the history terms that both policies have. */
  private sharedHistory({ plan }: RecordedDecision, { answers, start }: HistoryAnswers): Recall {
    return (term, sought) => {
      const place = plan.terms.findIndex(
        ({ index }) => meaningOfTerm(this.replayed.policy.terms[index] ?? term) === meaningOfTerm(term),
      );
      return place < 0 ? NO_HISTORY(term) : resultAt(answers, start + place, sought);
    };
  }

  /** How its own policy decides the call today, if that differs from the record. `result` is the replay's. */
  today(subject: RecordedDecision, recalled: HistoryAnswers, result: Result): Recorded | undefined {
    const { hash, recorded, shape, isOlder } = subject;
    const own = isOlder ? this.ownDecider(hash) : undefined;
    if (!own) return undefined;
    let today = result;
    if (!this.replayed.matcher.isOwn(hash)) {
      const ownCase = { ...subject, plan: planFor(own.policy, shape) };
      today = own.decide(ownCase, NO_HISTORY);
      const agrees = today.effect === result.effect && this.replayed.matcher.isSame(result.rule, hash, recorded);
      if (today.assumed && !agrees) today = own.decide(ownCase, this.sharedHistory(subject, recalled));
    }
    const { effect, rule, doubt } = today;
    const isSame = effect === recorded.effect && (doubt !== undefined || rule?.line === recorded.rule?.line);
    return effect === undefined || isSame ? undefined : { effect, rule: rule && { line: rule.line, text: rule.text } };
  }

  /** Today's reading, with its whole explanation. */
  explain(subject: RecordedDecision, recalled: HistoryAnswers, recorded: Decision): Decision {
    const own = this.ownDecider(subject.hash);
    if (!own) return recorded;
    const ownCase = { ...subject, plan: planFor(own.policy, subject.shape) };
    return own.explain(ownCase, this.sharedHistory(subject, recalled), recorded);
  }
}
