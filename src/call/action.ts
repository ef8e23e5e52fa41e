import type { Decision } from './decision';
import type { Json, JsonObject } from './json';

/** An object, or the text as it came if that was not one. */
export type Arguments = JsonObject | string;

/** What an agent asked for. */
export interface Action {
  service: string;
  operation: string;
  agent: string;
  run?: string;
  time?: string;
  arguments: Arguments;
}

export type Verdict = 'approved' | 'refused' | 'timed-out';

/** What came of asking a person. */
export interface Person {
  verdict: Verdict;
  ms: number;
  name?: string;
  note?: string;
  arguments?: Arguments;
  decision?: Decision;
}

export type Status = 'ok' | 'error' | 'not-sent' | 'unknown';

export interface Outcome {
  status: Status;
  answer?: Json;
  ms?: number;
  note?: string;
  ticket?: number;
}
