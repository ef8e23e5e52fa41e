// Anthropic's Messages API: `tool_use` blocks, and those that the provider ran itself or on an MCP server.
import { type JsonObject, objectsIn } from '../../../core/call/json';
import type { MessageFormat } from '../format';
import { asId, asObject, asText, isFailingCode } from '../members';
import type { Request, Result } from '../call';

export const isToolUse = ({ type }: JsonObject) => /^(?:server_|mcp_)?tool_use$/.test(asText(type) ?? '');

/** Each of the provider's tools has its own type, such as `web_search_tool_result`. */
export const isToolResult = ({ type }: JsonObject) => asText(type)?.endsWith('tool_result') === true;

export function requestOf(block: JsonObject, time?: number): Request {
  const service = block.type === 'server_tool_use' ? 'anthropic' : asText(block.server_name);
  return { id: asId(block.id), operation: asText(block.name), arguments: block.input, service, time };
}

export function resultOf(block: JsonObject, time?: number): Result {
  const { type, return_code: code } = asObject(block.content);
  const failed = block.is_error === true || asText(type)?.endsWith('_error') === true || isFailingCode(code);
  return { status: failed ? 'error' : 'ok', answer: block.content, time };
}

export const anthropicMessages: MessageFormat = {
  name: 'anthropic-messages',
  title: 'Anthropic Messages',
  read(message, run, time) {
    for (const block of objectsIn(message.content)) {
      if (isToolUse(block)) run.call(this.name, requestOf(block, time));
      else if (isToolResult(block)) run.result(asId(block.tool_use_id), resultOf(block, time));
    }
    return false;
  },
};
