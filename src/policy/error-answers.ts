// Some tools answer "Error: …" where others throw. Unless the agent says so, such a call is recorded as `ok`.
import type { Outcome } from '../core/call/action';
import { jsonIn } from '../core/call/intake';
import { isObject } from '../core/call/json';

const MEMBERS = /"(?:error|isError|success)"/;

/** Whether the call is recorded as a success, though its answer reads as a failure. */
export function isErrorAnswer({ status, answer }: Outcome): boolean {
  if (status !== 'ok') return false;
  if (typeof answer === 'string' && /^\s*(?:error|exception|traceback|failed)\b/i.test(answer)) return true;
  // Every record's summary asks this, so only a text that could say so is parsed.
  const value = typeof answer === 'string' && /^\s*\{/.test(answer) && MEMBERS.test(answer) ? jsonIn(answer) : answer;
  return isObject(value) && (Boolean(value.error) || value.isError === true || value.success === false);
}

/** Whether the call is recorded as an error, or its answer reads as one. */
export const hasFailed = ({ outcome }: { outcome: Outcome }): boolean =>
  outcome.status === 'error' || isErrorAnswer(outcome);

export const ERROR_ANSWER_REMEDY =
  'To have such calls recorded as failures, give the client a “failed” test, or an import a pattern for errors.';
