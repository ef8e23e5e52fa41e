import type { Json } from './json';
import type { Target } from './target';

export type Effect = 'allow' | 'ask' | 'block';
export const EFFECTS: Effect[] = ['allow', 'ask', 'block'];

/** A predicate and its values: `["may_refund", "shop", 9000]`. */
export type Atom = [string, ...Json[]];

/** The fact or clause on `line`, applied to the earlier steps in `from`. A fact of the call has no `line`. */
export interface Step {
  holds: Atom;
  line?: number;
  from?: number[];
}

export interface Proof {
  theorem: Atom;
  reasons: string[];
  facts: Atom[];
  certificate: Step[];
}

/** Goes up with each release that reads some call differently. A decision without `evaluator` was made by 1. */
export const EVALUATOR = 2;

/** One thing that a person is asked about. */
export interface Concern {
  /** `block` for a later rule that would block the call, or cannot be tried. It changes no decision. */
  effect: 'ask' | 'block';
  /** Absent for the default. */
  rule?: { line: number; text: string };
  because?: string;
  /** The rule's condition, if it has neither a reason nor targets to say what is the matter. */
  when?: string;
  error?: string;
  targets?: Target[];
  /** The values at the paths after the rule's `remember`, if the record holds all of them whole. */
  values?: Record<string, Json>;
}

/** Why the rule on `line` did not apply. */
export interface Tried {
  line: number;
  /** The line of the last rule, if this stands for several in a row that are all for other operations. */
  through?: number;
  why: string;
  /** Those whose answers `why` quotes. */
  records?: number[];
}

/** What the policy said about a call, and why. docs/journal-format.md describes each member. */
export interface Decision {
  effect: Effect;
  by: 'rule' | 'default' | 'proof' | 'guard';
  rule?: { line: number; text: string };
  values?: Record<string, Json>;
  tried: Tried[];
  proofs?: Proof[];
  error?: string;
  /** Set when the rule applied because its condition was unknown: the value that is missing, and the remedy. */
  unknown?: string;
  /** The deciding rule's `because`. */
  because?: string;
  /** Of an `ask`: the deciding rule's or the default's first. */
  concerns?: Concern[];
  /** For each of `values` that came from an earlier call's answer or request, the number of that call's record. */
  sources?: Record<string, number>;
  /** Pointers into the arguments, at short values that were masked for what they are: any equal value would be too. */
  secretKeys?: string[];
  /** The number of the journal's last record then. Later outcomes and answers were not read. */
  sealed?: number;
  /** Where requests are kept: how many turns calls had had since that record, if any. It puts requests in order. */
  turn?: number;
  /** If a rule read the run's earlier requests: how many calls had come with any. Replay needs all their records. */
  requestCalls?: number;
  /** Which version of the evaluator made it. */
  evaluator?: number;
  time?: string;
  seen: number;
}
