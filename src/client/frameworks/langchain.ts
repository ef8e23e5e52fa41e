// Tools of LangChain, which LangGraph runs too.
import { isBlocked } from '../blocked.js';
import type { Step } from '../requests.js';
import { parseAsLangChain } from '../schemas.js';
import { copyOf, type Host, listOf, membersOf, showsBlock, textOf } from './host.js';

interface Config {
  toolCall?: { id?: string };
  signal?: AbortSignal;
  state?: { messages?: unknown };
  metadata?: { langgraph_checkpoint_ns?: string };
}

export interface LangChainTool {
  name: string;
  responseFormat?: string;
  _call: (input: unknown, manager?: unknown, config?: Config) => unknown;
}

function stepsOf({ state, metadata }: Config, host: Host): Step[] {
  // A graph that runs inside another's tool is a subagent, whose prompt is not the user's.
  if (/(?:^|\|)tools:[^|]*\|/.test(metadata?.langgraph_checkpoint_ns ?? '')) return [];
  return listOf(state?.messages ?? state).flatMap((message): Step[] => {
    const { type, content, id, name, status, tool_call_id: resultOf, additional_kwargs: more } = membersOf(message);
    if (type === 'tool') return [{ resultOf, ran: host.guards(name) && status !== 'error' && !showsBlock(content) }];
    // Middleware marks what it writes in the user's place, such as a summary.
    if (type !== 'human' || membersOf(more).lc_source !== undefined) return [];
    return [{ text: textOf(content), key: typeof id === 'string' ? id : (message as object) }];
  });
}

export function guardLangChainTool(host: Host, tool: LangChainTool): LangChainTool {
  return copyOf(tool, {
    async _call(input, manager, config) {
      host.read(stepsOf(config ?? {}, host));
      // A tool without a schema takes one string, which the model sends as `input`.
      const bare = typeof input !== 'object';
      const result = await host.call(
        tool.name,
        (bare ? { input } : input) as { input?: unknown },
        (decided) => tool._call(bare ? decided.input : decided, manager, config),
        {
          callId: config?.toolCall?.id,
          signal: config?.signal,
          async parse(changed) {
            const parsed = await parseAsLangChain(tool, changed);
            return bare ? { input: parsed } : parsed;
          },
          failedInFramework: (message) =>
            membersOf(message).status === 'error' && membersOf(message).tool_call_id !== undefined,
        },
      );
      return isBlocked(result) && tool.responseFormat === 'content_and_artifact' ? [result, undefined] : result;
    },
  });
}
