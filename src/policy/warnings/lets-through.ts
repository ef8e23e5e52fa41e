// Advice that would let more calls through says so. Each kind of warning is declared by what its fix does to a test.
import type { Policy, Rule, Span } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { leavesOf } from './conditions';

const LETS_MORE = 'The fix lets more calls through.';
const MAY_LET_MORE = 'The fix may let more calls through.';

const holds = (outer: Span, inner: Span) => outer.from <= inner.from && inner.to <= outer.to;

/** Words on what a fix at this place does to calls. Undefined if it can only stop more. */
export type FixEffect = (policy: Policy, place: Span) => string | undefined;

/** For fixes that can move a rule either way, such as another name or another window. */
export const changing: FixEffect = () => MAY_LET_MORE;

/** For fixes that make a test, or a rule's list of operations, hold for more calls than before. */
export function widening(policy: Policy, place: Span): string | undefined {
  const rule = policy.rules.find((each) => holds(each, place));
  const grows = rule && appliesMore(rule, place);
  if (!rule || grows === undefined) return MAY_LET_MORE;
  if (rule.effect === 'block') return grows ? undefined : LETS_MORE;
  if (rule.effect === 'allow') return grows ? LETS_MORE : undefined;
  // A call that an `ask` gains may be one that was blocked further down.
  const below = [policy, ...policy.sections].map((each) => each.default);
  const blocksLater =
    below.includes('block') || policy.rules.some(({ effect, from }) => effect === 'block' && from > rule.from);
  return grows && !blocksLater ? undefined : MAY_LET_MORE;
}

/** Whether the rule applies to more calls when the test at `place` holds for more. Undefined if that cannot be told. */
function appliesMore({ operations, condition }: Rule, place: Span): boolean | undefined {
  if (operations.some((each) => holds(each, place))) return true;
  const leaf = leavesOf(condition).find(({ test }) => holds(test, place));
  if (!leaf) return undefined;
  const { test, negated } = leaf;
  const calls = nodesOf(test, 'history').filter(({ gives }) => gives !== 'words');
  const inner = [...calls, ...nodesOf(test, 'list-count', 'list-sum')];
  if (inner.some((each) => holds(each, place))) return undefined;
  return negated === (test.kind === 'comparison' && test.operator === '!=');
}
