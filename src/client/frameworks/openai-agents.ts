// Function tools of OpenAI Agents.
import type { Step } from '../requests.js';
import { type Host, listOf, membersOf, showsBlock, textOf } from './host.js';
import { isInsideTool, watchForFailure } from './openai-context.js';
import { standIn } from './stand-in.js';

interface Agent {
  on?: (event: 'agent_start', listener: (context: object, agent: unknown, input?: unknown) => void) => unknown;
}

export interface OpenAiTool {
  name: string;
  invoke: (context: object, input: string, details?: { toolCall?: { callId?: string }; signal?: AbortSignal }) => unknown;
  isEnabled?: boolean | ((context: object, agent?: Agent) => unknown);
  /** Only a tool made by `asTool()` has this. */
  on?: unknown;
}

/** By a run's context, the guards that want its conversation. */
const readers = new WeakMap<object, Set<Host>>();
const watched = new WeakSet<Agent>();

function stepsOf(input: unknown, host: Host): Step[] {
  return listOf(input).flatMap((item): Step[] => {
    const { type, role, content, callId, name, output } = membersOf(item);
    if (role === 'user') return [{ text: textOf(content), key: item as object }];
    if (type !== 'function_call_result') return [];
    return [{ resultOf: callId, ran: host.guards(name) && !showsBlock(membersOf(output).text ?? output) }];
  });
}

/** A tool is never shown the conversation, but an agent announces it as it starts. */
function watch(host: Host, context: object, agent?: Agent): void {
  readers.set(context, (readers.get(context) ?? new Set<Host>()).add(host));
  if (!agent || watched.has(agent)) return;
  watched.add(agent);
  agent.on?.('agent_start', (started, _, input) => {
    for (const reader of readers.get(started) ?? []) reader.read(isInsideTool() ? [] : stepsOf(input, reader));
  });
}

export function guardOpenAiTool(host: Host, tool: OpenAiTool): OpenAiTool {
  const guarded: OpenAiTool = {
    ...tool,
    // The SDK asks this before each turn.
    isEnabled(context, agent) {
      watch(host, context, agent);
      return typeof tool.isEnabled === 'function' ? tool.isEnabled(context, agent) : (tool.isEnabled ?? true);
    },
    invoke(context, input, details) {
      if (details?.toolCall) host.resumed();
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
        failed: (result) =>
          caught || (typeof result === 'string' && result.startsWith('An error occurred while running the tool')),
        // A nested agent that waits for an approval gives no text.
        paused: (result) => tool.on !== undefined && result === '',
      });
    },
  };
  if (typeof tool.on === 'function') guarded.on = (...given: unknown[]) => (Reflect.apply(tool.on as () => void, tool, given), guarded);
  standIn(guarded, tool);
  standIn(guarded.invoke, tool.invoke);
  return guarded;
}
