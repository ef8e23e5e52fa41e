// A call in a shape that no reader knows is not imported, and that must not pass in silence.
import { isObject, type Json, type JsonObject } from '../../core/call/json';
import type { FoundCall } from './call';
import { asObject, asText } from './members';
import { argumentsDigest } from './once/digest';
import type { Transcript } from './transcript';

export const UNREAD = 'This looks like a tool call, but in a shape that is not read, so it was left out.';

const TOOL_NAMES = ['tool', 'tool_name', 'toolName'];
const NAMES = [...TOOL_NAMES, 'name', 'function', 'function_name', 'functionName', 'action'];
/** The first are a call's wherever they stand. A definition or a result may have the others. */
const SURE_ARGUMENTS = ['arguments', 'args', 'tool_input', 'toolInput', 'tool_args', 'action_input'];
const ARGUMENTS = [...SURE_ARGUMENTS, 'input', 'inputs', 'params', 'parameters'];
const TYPES = ['type', 'kind', 'event'];
const CALL_TYPE = /(?:tool|function)[-_. ]?(?:call|use|invocation|request|start|execution)(?:e?d)?$/i;
/** Results, approvals, and the copies that libraries keep beside a call. */
const NO_CALL = /result|output|response|approval|delta|list_tools/i;
const COPIES = /^(?:provider\w*|additional_kwargs|\w*metadata|tool_call_chunks)$/i;
/** These hold definitions or a tool's answer, but in some logs a model's calls. */
const DOUBTFUL = /^(?:tools|functions|responses?|outputs?|results?)$/i;
/** Models that have no calling of their own write their calls into the text. */
const IN_TEXT = /<(?:tool_call|tool_use|function_calls?)>|<function=|<invoke name=|\[TOOL_CALLS\]/;
const MOST_DEPTH = 8;

/** What the readers made of a value: they `read` it, or it `holds` something that they read. */
export type Seen = Map<Json, 'read' | 'holds'>;

const firstIn = (value: JsonObject, keys: string[]) => keys.map((key) => value[key]).find((each) => each !== undefined);
const hasText = (value: JsonObject, keys: string[]) => keys.some((key) => typeof value[key] === 'string');

function looksLikeCall(value: JsonObject, isDoubtful: boolean): boolean {
  if (TYPES.some((key) => CALL_TYPE.test(asText(value[key]) ?? ''))) return true;
  if (!hasText(value, NAMES)) return false;
  if (firstIn(value, SURE_ARGUMENTS) !== undefined) return true;
  const isDefinition = 'parameters' in value && ('description' in value || 'properties' in asObject(value.parameters));
  return !isDoubtful && !isDefinition && (hasText(value, TOOL_NAMES) || firstIn(value, ARGUMENTS) !== undefined);
}

function lookalikesIn(root: Json, seen?: Seen): JsonObject[] {
  const found: JsonObject[] = [];
  function visit(value: Json | undefined, depth: number, isDoubtful: boolean): void {
    if (typeof value !== 'object' || value === null || depth > MOST_DEPTH || seen?.get(value) === 'read') return;
    if (!isObject(value)) {
      for (const item of value) visit(item, depth + 1, isDoubtful);
    } else if (value.role === 'tool' || NO_CALL.test(asText(value.type) ?? '')) return;
    else if (!seen?.has(value) && looksLikeCall(value, isDoubtful)) found.push(value);
    else {
      for (const key in value) {
        if (typeof value[key] !== 'object' || COPIES.test(key)) continue;
        if (DOUBTFUL.test(key)) visit(value[key], depth + 1, true);
        else if (!NO_CALL.test(key)) visit(value[key], depth + 1, isDoubtful);
      }
    }
  }
  visit(root, 0, false);
  return found;
}

/** Reports a value that seems to hold more calls than the `found` that were read in it. */
export function reportUnread(transcript: Transcript, value: Json, found = 0): void {
  if (lookalikesIn(value).length > found) transcript.problem(UNREAD);
}

export function reportInText(transcript: Transcript, text: string): void {
  if (IN_TEXT.test(text)) transcript.problem(UNREAD);
}

/** Reports the calls that lie in an entry beside what was read of it, unless they are copies of its `calls`. */
export function reportBeside(transcript: Transcript, entry: Json, seen: Seen, calls: FoundCall[]): void {
  const others = lookalikesIn(entry, seen);
  if (others.length === 0) return;
  const ids = new Set<Json | undefined>(calls.flatMap(({ id }) => id ?? []));
  const digests = new Set(calls.map((call) => argumentsDigest(call.operation, call.arguments)));
  const isCopy = (other: JsonObject) =>
    ids.has(firstIn(other, ['call_id', 'callId', 'toolCallId', 'id'])) ||
    digests.has(argumentsDigest(asText(firstIn(other, NAMES)) ?? '', firstIn(other, ARGUMENTS)));
  if (!others.every(isCopy)) transcript.problem(UNREAD);
}
