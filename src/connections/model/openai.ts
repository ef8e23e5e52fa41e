import { dataOrText } from '../../core/call/data-or-text';
import { stringifyExact } from '../../core/call/exact-json';
import { isObject, type Json, type JsonObject, objectsIn } from '../../core/call/json';
import type { Dialect, ToolCall, Turn } from './dialect';

const UNFINISHED = new Map<Json | undefined, Turn['unfinished']>([
  ['length', 'truncated'],
  ['content_filter', 'declined'],
]);

/** Chat Completions, as OpenAI, OpenRouter, Ollama and llama.cpp serve it. */
export const openai: Dialect = {
  path: (base) => `${base.replace(/\/chat\/completions$/, '') || '/v1'}/chat/completions`,

  headers: (key): Record<string, string> => (key === '' ? {} : { authorization: `Bearer ${key}` }),

  mostTools: 128,

  body: ({ model, instructions, tools, messages }) => ({
    model,
    messages: [{ role: 'system', content: instructions }, ...messages],
    // An empty list is refused.
    tools:
      tools.length === 0
        ? undefined
        : tools.map(({ name, description, schema }) => ({
            type: 'function',
            function: { name, description, parameters: schema },
          })),
  }),

  read(answer) {
    const [choice] = isObject(answer) ? objectsIn(answer.choices) : [];
    if (!isObject(choice?.message) || choice.error) return undefined;
    const { content, refusal, tool_calls, reasoning_content, reasoning_details } = choice.message;
    const asked = objectsIn(tool_calls).map((given) => ({ given, call: callOf(given) }));
    const text = textOf(content) || textOf(refusal);
    return {
      text,
      calls: asked.map(({ call }) => call),
      unfinished: refusal ? 'declined' : UNFINISHED.get(choice.finish_reason),
      messages: [
        {
          role: 'assistant',
          content: text,
          ...(asked.length > 0 && { tool_calls: asked.map(({ given, call }) => echoOf(given, call)) }),
          // Reasoning models refuse to go on without their own reasoning, even an empty one, or the signatures beside each call.
          ...(typeof reasoning_content === 'string' ? { reasoning_content } : {}),
          ...(reasoning_details ? { reasoning_details } : {}),
        },
      ],
    };
  },

  results: (results) => results.map(({ id, text }) => ({ role: 'tool', tool_call_id: id, content: text })),
};

export function textOf(content: Json | undefined): string {
  if (typeof content === 'string') return content;
  return objectsIn(content)
    .map((part) => textOf(part.text))
    .join('');
}

/** Local servers leave out the id, give arguments as an object, or give none for a tool that takes none. */
function callOf(given: JsonObject): ToolCall {
  const { name, arguments: args = null } = isObject(given.function) ? given.function : {};
  return {
    id: textOf(given.id) || `call_${crypto.randomUUID().slice(0, 8)}`,
    name: textOf(name),
    arguments: args === null || args === '' ? {} : args,
  };
}

function echoOf(given: JsonObject, { id, name, arguments: args }: ToolCall): JsonObject {
  return { ...given, id, type: 'function', function: { name, arguments: validArguments(args) } };
}

/** Servers parse the calls in a conversation, and one malformed call would fail every later request. */
export function validArguments(args: Json): string {
  const text = typeof args === 'string' ? args : stringifyExact(args);
  return isObject(dataOrText(text)) ? text : '{}';
}
