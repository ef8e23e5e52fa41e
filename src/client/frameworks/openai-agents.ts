// Function tools of OpenAI Agents. The SDK shows them no conversation, so requests come by `guard.request()`.
import type { Host } from './host.js';
import { watchForFailure } from './openai-failure.js';
import { standIn } from './stand-in.js';

export interface OpenAiTool {
  name: string;
  invoke: (
    context: object,
    input: string,
    details?: { toolCall?: { callId?: string }; signal?: AbortSignal },
  ) => unknown;
  /** Only a tool made by `asTool()` has this. */
  on?: (...listening: unknown[]) => unknown;
}

export function guardOpenAiTool(host: Host, tool: OpenAiTool): OpenAiTool {
  const guarded: OpenAiTool = {
    ...tool,
    invoke(context, input, details) {
      let caught = false;
      const work = (decided: string) =>
        watchForFailure(
          tool.name,
          () => (caught = true),
          () => tool.invoke(context, decided, details),
        );
      return host.call(tool.name, input, work, {
        callId: details?.toolCall?.callId,
        signal: details?.signal,
        // Outside a run there is no span, and only the SDK's default wording shows a failure.
        failedInFramework: (result) =>
          caught || (typeof result === 'string' && result.startsWith('An error occurred while running the tool')),
        // A nested agent that waits for an approval gives no text.
        paused: (result) => tool.on !== undefined && result === '',
      });
    },
  };
  if (tool.on) {
    // The SDK's own returns the unguarded tool.
    guarded.on = (...listening) => {
      tool.on?.(...listening);
      return guarded;
    };
  }
  standIn(guarded, tool);
  standIn(guarded.invoke, tool.invoke);
  return guarded;
}
