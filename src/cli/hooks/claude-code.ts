import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isObject, type JsonObject } from '../../core/call/json';
import { unlessFailing } from './unless-failing';
import { type CodingAgent, IN_BACKGROUND, splitMcpName, textOrNone } from './coding-agent';

const INTERRUPTED = 'The call was interrupted, so it may have taken effect in part.';

const reply = (members: JsonObject) => ({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...members } });
const decide = (permissionDecision: string) => (permissionDecisionReason: string) =>
  reply({ permissionDecision, permissionDecisionReason });

export const claudeCode: CodingAgent = {
  name: 'claude-code',
  title: 'Claude Code',
  mcpClient: 'claude-code',

  events: {
    prompt: 'UserPromptSubmit',
    before: 'PreToolUse',
    after: ['PostToolUse', 'PostToolUseFailure'],
    batch: 'PostToolBatch',
    end: 'SessionEnd',
  },
  usualSeconds: 600,

  mcpTool: splitMcpName,
  keepsLongNames: true,
  // The event's `cwd` follows each `cd`.
  project: ({ members }) => textOrNone(process.env.CLAUDE_PROJECT_DIR) ?? members.cwd,
  callId: ({ members }) => members.tool_use_id,
  launchId({ members: { transcript_path: transcript, agent_id: id } }) {
    if (typeof transcript !== 'string' || typeof id !== 'string') return undefined;
    const file = join(transcript.replace(/\.jsonl$/, ''), 'subagents', `agent-${id}.meta.json`);
    // Without the file, the launch's answer still names the subagent.
    return unlessFailing(() => (JSON.parse(readFileSync(file, 'utf8')) as JsonObject).toolUseId);
  },
  outcome({ name, tool, members: { tool_response: answer, error, is_interrupt } }) {
    if (name === 'PostToolUseFailure') {
      return is_interrupt === true
        ? { status: 'unknown', answer: error, note: INTERRUPTED }
        : { status: 'error', answer: error };
    }
    const { interrupted, backgroundTaskId, status } = isObject(answer) && !tool.startsWith('mcp__') ? answer : {};
    if (interrupted === true) return { status: 'unknown', answer, note: INTERRUPTED };
    if (typeof backgroundTaskId === 'string') return { status: 'unknown', answer, note: IN_BACKGROUND.command };
    if (status === 'async_launched' || status === 'remote_launched' || status === 'teammate_spawned') {
      return { status: 'unknown', answer, note: IN_BACKGROUND.subagent };
    }
    return { status: 'ok', answer };
  },

  replies: {
    // Without it, the model is told the hook's whole command before the reason.
    deny: decide('deny'),
    allow: decide('allow'),
    ask: decide('ask'),
    // With no decision, Claude Code's own permissions judge the new arguments.
    change: (_asked, updatedInput) => reply({ updatedInput }),
  },
};
