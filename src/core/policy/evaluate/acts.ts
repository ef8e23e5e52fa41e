import { PLACE } from '../../call/action';
import { isObject } from '../../call/json';
import { NOT_CAPTURED } from '../../call/observed-call';
import { Undetermined } from '../errors';
import { type HiddenReason, hiddenReasonAt } from '../lookup';
import type { Act } from '../policy';
import { caseVariantOf } from '../case-variants';
import { givenTwice, notCaptured } from './call';
import type { Scope } from './scope';
import type { Truth } from './uncertain';

/** What a stored call hides of all that such a test reads. */
export function hidingInAct(stored: Scope['stored']): HiddenReason | undefined {
  const hidings = ['arguments', ...PLACE].map((member) => hiddenReasonAt(stored, [member]));
  return hidings.includes('cut') ? 'cut' : hidings.find((each) => each !== undefined);
}

export function judgeAct({ find, surely, text }: Act, { action, stored, replaying }: Scope): Truth {
  const args = action.arguments;
  const { holds } = find(action);
  // A call that is no shell or file tool gives false, even with arguments that cannot be read.
  if (holds === false && find({ ...action, arguments: '' }).holds === false) return false;
  // A mask is read as text that could be anything, so it matters only where that leaves the test unknown.
  const hiding = replaying && hidingInAct(stored);
  if (hiding === 'cut' || (hiding && holds === 'unknown')) throw new Undetermined(hiding, text);
  if (args === NOT_CAPTURED) throw notCaptured();
  if (isObject(args) && Object.keys(args).some((name) => caseVariantOf(args, name))) throw givenTwice('an argument');
  if (holds !== 'unknown') return holds;
  return surely ? false : undefined;
}
