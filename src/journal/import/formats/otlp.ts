// Tool spans in OTLP/JSON, with its names in camelCase or snake_case: those of OpenTelemetry's GenAI and MCP conventions,
// of OpenInference, and of Vercel's AI SDK.
import { type Json, type JsonObject, objectsIn } from '../../../core/call/json';
import { DEPTH } from '../../../core/call/limits';
import type { LogFormat } from '../format';
import { asId, asObject, asText, asTime } from '../members';
import type { Result } from '../call';
import type { Transcript } from '../transcript';
import { UNREAD } from '../unknown-shapes';
import { TracePrompts } from './otlp-prompts';

export const OPEN_INFERENCE = { name: 'openinference', title: 'OpenInference' };

const ARGUMENTS = [
  'gen_ai.tool.call.arguments',
  'gen_ai.tool.args',
  'gcp.vertex.agent.tool_call_args',
  'gen_ai.tool.arguments',
  'gen_ai.tool.input',
  'tool_arguments',
  'ai.toolCall.args',
  'input.value',
];
const ANSWERS = [
  'gen_ai.tool.call.result',
  'gen_ai.tool.result',
  'gcp.vertex.agent.tool_response',
  'gen_ai.tool.output',
  'tool_response',
  'ai.toolCall.result',
  'output.value',
];
const SPAN_NAME = /^(?:(?:gen_ai\.)?execute_tool|tools\/call|ai\.toolCall)(?: (.+))?$/;
const CALL_IDS = ['gen_ai.tool.call.id', 'ai.toolCall.id', 'tool_call.id', 'tool.id'];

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

/** Some libraries keep a call's arguments and answer in the span's events. */
function fromEvent(span: JsonObject, name: string, key: string): Json | undefined {
  const event = objectsIn(span.events).find((each) => each.name === name);
  return event && attributesOf(event.attributes)[key];
}

function resultOf(span: JsonObject, attributes: JsonObject): Result {
  const { code, message } = asObject(span.status);
  const kind = asText(attributes['error.type']);
  const failed = kind !== undefined || /^2$|error$/i.test(asId(code) ?? '');
  const [start, end] = ['startTimeUnixNano', 'endTimeUnixNano'].map((name) => Number(member(span, name)) / 1e6);
  return {
    status: failed ? 'error' : 'ok',
    answer: firstOf(attributes, ANSWERS) ?? fromEvent(span, 'gen_ai.choice', 'message'),
    note: failed ? (asText(message) ?? kind) : undefined,
    ms: start && end && end >= start ? Math.round(end - start) : undefined,
  };
}

/** A span with its attributes read. Only a tool's has an `operation` and `requests`. */
interface Span {
  span: JsonObject;
  attributes: JsonObject;
  operation?: string;
  service?: string;
  requests?: string[];
}

/** Other conventions mark a tool's span with an attribute such as `traceloop.span.kind`. */
const saysTool = ([key, value]: [string, Json]) =>
  /\.(?:kind|type)$/.test(key) && asText(value)?.toLowerCase() === 'tool';

function toolSpanOf({ span, attributes, service }: Span, transcript: Transcript): Span | undefined {
  const named = SPAN_NAME.exec(asText(span.name) ?? '');
  const isOpenInference = attributes['openinference.span.kind'] === 'TOOL';
  if (!named && !isOpenInference && attributes['gen_ai.operation.name'] !== 'execute_tool') {
    if (Object.entries(attributes).some(saysTool)) transcript.problem(UNREAD);
    return undefined;
  }
  const given = firstOf(attributes, ['gen_ai.tool.name', 'ai.toolCall.name', 'tool.name']);
  const operation = asText(given) ?? named?.[1] ?? (isOpenInference ? asText(span.name) : undefined);
  // Google's ADK adds one span for a group of parallel calls, beside the span of each.
  return operation?.startsWith('(merged') ? undefined : { span, attributes, operation, service };
}

const idOf = (span: JsonObject, name: string) => {
  const id = asId(member(span, name));
  return id && `${asId(member(span, 'traceId')) ?? ''}/${id}`;
};

