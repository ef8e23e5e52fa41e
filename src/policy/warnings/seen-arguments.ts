// What the journal's calls were like, which a policy's names are held against.
import type { Path } from '../../core/call/path';

/** The paths in some calls' arguments, or in their answers. */
export interface SeenPaths {
  calls: number;
  /** By the path's JSON. A list's elements are at `ANY_INDEX`, and lists and objects have a path too. */
  paths: Map<string, { path: Path; calls: number }>;
  /** False if there were too many paths to list, so that a path's absence says nothing. */
  complete: boolean;
}

/** What the recorded calls of one operation had. */
export interface SeenOperation extends SeenPaths {
  /** Those recorded as successes whose answer reads as an error. */
  errorAnswers?: number;
  agents?: Set<string>;
  /** Of a sample of its calls that succeeded. The paths start with `answer`. */
  answers?: SeenPaths;
  /** How many of those had only the mask at a path, by the path's JSON. */
  maskedInAnswers?: Map<string, number>;
}

/** By operation. */
export type SeenArguments = Map<string, SeenOperation>;

export type SeenNames = Record<'agent' | 'service' | 'via' | 'label', Set<string>>;

export interface SeenJournal {
  recorded: SeenArguments;
  names?: SeenNames;
}

/** Answers and labels are in no summary, so their lines are read only for a policy that may name one. */
export const needsLines = (policyText: string) => /\b(?:answer|label|mask)\b/i.test(policyText);
