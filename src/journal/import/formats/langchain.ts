// LangChain's and LangGraph's messages: serialised (`lc`, `kwargs`), stored (`type`, `data`) or dumped as they are.
import { isObject, type Json, type JsonObject, objectsIn } from '../../../core/call/json';
import type { MessageFormat } from '../format';
import { asId, asObject, asText } from '../members';
import { chatRequestOf } from './openai-chat';

const ROLES = new Map([
  ['human', 'user'],
  ['ai', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
  ['system', 'system'],
]);

const roleOf = (kind: Json | undefined) =>
  ROLES.get(
    asText(kind)
      ?.replace(/Message(?:Chunk)?$/, '')
      .toLowerCase() ?? '',
  );

/** The messages that `langchainMessage` made. */
const own = new WeakSet<JsonObject>();

/** The same message with a `role` and `content` of its own, or undefined if it is none of LangChain's. */
export function langchainMessage(value: JsonObject): JsonObject | undefined {
  if ('role' in value) return undefined;
  const role = roleOf('lc' in value && Array.isArray(value.id) ? value.id.at(-1) : value.type);
  const fields = [value.kwargs, value.data, value].find(isObject);
  if (role === undefined || !fields || !('content' in fields)) return undefined;
  const message = { ...fields, role };
  own.add(message);
  return message;
}

export const langchain: MessageFormat = {
  name: 'langchain',
  title: 'LangChain',
  read(message, run, time) {
    if (!own.has(message)) return false;
    if (message.role === 'tool') {
      const status = message.status === 'error' ? 'error' : 'ok';
      run.result(asId(message.tool_call_id), { status, answer: message.content, time }, asText(message.name));
      return true;
    }
    const about = asObject(message.response_metadata);
    const model = asText(about.model_name ?? about.model);
    const parsed = [...objectsIn(message.tool_calls), ...objectsIn(message.invalid_tool_calls)];
    const calls = parsed.length > 0 ? parsed : objectsIn(asObject(message.additional_kwargs).tool_calls);
    for (const call of calls)
      run.call(this.name, { ...chatRequestOf(call), time, labels: model ? { model } : undefined });
    return calls.length > 0;
  },
};
