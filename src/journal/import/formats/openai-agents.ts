// The history and the saved state of OpenAI's Agents SDK for JavaScript. The SDK for Python keeps Responses items.
import { type Json, type JsonObject, objectsIn } from '../../../core/call/json';
import type { MessageFormat } from '../format';
import { asId, asObject, asText } from '../members';
import { isCallItem, requestOf, resultOf } from './openai-responses';

/** What the SDK tells the model when a tool throws, or a person refuses it. */
const FAILED =
  /^(?:An error occurred while (?:running the tool|parsing tool arguments)|Tool execution was not approved)/;

/** The items of a saved `RunState`, which also holds copies of them elsewhere. */
export function stateItems({ originalInput: input, generatedItems }: JsonObject): Json[] {
  if (!Array.isArray(generatedItems)) return [];
  const items = objectsIn(generatedItems).filter(({ type }) => type !== 'tool_approval_item');
  const opening = typeof input === 'string' ? [{ role: 'user', content: input }] : objectsIn(input);
  return [...opening, ...items.map(({ rawItem }) => asObject(rawItem))];
}

export const openaiAgents: MessageFormat = {
  name: 'openai-agents',
  title: 'OpenAI Agents',
  read(item, run, time) {
    const id = asId(item.callId);
    if (item.type === 'hosted_tool_call') {
      const { type, server_label: server, name, action } = asObject(item.providerData);
      if (type === 'mcp_list_tools' || type === 'mcp_approval_request') return true;
      const operation = asText(type === 'mcp_call' ? name : item.name)?.replace(/_call$/, '');
      const request = {
        id: asId(item.id),
        operation,
        arguments: item.arguments ?? action,
        service: asText(server) ?? 'openai',
        time,
      };
      const status =
        item.status === 'failed' ? 'error' : (item.status ?? 'completed') === 'completed' ? 'ok' : 'unknown';
      run.call(this.name, request, { status, answer: item.output });
    } else if (id === undefined) return false;
    else if (isCallItem(item)) run.call(this.name, { ...requestOf(item, time), id });
    else {
      const { type, text } = asObject(item.output);
      const answer = type === 'text' ? text : item.output;
      const failed = item.status === 'incomplete' || FAILED.test(asText(answer) ?? '');
      run.result(id, { answer, time, status: failed ? 'error' : resultOf(item).status });
    }
    return true;
  },
};
