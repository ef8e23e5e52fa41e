// The values that an answer vouches for, for `comes from answers(…)`.
import { isObject, type Json } from '../../call/json';
import { MASK } from '../../call/masked';
import type { SentCall } from '../../call/sent-call';
import { composed } from '../../text/composed';
import { type HiddenReason, hiddenReasonAt } from '../lookup';
import { once } from '../once';
import { answerOf } from './calls';

export interface AnswerValues {
  /** As `valueKey` spells them, a line each. One text is far smaller than a list of them. */
  keys: string;
  /** Set if the answer may have had others. */
  hidden?: HiddenReason;
}

/** Equal for equal values. It has no line break. */
export const valueKey = (value: string | number) => JSON.stringify(composed(value));

/** The texts and numbers at any depth. Members' names are not among them. */
function scalarsIn(value: Json | undefined): (string | number)[] {
  if (typeof value === 'string' || typeof value === 'number') return [value];
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(scalarsIn) : [];
}

/** A service may echo a value trimmed, in another letter case, or as a number. */
const asEchoed = (value: string | number) => composed(String(value)).trim().toLowerCase();

export const answerValuesOf = once(({ action, ended }: SentCall): AnswerValues => {
  if (!ended?.answer) return { keys: '' };
  // Without all the arguments, there is no telling an echo.
  if (ended.answer.cut.length > 0 || hiddenReasonAt({ ...action, masked: [] }, ['arguments']))
    return { keys: '', hidden: 'cut' };
  const echoes = new Set(scalarsIn(action.value.arguments).map(asEchoed));
  const values = scalarsIn(answerOf(ended.answer).value.answer).filter(
    (value) => !echoes.has(asEchoed(value)) && !String(value).includes(MASK),
  );
  const keys = [...new Set(values.map(valueKey))].join('\n');
  return ended.answer.masked.length > 0 ? { keys, hidden: 'masked' } : { keys };
});
