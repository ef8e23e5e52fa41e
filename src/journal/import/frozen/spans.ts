// The calls that release 0.1 found in OpenTelemetry spans.
import { DEPTH, type Json, type JsonObject } from './json';
import { asId, asObject, asText, asTime, objectsIn } from './members';
import type { Transcript } from './transcript';

const ARGUMENTS = [
  'gen_ai.tool.call.arguments',
  'gen_ai.tool.args',
  'gcp.vertex.agent.tool_call_args',
  'gen_ai.tool.arguments',
  'gen_ai.tool.input',
  'tool_arguments',
];
const SPAN_NAME = /^(?:gen_ai\.)?execute_tool(?: (.+))?$/;

function member(object: JsonObject, camelCase: string): Json | undefined {
  return object[camelCase] ?? object[camelCase.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)];
}

/** An `AnyValue` as plain JSON. Past the depth that a record keeps, it is left as it is. */
function plain(given: Json | undefined, depth: number): Json {
  const value = asObject(given);
  if (depth > DEPTH) return value;
  const list = member(value, 'arrayValue');
  if (list) return objectsIn(asObject(list).values).map((item) => plain(item, depth + 1));
  const pairs = member(value, 'kvlistValue');
  if (pairs) return attributesOf(asObject(pairs).values, depth + 1);
  const integer = member(value, 'intValue');
  if (integer !== undefined) return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
  return Object.values(value)[0] ?? null;
}

function attributesOf(pairs: Json | undefined, depth = 0): JsonObject {
  return Object.fromEntries(objectsIn(pairs).map(({ key, value }) => [asText(key) ?? '', plain(value, depth)]));
}

function firstOf(attributes: JsonObject, keys: string[]): Json | undefined {
  return keys.map((key) => attributes[key] ?? undefined).find((value) => value !== undefined);
}

export function otlp(transcript: Transcript): (entry: JsonObject) => boolean {
  const read = (span: JsonObject) => {
    const attributes = attributesOf(span.attributes);
    const named = SPAN_NAME.exec(asText(span.name) ?? '');
    if (!named && attributes['gen_ai.operation.name'] !== 'execute_tool') return;
    const operation = asText(attributes['gen_ai.tool.name']) ?? named?.[1];
    // Google's ADK adds one span for a group of parallel calls, beside the span of each.
    if (operation?.startsWith('(merged')) return;

    const trace = asId(member(span, 'traceId'));
    const runId = asId(attributes['gen_ai.conversation.id']) ?? trace;
    const id = asId(member(span, 'spanId'));
    // Exporters write spans in any order and may send one twice, so a span with an id stands alone.
    const run = id === undefined && runId !== undefined ? transcript.run(runId) : transcript.newRun(runId);
    const time = asTime(member(span, 'startTimeUnixNano'));
    run.message(span);
    const request = { id: `${trace ?? ''}/${id ?? ''}`, operation, time };
    run.call({ ...request, arguments: firstOf(attributes, ARGUMENTS) });
  };

  return (entry) => {
    const resources = member(entry, 'resourceSpans') ?? entry.batches;
    let spans = 0;
    for (const resource of objectsIn(resources)) {
      for (const scope of objectsIn(
        member(resource, 'scopeSpans') ?? member(resource, 'instrumentationLibrarySpans'),
      )) {
        for (const span of objectsIn(scope.spans)) read(span);
        spans++;
      }
    }
    return spans > 0 || (resources !== undefined && resources !== entry.batches);
  };
}
