// One shape for an MCP tool's answer, however the call came in, so that a policy's `answer(…).total` and
// `mask customer.phone` find their paths. Both functions give exact JSON.
import { jsonText } from '../journal/canonical';
import { dataOrText } from './data-or-text';
import { isObject, type Json } from './json';

const GEMINI_FRAME = /^<untrusted_context>\n([^]*)\n<\/untrusted_context>$/;
const CODEX_HEADER = /^Wall time: [\d.]+ seconds\nOutput:\n?/;

/** A result of `tools/call` without MCP's wrapping, where that loses nothing. Whatever else it holds is kept. */
export function mcpAnswer(result: Json): Json {
  if (!isObject(result)) return result;
  const content = result.content ?? [];
  const structuredContent = result.structuredContent ?? undefined;
  const blocks = Array.isArray(content) ? content : [content];
  const [first] = blocks;
  const text = blocks.length === 1 && isObject(first) && first.type === 'text' ? first.text : undefined;
  const said = typeof text === 'string' ? dataOrText(text) : undefined;
  if (structuredContent === undefined) return said ?? { content };
  const saysNoMore = blocks.length === 0 || (said !== undefined && jsonText(said) === jsonText(structuredContent));
  return saysNoMore ? structuredContent : { content, structuredContent };
}

/** The same for a result as a coding agent tells it to a hook or a transcript, in wrappings of its own. */
export function mcpAnswerFromAgent(reported: Json): Json {
  if (typeof reported === 'string') return dataOrText(unframed(reported));
  if (Array.isArray(reported)) return mcpAnswer({ content: reported.flatMap(asBlocks) });
  if (!isObject(reported)) return reported;
  if (Array.isArray(reported.content) || reported.structuredContent !== undefined) return mcpAnswer(reported);
  const inner = reported.Ok ?? reported.output;
  return inner !== undefined && Object.keys(reported).length === 1 ? mcpAnswerFromAgent(inner) : reported;
}

const unframed = (text: string) => text.replace(CODEX_HEADER, '').replace(GEMINI_FRAME, '$1');

/** None for a part that is only Codex's header. */
function asBlocks(part: Json): Json[] {
  if (!isObject(part) || typeof part.text !== 'string') return [part];
  const text = unframed(part.text);
  return text === '' && CODEX_HEADER.test(part.text) ? [] : [{ type: 'text', text }];
}
