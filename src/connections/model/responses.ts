import { isObject, objectsIn } from '../../core/call/json';
import type { Dialect } from './dialect';
import { openai, textOf, validArguments } from './openai';

/** OpenAI's Responses. Nothing is stored at the provider, so each reply goes back whole, with its sealed reasoning. */
export const responses: Dialect = {
  path: (base) => `${base.replace(/\/(responses|chat\/completions)$/, '') || '/v1'}/responses`,

  headers: (key) => openai.headers(key),

  mostTools: openai.mostTools,
  takesImages: true,

  body: ({ model, instructions, tools, messages }) => ({
    model,
    instructions,
    input: messages,
    store: false,
    include: ['reasoning.encrypted_content'],
    // A strict tool, which is the default here, would have every optional argument made required.
    tools: tools.map(({ name, description, schema }) => ({
      type: 'function',
      name,
      description,
      parameters: schema,
      strict: false,
    })),
  }),

  read(answer) {
    if (!isObject(answer) || !Array.isArray(answer.output) || answer.error) return undefined;
    const items = objectsIn(answer.output);
    const parts = items.filter(({ type }) => type === 'message').flatMap(({ content }) => objectsIn(content));
    const { reason } = isObject(answer.incomplete_details) ? answer.incomplete_details : {};
    const declined = reason === 'content_filter' || parts.some(({ type }) => type === 'refusal');
    return {
      text: parts.map(({ text, refusal }) => textOf(text ?? refusal)).join('\n\n'),
      calls: items
        .filter(({ type }) => type === 'function_call')
        .map(({ call_id, name, arguments: args = '' }) => ({
          id: textOf(call_id),
          name: textOf(name),
          arguments: args,
        })),
      unfinished: declined ? 'declined' : answer.status === 'incomplete' ? 'truncated' : undefined,
      messages: items.map((item) =>
        item.type === 'function_call' ? { ...item, arguments: validArguments(item.arguments ?? '') } : item,
      ),
    };
  },

  results: (results) =>
    results.map(({ id, text, images }) => ({
      type: 'function_call_output',
      call_id: id,
      output:
        images.length === 0
          ? text
          : [
              { type: 'input_text', text },
              ...images.map(({ type, data }) => ({ type: 'input_image', image_url: `data:${type};base64,${data}` })),
            ],
    })),
};
