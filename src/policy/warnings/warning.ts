import type { Span } from '../../core/policy/policy';
import type { Problem } from '../../core/syntax/diagnostic';

export const MOST_OF_A_KIND = 25;

/** Something that is legal in a policy and probably not meant. */
export interface Warning extends Problem {
  /** What the fix's button says, where the new text itself would not say it well. */
  fixName?: string;
}

/** The warning with a fix that changes more, or other, text than the warning marks. */
export function withFix(warning: Problem, fixName: string, { from, to }: Span, insert: string): Warning {
  return { ...warning, fixName, fix: { from, to, insert } };
}
