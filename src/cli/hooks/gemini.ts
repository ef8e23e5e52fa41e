import { isObject } from '../../core/call/json';
import { type CodingAgent, IN_BACKGROUND } from './coding-agent';

/** What Gemini CLI writes after a failed command's output. A command's own output comes before it. */
const FAILED =
  /\n(?:Exit Code: (?!0\n)-?\d+|Signal: \w+)\n(?:Background PIDs: .*\n)?Process Group PGID: \d+(?:\n<\/\w+>)?(?:\n\n\[System\].*)?$/;
const STOPPED = /^(?:<\w+>\n)?Command was (?:automatically )?cancelled/;

export const gemini: CodingAgent = {
  name: 'gemini',
  title: 'Gemini CLI',
  mcpClient: 'gemini-cli-mcp-client',

  events: { prompt: 'BeforeAgent', before: 'BeforeTool', after: ['AfterTool'], end: 'SessionEnd' },
  usualSeconds: 60,

  mcpTool({ members: { mcp_context: context } }) {
    const { server_name: server, tool_name: tool } = isObject(context) ? context : {};
    return typeof server === 'string' && typeof tool === 'string' ? { server, tool } : undefined;
  },
  project: ({ members }) => members.cwd,
  outcome({ tool, members: { tool_response: response, tool_input: input } }) {
    const { llmContent: answer, error } = isObject(response) ? response : {};
    if (error !== undefined && error !== null) return { status: 'error', answer };
    if (tool !== 'run_shell_command' || typeof answer !== 'string') return { status: 'ok', answer };
    if (STOPPED.test(answer)) return { status: 'unknown', answer, note: 'The command was stopped before its end.' };
    if (FAILED.test(answer)) return { status: 'error', answer };
    return isObject(input) && input.is_background === true
      ? { status: 'unknown', answer, note: IN_BACKGROUND.command }
      : { status: 'ok', answer };
  },

  replies: {
    allow: (reason) => ({ decision: 'allow', reason }),
    ask: (reason) => ({ decision: 'ask', reason, systemMessage: reason }),
    // Gemini CLI may merge these into the model's arguments, which would bring back one that the approver removed.
    change: (asked, tool_input) =>
      Object.keys(asked).every((name) => Object.hasOwn(tool_input, name))
        ? { hookSpecificOutput: { hookEventName: 'BeforeTool', tool_input } }
        : undefined,
  },
};
