// Each framework's tools are recognised by their shape, so none of the frameworks is a dependency.
import { type AiSdkTool, guardAiSdkTool } from './ai-sdk.js';
import { type Host, membersOf } from './host.js';
import { guardLangChainTool, type LangChainTool } from './langchain.js';
import { guardOpenAiTool, type OpenAiTool } from './openai-agents.js';

export function guardTools<T extends object>(tools: T, guard: Omit<Host, 'guards'>): T {
  const entries: [string, unknown][] = Object.entries(tools);
  const names = new Set<unknown>(entries.map(([key, tool]) => membersOf(tool).name ?? key));
  const host: Host = { ...guard, guards: (name) => names.has(name) };
  const guarded = entries.map(([key, tool]): [string, object] => {
    const { name = key, type, execute, invoke, _call } = membersOf(tool);
    if (_call) return [key, guardLangChainTool(host, tool as LangChainTool)];
    if (invoke && type === 'function') return [key, guardOpenAiTool(host, tool as OpenAiTool)];
    if (execute && !Array.isArray(tools)) return [key, guardAiSdkTool(host, key, tool as AiSdkTool)];
    throw new TypeError(
      `okay-guard cannot guard the tool ${String(name)}: it has no function that runs here. ` +
        'To use it unguarded, add it beside the guarded tools.',
    );
  });
  return (Array.isArray(tools) ? guarded.map(([, tool]) => tool) : Object.fromEntries(guarded)) as T;
}
