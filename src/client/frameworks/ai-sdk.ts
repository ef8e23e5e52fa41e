// Tools of the Vercel AI SDK, versions 6 and 7.
import { isBlocked } from '../blocked.js';
import type { Step } from '../requests.js';
import { type AiSdkSchema, orBlocked, parseAsAiSdk } from '../schemas.js';
import { copyOf, type Host, listOf, membersOf, showsBlock, textOf } from './host.js';

export interface AiSdkTool {
  inputSchema?: AiSdkSchema;
  outputSchema?: AiSdkSchema;
  execute: (
    input: unknown,
    options?: { toolCallId?: string; abortSignal?: AbortSignal; messages?: unknown },
  ) => unknown;
  toModelOutput?: (result: { output: unknown }) => unknown;
}

const isStream = (value: unknown): value is AsyncIterable<unknown> => Symbol.asyncIterator in Object(value);

async function* valuesOf(result: unknown): AsyncGenerator {
  if (isStream(result)) yield* result;
  else yield result;
}

function stepsOf(messages: unknown, host: Host): Step[] {
  return listOf(messages).flatMap((message): Step[] => {
    const { role, content } = membersOf(message);
    if (role === 'user') return [{ text: textOf(content), key: message as object }];
    if (role !== 'tool') return [];
    return listOf(content).map((part) => {
      const { toolCallId, toolName, output } = membersOf(part);
      const { type, value } = membersOf(output);
      const succeeded = type === 'text' || type === 'json' || type === 'content';
      return { resultOf: toolCallId, ran: host.guards(toolName) && succeeded && !showsBlock(value) };
    });
  });
}

export function guardAiSdkTool(host: Host, name: string, tool: AiSdkTool): AiSdkTool {
  const { toModelOutput, outputSchema } = tool;
  const start: AiSdkTool['execute'] = (input, options) => {
    host.read(stepsOf(options?.messages, host));
    const work = (decided: unknown) => {
      const result = tool.execute(decided, options);
      return isStream(result) ? valuesOf(result) : result;
    };
    return host.call(name, input, work, {
      callId: options?.toolCallId,
      signal: options?.abortSignal,
      parse: (changed) => parseAsAiSdk(tool.inputSchema, changed),
    });
  };
  async function* stream(...args: Parameters<typeof start>) {
    yield* valuesOf(await start(...args));
  }
  async function last(...args: Parameters<typeof start>) {
    let result: unknown;
    for await (result of stream(...args));
    return result;
  }
  return copyOf(tool, {
    // The SDK must see at once whether a tool streams, and that is before the decision.
    execute: tool.execute.constructor.name === 'AsyncGeneratorFunction' ? stream : last,
    // Stored messages are checked against it.
    outputSchema: outputSchema && orBlocked(outputSchema),
    toModelOutput:
      toModelOutput &&
      ((result) =>
        isBlocked(result.output) ? { type: 'json', value: result.output } : toModelOutput.call(tool, result)),
  });
}
