// A record, as history takes it.
import { parseJson } from '../../call/intake';
import { isObject, type Json, pointerStep } from '../../call/json';
import { hiddenInside, hiddenUnder, MASK, type Masked } from '../../call/masked';
import { pastLimit } from '../../call/limits';
import type { SentCall } from '../../call/sent-call';
import { type Draft, lastDecision, sentCall } from '../../journal/record';
import { once } from '../once';

/** Undefined if it took no ticket. With `seq`, the number of its record, it has ended. */
export function pastCall(draft: Draft, seq?: number): SentCall | undefined {
  const call = sentCall(draft);
  if (!call || !Number.isSafeInteger(call.ticket)) return undefined;
  const { status, answer } = draft.outcome;
  const { secretKeys } = lastDecision(draft);
  if (Array.isArray(secretKeys)) call.secretKeys = secretKeys;
  if (seq === undefined) return call;
  const hidden = hiddenInside('/outcome/answer', draft);
  const hadAnswer = answer !== undefined || hidden.cut.length > 0;
  call.ended = { seq, status, answer: hadAnswer ? { value: answer ?? null, ...hidden } : undefined };
  if (draft.outcome.released) call.ended.released = true;
  return call;
}

/** Pointers to the texts, and the members' names, that hold a mask. */
function masksIn(value: Json, pointer: string): string[] {
  if (typeof value === 'string') return value.includes(MASK) ? [pointer] : [];
  if (!Array.isArray(value) && !isObject(value)) return [];
  return Object.entries(value).flatMap(([name, part]) =>
    name.includes(MASK) ? pointer + pointerStep(name) : masksIn(part, pointer + pointerStep(name)),
  );
}

/** JSON text counts as the value that it spells. */
function spelt(answer: Masked<Json>): Masked<Json> {
  if (typeof answer.value !== 'string' || answer.cut.length > 0) return answer;
  let value: Json;
  try {
    value = parseJson(answer.value);
  } catch {
    return answer;
  }
  if (pastLimit(value, Infinity)) return answer;
  return { value, masked: answer.masked.length > 0 ? masksIn(value, '') : [], cut: [] };
}

/** The action with its `outcome` and `answer`. Unless `withAnswer`, the answer is left out, which saves parsing it. */
export function endedCall({ action, ended }: SentCall, withAnswer: boolean): Masked<unknown> {
  const answer = withAnswer && ended?.answer ? answerOf(ended.answer) : undefined;
  return {
    value: { ...action.value, outcome: ended?.status, answer: answer?.value.answer },
    masked: answer ? [...action.masked, ...answer.masked] : action.masked,
    cut: answer ? [...action.cut, ...answer.cut] : action.cut,
  };
}

/** An answer as the one member of an object, where paths look for it. */
export const answerOf = once((stored: Masked<Json>): Masked<{ answer: Json }> => {
  const answer = spelt(stored);
  return { value: { answer: answer.value }, ...hiddenUnder('/answer', answer) };
});