/** A server's span of a call takes the id of the client's, which is its parent and may be in another file. */
function callIdOf({ span, operation }: Span, byId: Map<string | undefined, Span>): string | undefined {
  const parentId = idOf(span, 'parentSpanId');
  const parent = parentId === undefined ? undefined : byId.get(parentId);
  const isServer = /^2$|server$/i.test(asId(span.kind) ?? '');
  if (!parent || parent.operation !== operation)
    return (isServer && !parent ? parentId : undefined) ?? idOf(span, 'spanId');
  const outerId = idOf(parent.span, 'parentSpanId');
  return outerId !== undefined && byId.get(outerId)?.operation === operation ? outerId : parentId;
}

function readSpan(tool: Span, id: string | undefined, transcript: Transcript): void {
  const { span, attributes, operation, service } = tool;
  const runId = asId(attributes['gen_ai.conversation.id'] ?? attributes['session.id'] ?? member(span, 'traceId'));
  // Exporters write spans in any order and may send one twice, so a span with an id stands alone.
  const run = id === undefined && runId !== undefined ? transcript.run(runId) : transcript.newRun(runId);
  const args = firstOf(attributes, ARGUMENTS) ?? fromEvent(span, 'gen_ai.tool.message', 'content');
  const isOpenInference = 'openinference.span.kind' in attributes;
  const isFreeText = args === attributes['input.value'] && typeof args === 'string' && !/^\s*\{/.test(args);
  const own = idOf(span, 'spanId');
  const request = {
    id,
    operation,
    service,
    arguments: isFreeText ? { input: args } : args,
    uncaptured: args === undefined || args === '__REDACTED__',
    time: asTime(member(span, 'startTimeUnixNano')),
    liveId: asId(firstOf(attributes, CALL_IDS)) ?? '',
    labels: { model: asText(firstOf(attributes, ['gen_ai.request.model', 'llm.model_name'])) },
    ...(id !== undefined && ({ unique: true, anyAnswer: true } as const)),
    origin: own !== id && /^2$|server$/i.test(asId(span.kind) ?? '') ? own : undefined,
  };
  run.ended = true;
  if (tool.requests) run.thread.requests = [];
  for (const text of tool.requests ?? []) run.request(text);
  run.call(isOpenInference ? OPEN_INFERENCE.name : otlp.name, request, resultOf(span, attributes));
}

const startOf = ({ span }: Span) => Number(member(span, 'startTimeUnixNano') ?? 0);

function readBatch(entry: JsonObject, transcript: Transcript, prompts: TracePrompts): boolean {
  const resources = member(entry, 'resourceSpans') ?? entry.batches;
  if (resources === undefined) return false;
  const scopes = objectsIn(resources).flatMap((resource) => {
    const service = asText(attributesOf(asObject(resource.resource).attributes)['service.name']);
    const given = member(resource, 'scopeSpans') ?? member(resource, 'instrumentationLibrarySpans');
    return objectsIn(given).map((scope) =>
      objectsIn(scope.spans).map((span): Span => ({ span, service, attributes: attributesOf(span.attributes) })),
    );
  });
  const spans = scopes.flat().map((each) => ({ each, tool: toolSpanOf(each, transcript) }));
  for (const { each, tool } of spans.toSorted((a, b) => startOf(a.each) - startOf(b.each))) {
    const trace = asId(member(each.span, 'traceId')) ?? '';
    if (tool) tool.requests = prompts.take(trace);
    else prompts.note(trace, each.attributes);
  }
  const tools = spans.flatMap(({ tool }) => tool ?? []);
  const byId = new Map(tools.map((tool) => [idOf(tool.span, 'spanId'), tool]));
  for (const tool of tools) readSpan(tool, callIdOf(tool, byId), transcript);
  return scopes.length > 0 || resources !== entry.batches;
}

export const otlp: LogFormat = {
  name: 'otlp',
  title: 'OpenTelemetry OTLP/JSON',
  open(transcript) {
    const prompts = new TracePrompts();
    return (entry) => readBatch(entry, transcript, prompts);
  },
};
