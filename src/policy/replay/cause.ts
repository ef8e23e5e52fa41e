import { ruleOf } from '../../core/policy/sections';
import type { Bucket, Cause, Kind } from './report';
import type { RuleMatcher } from './rule-matcher';

/** After an approval only `block` stops a call. With the same arguments, it is news only where the call is asked about. */
function approvalKind({ before, after, changedArguments }: Bucket): Kind | undefined {
  if (!before.effect || !after.effect) return changedArguments ? 'approval-undetermined' : undefined;
  if ((before.effect === 'block') === (after.effect === 'block')) return undefined;
  if (after.effect === 'block') return changedArguments || after.asks ? 'approval' : undefined;
  return before.asks && after.asks ? 'approval-sent' : undefined;
}

/** How the decisions of a bucket differ, if they do. `hash` names the policy of its `before` side to `matcher`. */
export function causeOf(bucket: Bucket, matcher: RuleMatcher, hash: string): Cause | undefined {
  const { stage, recorded, before, after } = bucket;
  const cause = differenceOf(bucket, matcher, hash);
  // After an approval, only a block matters.
  const isReread = recorded && (stage === 'first' || (recorded.effect === 'block') !== (before.effect === 'block'));
  if (!isReread || (cause && cause.kind !== 'other-rule')) return cause;
  return { kind: 'reread', from: recorded.effect, to: before.effect, responsible: { policy: 'new', rule: after.rule } };
}

function differenceOf(bucket: Bucket, matcher: RuleMatcher, hash: string): Cause | undefined {
  const { stage, before, after, changedArguments } = bucket;
  if (stage === 'unread') return undefined;
  const kind = stage === 'approval' ? approvalKind(bucket) : firstKind(bucket);
  if (!kind) return undefined;
  const common = { kind, from: before.effect, to: after.effect, ...(stage === 'approval' && { changedArguments }) };
  if (!before.effect || !after.effect) {
    const doubt = after.effect ? before.doubt : after.doubt;
    const responsible = { policy: after.effect ? 'old' : 'new', rule: doubt?.rule } as const;
    return { ...common, responsible, undetermined: doubt && { reason: doubt.reason, needs: doubt.needs } };
  }
  const rule = ruleOf(matcher.policy, after);
  const earlier = { effect: before.effect, rule: before.rule };
  if (kind === 'other-rule' && matcher.isSame(rule, hash, earlier)) return undefined;
  return { ...common, responsible: matcher.responsible(rule, hash, earlier) };
}

function firstKind({ before, after }: Bucket): Kind | undefined {
  if (!before.effect || !after.effect) return 'undetermined';
  if (before.effect !== after.effect) return 'changed';
  return before.doubt || after.doubt ? undefined : 'other-rule';
}
