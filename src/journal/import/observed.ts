// A call that was found, as the journal takes it.
import type { Action } from '../../core/call/action';
import { takeText } from '../../core/call/intake';
import { type Json, objectsIn } from '../../core/call/json';
import type { ObservedCall } from '../../core/call/observed-call';
import { jsonText } from '../../core/journal/canonical';
import type { Result } from './call';
import { LOG_FORMATS } from './formats';
import { asObject, asText } from './members';
import { resultOf, candidateOf } from './once/content';
import type { NewCall } from './once/deduplicator';

export interface Choices {
  /** By default, the program that wrote the transcript, or else `DEFAULT_AGENT`. */
  agent?: string;
  /** For the calls that have no time, in milliseconds since 1970. */
  time?: number;
  /** Whether an answer's text says that the call failed. */
  isError?: (text: string) => boolean;
}

/** One name for all files, since history and budgets count one agent's calls. */
const DEFAULT_AGENT = 'imported';
const AGENTS = new Map(LOG_FORMATS.map(({ name, agent }) => [name, agent]));

const NO_RESULT: Result = { status: 'unknown', note: 'The transcript holds no result for this call.' };

/** An answer's own words, without the blocks that an API puts around them. */
function textOf(answer: Json): string {
  if (typeof answer === 'string') return answer;
  const blocks = objectsIn([asObject(answer).content ?? answer].flat());
  const texts = blocks.flatMap(({ text }) => asText(text) ?? []);
  return texts.length > 0 ? texts.join('\n') : jsonText(answer);
}

export function observed({ candidate, id, known, mayBeRepeat }: NewCall, choices: Choices): ObservedCall {
  const { call } = candidate;
  const { operation, service = 'tools', format, cwd, workdir, requests } = call;
  // A later copy may have had the arguments that this one lacked.
  const {
    arguments: args,
    problem,
    args: digest,
  } = candidate.args === undefined ? candidateOf(call, candidate.key) : candidate;
  const file = takeText(call.run.transcript.reading.name);
  const agent = takeText(choices.agent ?? AGENTS.get(format) ?? DEFAULT_AGENT);
  const action: Action = {
    service,
    operation,
    agent,
    run: call.run.parent ?? known.conversation.name,
    arguments: args,
  };

  const ownTime = call.time ?? call.nearTime;
  const time = ownTime ?? choices.time;
  const given = time === ownTime ? call.labels : { ...call.labels, time: 'given at import' };
  const labels = Object.entries(mayBeRepeat ? { ...given, repeat: 'possible' } : (given ?? {})).filter(
    (label): label is [string, string] => label[1] !== undefined,
  );
  if (time !== undefined) action.time = new Date(time).toISOString();
  if (cwd !== undefined) action.cwd = cwd;
  if (workdir !== undefined && workdir !== cwd) action.workdir = workdir;
  if (requests) action.requests = requests;
  else action.requestsLost = 'last';
  if (labels.length > 0) action.labels = Object.fromEntries(labels);

  const result = resultOf(call) ?? NO_RESULT;
  const { status, answer, note } = result;
  const ms = result.ms ?? (result.time ?? NaN) - (call.time ?? NaN);
  const outcome: ObservedCall['outcome'] = { status, answer, note, ...(ms >= 0 && { ms }) };
  if (status === 'ok' && answer !== undefined && choices.isError?.(textOf(answer))) {
    outcome.status = 'error';
    outcome.note = 'The answer matches the pattern for errors that was given at import.';
  }
  return { id, action, problem, outcome, imported: { format, file }, digests: { args: digest, answer: known.answer } };
}
