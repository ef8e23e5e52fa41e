import { PLACE } from '../../call/action';
import { isObject } from '../../call/json';
import { NOT_CAPTURED } from '../../call/observed-call';
import { Undetermined } from '../errors';
import { type HiddenReason, hiddenReasonAt } from '../lookup';
import type { Act } from '../policy';
import { hasCaseVariants } from '../case-variants';
import { givenTwice, notCaptured } from './call';
import { type Scope, spend } from './scope';
import type { Truth } from './uncertain';

/** What a stored call hides of all that such a test reads. */
export function hidingInAct(stored: Scope['stored']): HiddenReason | undefined {
  if (stored.masked.length + stored.cut.length === 0) return undefined;
  const hidings = ['arguments', ...PLACE].map((member) => hiddenReasonAt(stored, [member]));
  return hidings.includes('cut') ? 'cut' : hidings.find((each) => each !== undefined);
}

export function judgeAct({ find, surely, text }: Act, scope: Scope): Truth {
  const { action, stored, replaying } = scope;
  const args = action.arguments;
  const { holds, isOtherTool } = find(action, (steps) => spend(scope, steps));
  if (isOtherTool) return false;
  // A mask is read as text that could be anything, so it matters only where that leaves the test unknown.
  const hiding = replaying && hidingInAct(stored);
  if (hiding === 'cut' || (hiding && holds === 'unknown')) throw new Undetermined(hiding, text);
  if (args === NOT_CAPTURED) throw notCaptured();
  if (isObject(args) && hasCaseVariants(args)) throw givenTwice('an argument');
  if (holds !== 'unknown') return holds;
  return surely ? false : undefined;
}
