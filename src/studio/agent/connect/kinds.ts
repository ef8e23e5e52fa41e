import { Braces, Code, Globe, Link, type LucideIcon, Server, Sparkles, SquareTerminal, Triangle } from 'lucide-react';
import { create } from 'zustand';
import { createSetting } from '../../kit/setting';
import { reportProblem } from '../../shell/problems';

/** A coding agent's id is also its name in the policy, and the word that `okay-guard connect` takes. */
export const KINDS = [
  { id: 'node', label: 'Node function', icon: Braces },
  { id: 'ai-sdk', label: 'Vercel AI SDK', icon: Triangle },
  { id: 'openai-agents', label: 'OpenAI Agents', icon: Sparkles },
  { id: 'langchain', label: 'LangChain', icon: Link },
  { id: 'claude-code', label: 'Claude Code', icon: SquareTerminal },
  { id: 'codex', label: 'Codex', icon: SquareTerminal },
  { id: 'gemini', label: 'Gemini CLI', icon: SquareTerminal },
  { id: 'mcp', label: 'MCP server', icon: Server },
  { id: 'page', label: 'Web page', icon: Globe },
  { id: 'python', label: 'Python', icon: Code },
  { id: 'curl', label: 'curl', icon: SquareTerminal },
] as const satisfies { id: string; label: string; icon: LucideIcon }[];

export type AgentKind = (typeof KINDS)[number]['id'];

export const CODING_AGENTS: readonly string[] = ['claude-code', 'codex', 'gemini'];

/** The kind of agent whose steps this tab shows. */
export const useChosen = create<{ kind?: AgentKind }>(() => ({}));

const lastChosen = createSetting<{ kind?: AgentKind }>('connect-kind', {});

export function choose(kind: AgentKind | undefined): void {
  useChosen.setState({ kind });
  lastChosen.set({ kind }).catch(reportProblem);
}

/** A pairing link opens in a new tab, where the user goes on with the steps that they had begun. */
export async function resumeSteps(): Promise<void> {
  await lastChosen.ready;
  useChosen.setState(({ kind }) => ({ kind: kind ?? lastChosen.get().kind }));
}
