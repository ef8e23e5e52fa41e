// The items of OpenAI's Responses API. A call is any `…_call`, and its result the matching `…_output`.
import { isObject, type Json, type JsonObject } from '../../../core/call/json';
import type { MessageFormat } from '../format';
import { asId, asObject, asText, isFailingCode } from '../members';
import type { Request, Result } from '../call';

/** The tools that the provider runs. One item holds both the call and, in this member, its result. */
const HOSTED = new Map([
  ['web_search_call', 'results'],
  ['file_search_call', 'results'],
  ['code_interpreter_call', 'outputs'],
  ['image_generation_call', 'result'],
  ['mcp_call', 'output'],
]);

/** The members that hold a built-in tool's arguments, when it has no `action` or `operation`. */
const ARGUMENTS = ['queries', 'code', 'container_id', 'revised_prompt', 'actions'];

export const isCallItem = ({ type }: JsonObject) => asText(type)?.endsWith('_call') === true;
export const isResultItem = ({ type }: JsonObject) => /(?:_call|^tool_search)_output$/.test(asText(type) ?? '');

/** A search that the provider ran has no `call_id`, and its two items have different ids of their own. */
export const idOf = (item: JsonObject) => (item.call_id === null ? undefined : asId(item.call_id ?? item.id));

function argumentsOf(item: JsonObject): Json {
  if (item.type === 'custom_tool_call') return { input: item.input ?? '' };
  const given = item.arguments ?? [item.action, item.operation].find(isObject);
  return given ?? Object.fromEntries(Object.entries(item).filter(([key]) => ARGUMENTS.includes(key)));
}

export function requestOf(item: JsonObject, time?: number): Request {
  const type = asText(item.type) ?? '';
  const isNamed = ['function_call', 'custom_tool_call', 'mcp_call', 'tool_call'].includes(type);
  return {
    id: idOf(item),
    operation: isNamed ? asText(item.name) : type.replace(/_call$/, ''),
    arguments: argumentsOf(item),
    service: asText(item.server_label) ?? (HOSTED.has(type) ? 'openai' : asText(item.namespace)),
    time,
  };
}

/** The result that a call's own item holds, if the provider ran it. */
export function hostedResultOf(item: JsonObject): Result | undefined {
  const member = HOSTED.get(asText(item.type) ?? '');
  if (member === undefined) return undefined;
  if (item.error || item.status === 'failed') return { status: 'error', answer: item.error ?? undefined };
  const answer = item[member] ?? undefined;
  if (answer !== undefined || (item.status ?? 'completed') === 'completed') return { status: 'ok', answer };
  return { status: 'unknown', note: 'The transcript shows this call before it had ended.' };
}

export function resultOf(item: JsonObject, time?: number): Result {
  const answer = item.output ?? item.tools;
  const exits = Array.isArray(answer) ? answer.map((part) => asObject(asObject(part).outcome)) : [];
  const failed =
    item.status === 'failed' ||
    asObject(answer).success === false ||
    exits.some(({ type, exit_code: code }) => type === 'timeout' || isFailingCode(code));
  return { status: failed ? 'error' : 'ok', answer, time };
}

export const openaiResponses: MessageFormat = {
  name: 'openai-responses',
  title: 'OpenAI Responses',
  read(item, run, time) {
    if (isCallItem(item)) run.call(this.name, requestOf(item, time), hostedResultOf(item));
    else if (isResultItem(item)) run.result(idOf(item), resultOf(item, time));
    return false;
  },
};
