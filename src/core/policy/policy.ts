import type { Target } from '../call/target';
import type { Action } from '../call/action';
import type { Effect } from '../call/decision';
import type { Json, JsonObject } from '../call/json';
import type { Masking, Path } from '../call/path';

/** Offsets into the policy's text. */
export interface Span {
  from: number;
  to: number;
}

export interface Written extends Span {
  /** As written, on one line and without comments. */
  text: string;
}

export interface Statement extends Written {
  line: number;
}

/** A name, or an operation pattern in which `*` is a wildcard. */
export interface Named extends Span {
  name: string;
}

/** The path starts at the action: `['agent']`, `['arguments', 'amount']`, or for `label("a")` `['labels', 'a']`. */
export type Reference = Written & { kind: 'reference'; path: Path };
export type Literal = Written & { kind: 'literal'; value: Json };
export type Variable = Written & { kind: 'variable'; name: string };
export type Sign = '+' | '-' | '*';

/** `with same a` or `with their a = b`: a value of the earlier call, and the value of this call that it must equal. */
export interface Match {
  their: Reference;
  own: Reference;
}

/**
 * `count(CALLS)`, `sum(PATH of CALLS)`, `answer(CALLS)` or `request()`. After `comes from`, it is the `words` of the
 * `user` or the `values` of `answers(CALLS)`.
 */
export interface HistoryTerm extends Written {
  kind: 'history';
  /** Its place in `Policy.terms`. Terms that mean the same share one. */
  index: number;
  gives: 'count' | 'sum' | 'answer' | 'request' | 'words' | 'values';
  /** After `comes from`: what is looked for, and the lists whose elements it may name. */
  sought?: { of: Term; loops: OverList[] };
  operations: Named[];
  sum?: Reference;
  matches: Match[];
  where?: Condition;
  /** Both are absent for `in this run`. */
  windowMs?: number;
  window?: Written;
}

/** `it.amount` in a `where`. The path starts at the earlier action, which also has `outcome` and `answer`. */
export type Earlier = Written & { kind: 'earlier'; path: Path };

/** A use of a `let`. All of them share its term. */
type LetUse = Written & { kind: 'let'; name: string; of: Term };

/** The `x` of `x in LIST`, where it is used. */
export type Element = Written & { kind: 'element'; name: string };

/** A member or element of any value, by a name or index that may be computed. */
export type Member = Written & { kind: 'member'; of: Term; key: Term };

export type FunctionName = 'min' | 'max' | 'now' | 'time' | 'hour' | 'weekday' | 'host';
export type FunctionCall = Written & { kind: 'function'; name: FunctionName; terms: Term[] };

/** `name in list: …` */
export type OverList = Written & { name: string; list: Term };
export type ListCount = OverList & { kind: 'list-count'; condition: Condition };
export type ListSum = OverList & { kind: 'list-sum'; of: Term };

/** Times and durations are milliseconds. The parser keeps them apart from other numbers. */
export type Term =
  | Literal
  | Reference
  | Variable
  | HistoryTerm
  | Earlier
  | LetUse
  | Element
  | Member
  | FunctionCall
  | ListCount
  | ListSum
  | (Written & { kind: 'duration'; ms: number })
  | (Written & { kind: 'length'; of: Term })
  | (Written & { kind: 'arithmetic'; first: Term; rest: { sign: Sign; term: Term }[] });

export type Operator =
  | '='
  | '!='
  | '<'
  | '<='
  | '>'
  | '>='
  | 'in'
  | 'contains'
  | 'starts with'
  | 'ends with'
  | 'matches'
  | 'contains text'
  | 'inside'
  | 'like';

export interface TextPattern {
  test(text: string): boolean;
  /** The steps that its counted repeats, such as `.{0,1000}`, may take on a text of this length. */
  cost(length: number): number;
}

export interface Comparison extends Written {
  kind: 'comparison';
  operator: Operator;
  left: Term;
  right: Term;
  /** For `matches`: the right side, compiled. */
  pattern?: TextPattern;
}

export type Presence = Written & { kind: 'presence'; of: Term; present: boolean };
export type Goal = Written & { kind: 'goal'; predicate: string; terms: Term[] };

export const ACT_VERBS = ['does', 'runs', 'runs only', 'touches', 'writes', 'writes outside'] as const;
export type ActVerb = (typeof ACT_VERBS)[number];

