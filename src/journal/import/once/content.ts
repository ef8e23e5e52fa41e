// Whether a call in a transcript has the same arguments and answer as one met before, of which a record may hide parts.
import type { Arguments } from '../../../core/call/action';
import { parseJson, takeArguments } from '../../../core/call/intake';
import { isObject, type Json } from '../../../core/call/json';
import { MASK } from '../../../core/call/masked';
import { NOT_CAPTURED } from '../../../core/call/observed-call';
import type { Draft } from '../../../core/journal/record';
import type { FoundCall, Result } from '../call';
import { answerDigest, plainAnswer, takenDigest } from './digest';

/** A digest where the whole value is known, the record's value where it is masked, and neither where it is not known. */
export interface Content {
  args?: number;
  answer?: number;
  maskedArgs?: Json;
  maskedAnswer?: Json;
}

/** A call as one place in a transcript tells it. */
export interface Told extends Content {
  call: FoundCall;
  arguments: Arguments;
  problem?: string;
}

export const resultOf = (call: FoundCall): Result | undefined => call.result ?? call.soFar;

export function answerDigestOf(call: FoundCall): number | undefined {
  const result = resultOf(call);
  return !result || result.status === 'unknown' ? undefined : answerDigest(result.answer);
}

export function toldOf(call: FoundCall): Told {
  const answer = answerDigestOf(call);
  if (call.uncaptured) return { call, arguments: NOT_CAPTURED, answer };
  const { arguments: args, problem } = takeArguments(call.arguments ?? undefined);
  return { call, arguments: args, problem, args: takenDigest(call.operation, args), answer };
}

export function contentOf({ action, outcome, masked = [], cut = [] }: Draft): Content {
  const isMasked = (pointer: string) => masked.some((path) => path.startsWith(pointer));
  const isCut = (pointer: string) => cut.some(({ path }) => path.startsWith(pointer));
  const content: Content = {};
  if (action.arguments !== NOT_CAPTURED && !isCut('/action/arguments')) {
    if (isMasked('/action/arguments')) content.maskedArgs = action.arguments;
    else content.args = takenDigest(action.operation, action.arguments);
  }
  if ((outcome.status === 'ok' || outcome.status === 'error') && !isCut('/outcome/answer')) {
    if (isMasked('/outcome/answer')) content.maskedAnswer = plainAnswer(outcome.answer);
    else content.answer = answerDigest(outcome.answer);
  }
  return content;
}

export function argumentsAgree(known: Content, told: Told): boolean {
  if (told.args === undefined) return true;
  if (known.maskedArgs !== undefined) return fits(known.maskedArgs, told.arguments);
  return known.args === undefined || known.args === told.args;
}

export function answersAgree(known: Content, told: Told): boolean {
  if (told.answer === undefined) return true;
  if (known.maskedAnswer !== undefined) return fits(known.maskedAnswer, plainAnswer(resultOf(told.call)?.answer));
  return known.answer === undefined || known.answer === told.answer;
}

/** Whether masking `real`, by any masker or policy, could have given `stored`. A stored value is of limited depth. */
export function fits(stored: Json, real: Json | undefined): boolean {
  if (stored === real || stored === MASK) return true;
  if (typeof stored === 'string') return typeof real === 'string' && stored.includes(MASK) && textFits(stored, real);
  if (Array.isArray(stored)) {
    return Array.isArray(real) && real.length === stored.length && stored.every((item, at) => fits(item, real[at]));
  }
  if (!isObject(stored) || !isObject(real) || Object.keys(stored).length !== Object.keys(real).length) return false;
  return Object.entries(stored).every(([key, value]) => key.includes(MASK) || fits(value, real[key]));
}

function textFits(stored: string, real: string): boolean {
  const [first = '', ...pieces] = stored.split(MASK);
  const last = pieces.pop() ?? '';
  let at = real.startsWith(first) ? first.length : Infinity;
  for (const piece of pieces) {
    const found = real.indexOf(piece, at);
    at = found < 0 || at === Infinity ? Infinity : found + piece.length;
  }
  if (at <= real.length - last.length && real.endsWith(last)) return true;
  // JSON text is written anew when it is masked.
  try {
    return /^\s*[[{]/.test(stored) && fits(parseJson(stored), parseJson(real));
  } catch {
    return false;
  }
}
