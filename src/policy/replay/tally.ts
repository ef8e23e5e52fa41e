import { ensure, once } from '../../core/policy/once';
import { covers } from '../../core/policy/operations';
import type { Policy, Rule } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { causeOf } from './cause';
import { type Bucket, ENTRY_SIZE, type Listing, type RuleName } from './report';
import type { Recorded } from './rule-matcher';
import type { RecordedDecision, CallDecider, Result } from './call-decider';

/** A bucket, with what is needed to tell whether its decisions would go the same way under another policy. */
export interface SourcedBucket {
  bucket: Bucket;
  /** Of the policy that made the records. Absent for calls whose arguments could not be read. */
  hash?: string;
  /** Whether a rule could not be told from the stored call. */
  assumed: boolean;
  /** Whether an earlier release made the decisions. */
  isOlder?: boolean;
}

/** What came of one chunk. */
export interface ChunkResult {
  unreadable: number;
  listing: Listing;
}

/** What is known of the decision after an approval, beyond its result. */
export interface Approval {
  changedArguments: boolean;
  /** Whether the replayed policy asks about the call. */
  asks: boolean;
  /** Whether the record's own policy does, as the call is read today. */
  asked: boolean;
}

type Subject = Pick<RecordedDecision, 'hash' | 'recorded' | 'today' | 'shape' | 'plan' | 'isOlder'>;

const BLOCKED = { effect: 'block' } as const;
const UNREAD: Bucket = { stage: 'unread', changedArguments: false, timeless: false, before: BLOCKED, after: BLOCKED };

const nameOf = ({ line, text }: RuleName): RuleName => ({ line, text });

const firstWithDuration = once(
  (rules: Rule[]) =>
    rules.find(({ condition }) => nodesOf(condition, 'history').some(({ windowMs }) => windowMs !== undefined))?.line ??
    NaN,
);

const timedOperations = once(({ terms }: Policy) =>
  terms.flatMap(({ windowMs, operations }) => (windowMs === undefined ? [] : operations)),
);

/** Whether a call has no time, and was either held against a duration or could be counted in one. */
function isTimeless(policy: Policy, { shape, plan }: Subject, { rule }: Result): boolean {
  if (shape.hasTime || policy.terms.length === 0) return false;
  return firstWithDuration(plan.rules) <= (rule?.line ?? Infinity) || covers(timedOperations(policy), shape.operation);
}

export function bucketOf(
  { policy, matcher }: CallDecider,
  subject: Subject,
  result: Result,
  approval?: Approval,
): SourcedBucket {
  const { hash, recorded, today, isOlder } = subject;
  const { effect, rule, doubt, assumed } = result;
  const summaryOf = (made: Recorded) => ({ effect: made.effect, rule: made.rule && nameOf(made.rule) });
  const bucket: Bucket = {
    stage: approval ? 'approval' : 'first',
    changedArguments: approval?.changedArguments ?? false,
    timeless: !approval && isTimeless(policy, subject, result),
    before: { ...summaryOf(today ?? recorded), asks: approval?.asked },
    ...(today && { recorded: summaryOf(recorded) }),
    after: {
      effect,
      rule: rule && nameOf(rule),
      doubt: doubt && { rule: nameOf(doubt.rule), reason: doubt.reason, needs: doubt.needs },
      asks: approval?.asks,
    },
  };
  return { bucket: { ...bucket, cause: causeOf(bucket, matcher, hash) }, hash, assumed, isOlder };
}

/** Sorts the decisions of one chunk into buckets, by how they went in the record and how they go now. */
export class Tally {
  unreadable = 0;
  private readonly buckets: SourcedBucket[] = [{ bucket: UNREAD, assumed: false }];
  /** By the hash of the record's policy, and then by all else that tells buckets apart. */
  private readonly numbers = new Map<string, Map<string, number>>();
  private readonly entries: number[] = [];

  constructor(private readonly decider: CallDecider) {}

  /**
   * Lists a decision, as one whose arguments could not be read until `sort` says otherwise, and gives its place.
   * `line` is where its line begins in the chunk, and `start` where its history starts in the chunk's answers.
   */
  list(line: number, start: number): number {
    return this.entries.push(line, 0, start, 0) / ENTRY_SIZE - 1;
  }

  sort(place: number, subject: Subject, result: Result, approval?: Approval): void {
    const { hash, recorded, today, isOlder } = subject;
    const { effect, rule, doubt, assumed } = result;
    const timeless = !approval && isTimeless(this.decider.policy, subject, result);
    let key = `${recorded.effect}${recorded.rule?.line ?? ''}${effect ?? '?'}${rule?.line ?? ''}`;
    if (assumed || approval || timeless)
      key += JSON.stringify([doubt?.rule.line, doubt?.reason, doubt?.needs, approval, timeless, assumed]);

    if (isOlder) key += ` older ${today?.effect ?? ''}${today?.rule?.line ?? ''}`;

    const numbers = ensure(this.numbers, hash, () => new Map<string, number>());
    const add = () => this.buckets.push(bucketOf(this.decider, subject, result, approval)) - 1;
    const number = ensure(numbers, key, add);
    // Only edited records give one line of one policy two texts.
    const known = this.buckets[number]?.bucket;
    const sameText = (known?.recorded ?? known?.before)?.rule?.text === recorded.rule?.text;
    this.entries[ENTRY_SIZE * place + 1] = sameText
      ? number
      : ensure(numbers, `${key}\n${recorded.rule?.text ?? ''}`, add);
  }

  /** The entries' buckets are places in `buckets`. */
  result() {
    return { unreadable: this.unreadable, buckets: this.buckets, entries: Uint32Array.from(this.entries) };
  }
}
