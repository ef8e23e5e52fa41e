import { isObject, type Json } from '../../core/call/json';
import { jsonText } from '../../core/journal/canonical';
import { dataOrText } from '../http/body';

/**
 * A tool's result without MCP's wrapping, where that loses nothing, so that it reads well and a policy's
 * `mask customer.phone` finds its path. The call has finished, so whatever its result holds is kept.
 */
export function answerOf(result: Json): Json {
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
