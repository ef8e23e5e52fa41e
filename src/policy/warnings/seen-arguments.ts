// What the journal's calls were like, which a policy's names are held against.
import type { Path } from '../../core/call/path';

/** What the recorded calls of one operation had. */
export interface SeenOperation {
  calls: number;
  /** Those recorded as successes whose answer reads as an error. */
  errorAnswers?: number;
  /** By the path's JSON. A list's elements are at `ANY_INDEX`, and lists and objects have a path too. */
  paths: Map<string, { path: Path; calls: number }>;
  /** False if there were too many paths to list, so that a path's absence says nothing. */
  complete: boolean;
}

/** By operation. */
export type SeenArguments = Map<string, SeenOperation>;
