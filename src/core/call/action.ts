import type { Decision } from './decision';
import type { Json, JsonObject } from './json';

/** An object, or the text as it came if that was not one. */
export type Arguments = JsonObject | string;

/** Where a call is made, which says what its paths mean. */
export interface Place {
  /** The project: the directory in which the session began. It is `.` in a policy. */
  cwd?: string;
  /** The directory that the call's relative paths start from, if that is not `cwd`. */
  workdir?: string;
  /** What `~` means. */
  home?: string;
  /** For `cwd`, `home` and each path of a file tool that leads through a link: as it is written, and where it leads. */
  links?: Record<string, string>;
}

export const PLACE = ['cwd', 'workdir', 'home', 'links'] as const;

/** What an agent asked for. */
export interface Action extends Place {
  service: string;
  operation: string;
  agent: string;
  run?: string;
  time?: string;
  arguments: Arguments;
  /** How the call came in: `form`, `sample`, `model`, `relay`, or a page's origin. An agent cannot choose it. */
  via?: string;
  /** A few short texts about the call, such as the ticket or the customer. */
  labels?: Record<string, string>;
  /**
   * What the agent's user wrote since the run's previous call, oldest first. In a record, an empty list means that
   * none came, and no list that the policy did not keep them.
   */
  requests?: string[];
  requestsLost?: RequestsLost;
}

/**
 * A request since the run's previous call may be missing. With `earlier`, the last one listed is still the user's
 * latest. With `last`, the missing one may be the latest.
 */
export type RequestsLost = 'earlier' | 'last';

/**
 * Only `approved` and `refused` are a person's answer to this call. `approved-earlier` means that remembered approvals
 * covered it, and `handed-over` that the question was left to the agent's own prompt.
 */
export type Verdict = 'approved' | 'refused' | 'timed-out' | 'approved-earlier' | 'handed-over';

/** How far a remembered approval reaches: one run, one directory, or every call of an agent that has no directory. */
export type ApprovalScope = 'run' | 'project' | 'agent';

/** What an approver gave for later calls. */
export interface Remembered {
  for: ApprovalScope;
  until: string;
  /** In words, each thing that later calls may do unasked. */
  covers: string[];
}

/** What came of asking a person. */
export interface Person {
  verdict: Verdict;
  ms: number;
  name?: string;
  note?: string;
  arguments?: Arguments;
  decision?: Decision;
  remembered?: Remembered;
  /** For `approved-earlier`: the `id` of the call at which the approval was given. If it took several, the latest. */
  approval?: string;
  /** All of them, if it took several. */
  approvals?: string[];
}

export type Status = 'ok' | 'error' | 'not-sent' | 'unknown';

/**
 * How the journal came to know of a call that no tab decided: the `relay` kept it whole, or a `note` named it without
 * its arguments. A `count` stands for all those that did not fit, and has their number as its argument `calls`.
 */
export type Outage = 'relay' | 'note' | 'count';

export interface Outcome {
  status: Status;
  answer?: Json;
  ms?: number;
  note?: string;
  ticket?: number;
  /** It took a ticket and never left, so the decisions after its record do not count it. */
  released?: true;
  outage?: Outage;
}
