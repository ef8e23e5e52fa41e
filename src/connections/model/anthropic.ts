import { isObject, type Json, type JsonObject } from '../../core/call/json';
import type { Dialect, Image, Turn } from './dialect';

/** The API requires a limit on each reply. */
const MAX_TOKENS = 8192;

const UNFINISHED = new Map<Json | undefined, Turn['unfinished']>([
  ['max_tokens', 'truncated'],
  ['model_context_window_exceeded', 'truncated'],
  ['refusal', 'declined'],
]);

/** Anthropic's Messages. */
export const anthropic: Dialect = {
  path: (base) => `${base.replace(/\/v1(\/messages)?$/, '')}/v1/messages`,

  headers: (key) => ({
    ...(key !== '' && { 'x-api-key': key }),
    'anthropic-version': '2023-06-01',
    'anthropic-dangerous-direct-browser-access': 'true',
  }),

  needsPlainArgumentNames: true,
  takesImages: true,

  body: ({ model, instructions, tools, messages }) => ({
    model,
    max_tokens: MAX_TOKENS,
    system: instructions,
    messages,
    tools: tools.map(({ name, description, schema }) => ({ name, description, input_schema: schema })),
  }),

  read(answer) {
    if (!isObject(answer) || !Array.isArray(answer.content)) return undefined;
    // Thinking blocks must go back as they came. An empty text block is refused.
    const blocks = answer.content.filter(isObject).filter(({ text }) => text !== '');
    return {
      text: blocks.flatMap(({ text }) => (typeof text === 'string' ? [text] : [])).join('\n\n'),
      calls: blocks.flatMap(({ type, id, name, input = {} }) =>
        type === 'tool_use' && typeof id === 'string' && typeof name === 'string'
          ? [{ id, name, arguments: input }]
          : [],
      ),
      unfinished: UNFINISHED.get(answer.stop_reason),
      messages: [{ role: 'assistant', content: blocks }],
    };
  },

  results: (results) => [
    {
      role: 'user',
      content: results.map(({ id, text, images, failed }) => ({
        type: 'tool_result',
        tool_use_id: id,
        content: images.length === 0 ? text : [{ type: 'text', text }, ...images.map(imageBlock)],
        is_error: failed,
      })),
    },
  ],
};

function imageBlock({ type, data }: Image): JsonObject {
  return { type: 'image', source: { type: 'base64', media_type: type, data } };
}