/** A test of what a shell or file tool's call does. With `earlier` it is about `it`. */
export interface Act extends Written {
  kind: 'act';
  verb: ActVerb;
  earlier: boolean;
  patterns: string[];
  /** Whether what the call's text does not tell counts as false. */
  surely: boolean;
  /** `evidence` is the piece of the arguments that settled it, or left it unknown. */
  find: (
    action: Action,
    spend?: (steps: number) => void,
  ) => { holds: boolean | 'unknown'; evidence?: string; isOtherTool?: true };
  /** All that the call does which makes the test hold or, under a `not`, fail. */
  targets: (action: Action, isNegated: boolean) => Target[];
}

/** `x comes from user` or `x comes from answers(CALLS)`. */
export type Origin = Written & { kind: 'origin'; of: Term; source: HistoryTerm };

export type Test = Comparison | Presence | Goal | Act | Origin;

/** `any(x in LIST: C)` or `every(x in LIST: C)`. */
export type Quantified = OverList & { kind: 'quantified'; quantifier: 'any' | 'every'; condition: Condition };

/** A test with `[*]` in it. `list` is the path through its last `[*]`. */
export type AnyElement = Written & { kind: 'any'; list: Path; test: Test };

export type Condition =
  | Test
  | AnyElement
  | Quantified
  | (Written & { kind: 'not'; of: Condition })
  | (Written & { kind: 'and' | 'or'; parts: Condition[] });

/** A rule, or a `default` line. */
export interface Ruling extends Statement {
  effect: Effect;
  withinMs?: number;
  /** Set if an approver may answer for later calls too. It holds the paths after the word `remember`. */
  remember?: Term[];
  /** Its place in `Policy.sections`. Absent above the first. */
  section?: number;
}

export interface Rule extends Ruling {
  operations: Named[];
  condition?: Condition;
  notify: Named[];
  /** What the agent and the approver are told. */
  because?: string;
}

/** The `for` line that begins a section. */
export interface Section extends Statement {
  agents: Named[];
  default?: Effect;
}

export interface Let extends Statement {
  name: Named;
  term: Term;
}

export type Scalar = null | boolean | number | string;

export interface Fact extends Statement {
  predicate: string;
  values: Scalar[];
}

/** An atom of a clause. */
export type Pattern = Written & { predicate: string; terms: (Variable | Literal)[] };

export interface Clause extends Statement {
  head: Pattern;
  positive: Pattern[];
  negative: Pattern[];
  comparisons: Comparison[];
  because?: string;
}

export const EVENTS = ['allowed', 'asked', 'waiting', 'blocked', 'approved', 'refused', 'timed out', 'failed'] as const;
export type NotifyEvent = (typeof EVENTS)[number];

export interface Notification extends Statement {
  names: Named[];
  event: NotifyEvent;
  /** Absent for every operation. */
  operations?: Named[];
}

export interface Expectation extends Statement {
  effect: Effect;
  operation: string;
  service?: string;
  agent?: string;
  cwd?: string;
  via?: string;
  /** As a record spells it. */
  time?: string;
  labels?: Record<string, string>;
  arguments: JsonObject;
  after: EarlierCall[];
  /** The texts of its `after request` parts. */
  requests: string[];
}

/** An `after` in a test. */
export interface EarlierCall extends Written {
  operation: string;
  service?: string;
  cwd?: string;
  arguments: JsonObject;
  status: 'ok' | 'error' | 'unknown';
  answer?: Json;
  agoMs?: number;
  otherRun: boolean;
}

/** A policy without errors. It must not be changed: what is compiled from it is cached. */
export interface Policy {
  name: string;
  text: string;
  /** The one above the sections. */
  default: Effect;
  defaultLines: Ruling[];
  /** Those of all sections, in order. */
  rules: Rule[];
  sections: Section[];
  lets: Let[];
  /** The distinct history terms of its rules. */
  terms: HistoryTerm[];
  facts: Fact[];
  clauses: Clause[];
  notifications: Notification[];
  masking: Masking;
  expectations: Expectation[];
}

/** The predicates that the call supplies, and how many values each takes. */
export const CALL_PREDICATES = new Map([
  ['agent', 1],
  ['service', 1],
  ['operation', 1],
  ['argument', 2],
]);

/** `{Variable}` in a `because` text. */
export const PLACEHOLDER = /\{(\p{Lu}[\p{L}\p{N}_]*)\}/gu;
