// OpenAI's chat completions, and the many servers that speak them: `tool_calls`, and the older `function_call`.
import { isObject, type JsonObject } from '../../../core/call/json';
import type { MessageFormat } from '../format';
import { asId, asObject, asText } from '../members';
import type { Request } from '../call';

export function chatRequestOf(call: JsonObject): Request {
  const id = asId(call.id);
  if (isObject(call.custom)) {
    return { id, operation: asText(call.custom.name), arguments: { input: call.custom.input ?? '' } };
  }
  const named = isObject(call.function) ? call.function : call;
  return { id, operation: asText(named.name), arguments: named.arguments ?? named.args };
}

export const openaiChat: MessageFormat = {
  name: 'openai-chat',
  title: 'OpenAI chat',
  read(message, run, time) {
    if (/^(?:tool|function)$/i.test(asText(message.role) ?? '')) {
      const failed = message.is_error === true || message.status === 'error';
      run.result(
        asId(message.tool_call_id),
        { status: failed ? 'error' : 'ok', answer: message.content, time },
        asText(message.name),
      );
      return false;
    }
    const calls = [message.tool_calls ?? []].flat().map(asObject);
    if (calls.length === 0 && isObject(message.function_call)) calls.push(message.function_call);
    for (const call of calls) run.call(this.name, { ...chatRequestOf(call), time });
    return false;
  },
};
