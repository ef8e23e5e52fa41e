// Whether a call in a transcript has the same arguments and answer as one met before, of which a record may hide parts.
import type { Arguments } from '../../../core/call/action';
import { jsonIn, takeArguments, takeValue } from '../../../core/call/intake';
import { isObject, type Json } from '../../../core/call/json';
import { MASK } from '../../../core/call/masked';
import { mcpAnswerFromAgent } from '../../../core/call/mcp-answer';
import { type Digests, NOT_CAPTURED } from '../../../core/call/observed-call';
import type { Draft } from '../../../core/journal/record';
import type { FoundCall, Result } from '../call';
import { answerDigest, plainAnswer, takenDigest } from './digest';
import type { KnownCall } from './known-calls';

/** A digest where the whole value is known, the record's value where it is masked, and neither where it is not known. */
export interface Content extends Digests {
  maskedArgs?: Json;
  maskedAnswer?: Json;
}

/** A call as one place in a transcript has it. It may be new, or repeat one that was met before. */
export interface Candidate extends Digests {
  call: FoundCall;
  key: string;
  arguments: Arguments;
  problem?: string;
  /** The earlier call that it repeats. */
  known?: KnownCall;
}

/** These programs name themselves as the service of their own tools, so any other service is an MCP server. */
const OWN_SERVICES = new Set(['claude-code', 'codex', 'gemini']);
const AGENT_FORMATS = new Set(['claude-code', 'codex', 'gemini-cli']);

/** An answer in the shape that it would have had if the call had been guarded live. */
function asLive(answer: Json | undefined, format: string, service = 'tools'): Json | undefined {
  const isMcp = format === 'mcp' || (AGENT_FORMATS.has(format) && !OWN_SERVICES.has(service));
  return isMcp && answer !== undefined ? takeValue(mcpAnswerFromAgent(answer)) : answer;
}

export function resultOf({ result, soFar, format, service }: FoundCall): Result | undefined {
  const latest = result ?? soFar;
  if (!latest || latest.status === 'unknown') return latest;
  return { ...latest, answer: asLive(latest.answer, format, service) };
}

export function answerDigestOf(call: FoundCall): number | undefined {
  const result = resultOf(call);
  return !result || result.status === 'unknown' ? undefined : answerDigest(result.answer);
}

export function candidateOf(call: FoundCall, key: string): Candidate {
  const answer = answerDigestOf(call);
  if (call.uncaptured) return { call, key, arguments: NOT_CAPTURED, answer };
  const { arguments: args, problem } = takeArguments(call.arguments ?? undefined);
  return { call, key, arguments: args, problem, args: takenDigest(call.operation, args), answer };
}

/** `kept` are the digests of what the record hides, if this browser imported it. */
export function contentOf(
  { action, decision, outcome, imported, masked = [], cut = [] }: Draft,
  kept: Digests = {},
): Content {
  const isMasked = (pointer: string) => masked.some((path) => path.startsWith(pointer));
  const isCut = (pointer: string) => cut.some(({ path }) => path.startsWith(pointer));
  const content: Content = { ...kept };
  if (kept.args === undefined && action.arguments !== NOT_CAPTURED && !isCut('/action/arguments')) {
    if (isMasked('/action/arguments')) content.maskedArgs = action.arguments;
    else content.args = takenDigest(action.operation, action.arguments);
  }
  const hasAnswer = outcome.status === 'ok' || outcome.status === 'error';
  if (kept.answer === undefined && hasAnswer && !isCut('/outcome/answer')) {
    // Records that name no evaluator hold an MCP answer as the transcript had it.
    const isAsRead = imported !== undefined && decision.evaluator === undefined;
    const answer = isAsRead ? asLive(outcome.answer, imported.format, action.service) : outcome.answer;
    if (isMasked('/outcome/answer')) content.maskedAnswer = plainAnswer(answer);
    else content.answer = answerDigest(answer);
  }
  return content;
}

export function argumentsAgree(known: Content, candidate: Candidate): boolean {
  if (candidate.args === undefined) return true;
  if (known.maskedArgs !== undefined) return fits(known.maskedArgs, candidate.arguments);
  return known.args === undefined || known.args === candidate.args;
}

export function answersAgree(known: Content, candidate: Candidate): boolean {
  if (candidate.answer === undefined) return true;
  if (known.maskedAnswer !== undefined) return fits(known.maskedAnswer, plainAnswer(resultOf(candidate.call)?.answer));
  return known.answer === undefined || known.answer === candidate.answer;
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
  const spelt = jsonIn(stored);
  return spelt !== stored && fits(spelt, jsonIn(real));
}
