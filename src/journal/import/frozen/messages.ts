// The calls that release 0.1 found in a message of OpenAI chat, OpenAI Responses or Anthropic Messages.
import { isObject, type Json, type JsonObject } from './json';
import { asId, asObject, asText, objectsIn } from './members';
import type { Request } from './transcript';

/** The members that hold a built-in tool's arguments, when it has no `action` or `operation`. */
const ARGUMENTS = ['queries', 'code', 'container_id', 'revised_prompt', 'actions'];

export const isCallItem = ({ type }: JsonObject) => asText(type)?.endsWith('_call') === true;
export const isResultItem = ({ type }: JsonObject) => /(?:_call|^tool_search)_output$/.test(asText(type) ?? '');

function argumentsOf(item: JsonObject): Json {
  if (item.type === 'custom_tool_call') return { input: item.input ?? '' };
  const given = item.arguments ?? [item.action, item.operation].find(isObject);
  return given ?? Object.fromEntries(Object.entries(item).filter(([key]) => ARGUMENTS.includes(key)));
}

export function itemRequest(item: JsonObject, time?: number): Request {
  const type = asText(item.type) ?? '';
  const isNamed = ['function_call', 'custom_tool_call', 'mcp_call', 'tool_call'].includes(type);
  return {
    id: asId(item.call_id ?? item.id),
    operation: isNamed ? asText(item.name) : type.replace(/_call$/, ''),
    arguments: argumentsOf(item),
    time,
  };
}

function chatRequest(call: JsonObject): Request {
  const id = asId(call.id);
  if (isObject(call.custom)) {
    return { id, operation: asText(call.custom.name), arguments: { input: call.custom.input ?? '' } };
  }
  const named = isObject(call.function) ? call.function : call;
  return { id, operation: asText(named.name), arguments: named.arguments ?? named.args };
}

export const isToolUse = ({ type }: JsonObject) => /^(?:server_|mcp_)?tool_use$/.test(asText(type) ?? '');

/** Each of the provider's tools has its own type, such as `web_search_tool_result`. */
export const isToolResult = ({ type }: JsonObject) => asText(type)?.endsWith('tool_result') === true;

export function blockRequest(block: JsonObject, time?: number): Request {
  return { id: asId(block.id), operation: asText(block.name), arguments: block.input, time };
}

function chatCalls(message: JsonObject): JsonObject[] {
  if (/^(?:tool|function)$/i.test(asText(message.role) ?? '')) return [];
  const calls = [message.tool_calls ?? []].flat().map(asObject);
  return calls.length === 0 && isObject(message.function_call) ? [message.function_call] : calls;
}

export function requestsIn(message: JsonObject, time?: number): Request[] {
  return [
    ...chatCalls(message).map((call) => ({ ...chatRequest(call), time })),
    ...(isCallItem(message) ? [itemRequest(message, time)] : []),
    ...objectsIn(message.content)
      .filter(isToolUse)
      .map((block) => blockRequest(block, time)),
  ];
}
