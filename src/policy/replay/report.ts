import type { Action } from '../../core/call/action';
import type { Decision, Effect } from '../../core/call/decision';
import type { Unseen } from '../../core/policy/errors';
import type { Answers } from './history-queries';

/**
 * How a call differs.
 * - `changed`: its effect would differ.
 * - `approval`: what a person approved would now be blocked.
 * - `approval-sent`: what a person approved was blocked, and would now be sent.
 * - `undetermined`: its effect depends on something that the journal does not hold.
 * - `approval-undetermined`: whether the approver's changed arguments would be blocked cannot be told.
 * - `other-rule`: the same effect, by another rule.
 * - `reread`: an earlier release decided it, and its own policy decides it differently now. That is no change.
 */
export const KINDS = [
  'changed',
  'approval',
  'approval-sent',
  'undetermined',
  'approval-undetermined',
  'other-rule',
  'reread',
] as const;
export type Kind = (typeof KINDS)[number];

export interface RuleName {
  line: number;
  text: string;
}

/** What is absent from the journal, and the term that needs it. */
export interface MissingValue {
  reason: Unseen;
  needs: string;
}

/** How a decision went, in the record or under a policy that was replayed. */
export interface DecisionSummary {
  /** Absent if it cannot be told. */
  effect?: Effect;
  /** Absent for the default. */
  rule?: RuleName;
  /** The first rule that cannot be told. */
  doubt?: MissingValue & { rule: RuleName };
  /** For the decision after an approval: whether this policy asks about the call at all. */
  asks?: boolean;
}

/** The rule that is new, or else the rule of the earlier policy that no longer applies. */
export interface ResponsibleRule {
  policy: 'new' | 'old';
  /** Absent for the default. */
  rule?: RuleName;
}

/** What calls that differ in the same way have in common. */
export interface Cause {
  kind: Kind;
  /** Either is absent if it cannot be told. */
  from?: Effect;
  to?: Effect;
  responsible: ResponsibleRule;
  undetermined?: MissingValue;
  /** For an approval: whether the approver changed the arguments. */
  changedArguments?: boolean;
}

export interface Group extends Cause {
  count: number;
}

/** Decisions that went alike. Every decision is in one bucket, and every count in a report is a sum of buckets. */
export interface Bucket {
  /** `unread`: the call's arguments could not be read, so every policy blocks it. */
  stage: 'first' | 'approval' | 'unread';
  changedArguments: boolean;
  /** The call has no time, and a duration had to place it. */
  timeless: boolean;
  before: DecisionSummary;
  /** What the record says, if today's reading of the call differs. `before` is then that reading. */
  recorded?: DecisionSummary;
  after: DecisionSummary;
  /** Absent if there is no difference. */
  cause?: Cause;
}

/** The decisions of one chunk of the journal, in a few bytes each. `CallDetails` makes them readable. */
export interface Listing {
  /**
   * `ENTRY_SIZE` numbers for each, in the chunk's order: where its line begins, its bucket, and where its history
   * starts in `answers` and in `baselineAnswers`.
   */
  entries: Uint32Array;
  answers: Answers;
  baselineAnswers?: Answers;
}

export const ENTRY_SIZE = 4;

export interface PolicyName {
  name: string;
  text: string;
  hash: string;
}

/** Names one count of a report, and with it the calls that were counted. A rule goes by its line. */
export type CountName =
  | 'unread'
  | 'timeless'
  | `group ${number}`
  | `${Effect} to ${Effect}`
  | `${'decided' | 'doubt' | 'approvals'} ${number}`;

/** Stands for the default among rules' lines. */
export const DEFAULT_LINE = 0;

export interface RuleCount extends RuleName {
  /** How many calls it decided, of how many that cannot be told, and how many approvals it let through or blocked. */
  decided: number;
  undetermined: number;
  approvals: number;
}

/** Plain data, with exact counts. */
export interface ReplayReport {
  policy: PolicyName;
  /** The policy that it is compared with. Absent if it is compared with what was recorded. */
  baseline?: PolicyName;
  /** The hashes of the policies that made the records. */
  madeBy: string[];
  calls: number;
  /** How many calls differ in each way. */
  counts: Record<Kind, number>;
  /** `table[from][to]`, for every call that can be told. */
  table: Record<Effect, Record<Effect, number>>;
  /** Changes first, the newly allowed before the others, and larger groups first. */
  groups: Group[];
  rules: RuleCount[];
  byDefault: Omit<RuleCount, 'text'>;
  /** Calls whose arguments could not be read. Every policy blocks them. */
  byGuard: number;
  /** Calls with no time that a duration had to place. */
  timeless: number;
  /** Lines that are not records. Check the chain says where they are. */
  unreadable: number;
  /** `size` is how many decisions it has, and `group` a place in `groups`. */
  buckets: (Bucket & { size: number; group?: number; countedIn: CountName[] })[];
  /** One for each chunk of the journal. */
  listings: Listing[];
}

/** One decision, with both explanations. */
export interface ReplayedCall {
  /** Its place in `ReplayReport.groups`. Absent if it does not differ. */
  group?: number;
  seq: number;
  /** The call's, else the record's. */
  time: string;
  /** With the approver's arguments, if it is the decision after an approval. */
  action: Action;
  changedArguments: boolean;
  /** Where a decision cannot be told, what is absent. */
  before: Decision | MissingValue;
  after: Decision | MissingValue;
}

export const isDecision = (side: Decision | MissingValue): side is Decision => 'effect' in side;

export const isUnused = ({ decided, undetermined, approvals }: Omit<RuleCount, 'text'>) =>
  decided + undetermined + approvals === 0;

/** The rules that decided no call and no approval, and could not have. */
export function unusedRules({ rules }: ReplayReport): RuleCount[] {
  return rules.filter(isUnused);
}

/** Whether nothing would change and everything can be told. */
export function isUnchanged({ counts, unreadable }: ReplayReport): boolean {
  return unreadable === 0 && KINDS.every((kind) => kind === 'other-rule' || kind === 'reread' || counts[kind] === 0);
}
