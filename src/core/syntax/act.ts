import type { Act, ActVerb } from '../policy/policy';
import { targetsOfAct, testAct } from '../shell/act-tests';
import { resolveGlob } from '../shell/paths';

/** This brings the shell parser with it. Throws on a pattern that cannot be tried. */
export function compileAct(verb: ActVerb, patterns: string[], surely: boolean): Pick<Act, 'find' | 'targets'> {
  if (patterns.some((pattern) => pattern.trim() === '')) throw new Error('This test cannot take an empty text.');
  if (verb === 'touches' || verb === 'writes') for (const glob of patterns) resolveGlob(glob);
  const test = { verb, patterns };
  return {
    find: (action, spend) => testAct(test, action, spend),
    targets: (action, isNegated) => targetsOfAct({ ...test, surely }, action, isNegated),
  };
}
