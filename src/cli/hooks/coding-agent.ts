import type { Json, JsonObject } from '../../core/call/json';
import type { ReportMessage } from '../../core/remote/messages';

/** One of an agent's hook events about a tool call. */
export interface ToolEvent {
  name: string;
  tool: string;
  /** The whole event, for what is particular to one agent. */
  members: JsonObject;
}

/** An MCP server, and a tool's name there. */
export type McpTool = Record<'server' | 'tool', string>;

/** How a coding agent talks to its hooks. */
export interface CodingAgent {
  /** As the command and the journal spell it. */
  name: 'claude-code' | 'codex' | 'gemini';
  title: string;
  /** How it names itself to an MCP server. */
  mcpClient: string;

  /** `batch` lists the calls that the model made together, once all of them are over. */
  events: { prompt: string; before: string; after: string[]; batch?: string; end: string };
  /** How long it waits for a hook whose entry does not say. */
  usualSeconds: number;

  /** Undefined for one of the agent's own tools. */
  mcpTool(event: ToolEvent): McpTool | undefined;
  /** True if its transcripts name an MCP tool as its hooks do, with the server in front. */
  keepsLongNames?: true;
  /** The folder in which the session began. The event's `cwd` is where this call runs. */
  project(event: ToolEvent): Json | undefined;
  /** True if its events leave out the model's argument `workdir`, which is then put back. */
  dropsWorkdir?: true;
  /** The agent's id for the call, which the event after it repeats. Absent if its events have none. */
  callId?(event: ToolEvent): Json | undefined;
  /** For a subagent's call, the agent's id for the call that launched that subagent. */
  launchId?(event: ToolEvent): Json | undefined;
  outcome(event: ToolEvent): ReportMessage | Promise<ReportMessage>;

  /** What a hook prints for each thing that it can tell this agent. */
  replies: {
    /** Beside exit code 2. */
    deny?(reason: string): JsonObject;
    /** Skips the agent's own prompt. */
    allow?(reason: string): JsonObject;
    /** Shows the agent's own prompt. */
    ask?(question: string): JsonObject;
    /** Runs the approver's arguments. Undefined if it cannot use these. */
    change?(asked: JsonObject, approved: JsonObject): JsonObject | undefined;
  };
}

export const IN_BACKGROUND = {
  command: 'The command went on in the background.',
  subagent: 'The subagent went on in the background.',
};

/** Reads `mcp__server__tool`. */
export function splitMcpName({ tool: name }: ToolEvent): McpTool | undefined {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  return server === undefined || tool === undefined ? undefined : { server, tool };
}

/** Undefined for anything but a text with something in it. */
export const textOrNone = (value: unknown) => (typeof value === 'string' && value !== '' ? value : undefined);
