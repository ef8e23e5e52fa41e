import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { isObject, type Json, type JsonObject } from '../../core/call/json';
import { exitCodeInOutput, NO_EXIT_CODE, saysFailure } from '../../journal/import/formats/codex-outcomes';
import { unlessFailing } from './unless-failing';
import { type CodingAgent, IN_BACKGROUND, splitMcpName, textOrNone } from './coding-agent';

/** Its first line names the session's folder before the long instructions. */
const HEAD_BYTES = 16_384;
/** A command's end is on one line with up to a megabyte of its output. */
const TAIL_BYTES = 8 * 2 ** 20;
/** Codex writes its transcript in the background, so the line may come just after the event. */
const PAUSES_MS = [0, 20, 80, 200];

/** Empty if Codex keeps no transcript of this session. */
function readTranscript(path: Json | undefined, part: 'head' | 'tail'): Buffer {
  let file: number | undefined;
  try {
    file = openSync(textOrNone(path) ?? '', 'r');
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(Math.min(size, part === 'head' ? HEAD_BYTES : TAIL_BYTES));
    readSync(file, bytes, 0, bytes.length, part === 'head' ? 0 : size - bytes.length);
    return bytes;
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** Only the last line about the call counts, because some models use an id again in each turn. */
function exitCodeIn(tail: Buffer, callId: string): number | undefined {
  const at = tail.lastIndexOf(JSON.stringify(callId));
  if (at < 0) return undefined;
  const end = tail.indexOf('\n', at);
  // The line may still be being written.
  return unlessFailing(() => {
    const line = tail.toString('utf8', tail.lastIndexOf('\n', at) + 1, end < 0 ? undefined : end);
    const { payload } = JSON.parse(line) as { payload: JsonObject };
    const { exit_code: code, output } = isObject(payload.item) ? payload.item : payload;
    return typeof code === 'number' ? code : exitCodeInOutput(output);
  });
}

async function exitCodeOf({ transcript_path: path, tool_use_id: callId }: JsonObject): Promise<number | undefined> {
  if (typeof path !== 'string' || typeof callId !== 'string') return undefined;
  for (const ms of PAUSES_MS) {
    if (ms > 0) await pause(ms);
    const code = exitCodeIn(readTranscript(path, 'tail'), callId);
    if (code !== undefined) return code;
  }
  return undefined;
}

export const codex: CodingAgent = {
  name: 'codex',
  title: 'Codex',
  mcpClient: 'codex-mcp-client',

  events: { prompt: 'UserPromptSubmit', before: 'PreToolUse', after: ['PostToolUse'], end: 'SessionEnd' },
  usualSeconds: 600,

  mcpTool: splitMcpName,
  // A command's `cwd` is the `workdir` that the model chose, which must not pass for the project.
  project({ members: { cwd, transcript_path: path } }) {
    if (path === undefined) return cwd;
    const [, named] = /^[^\n]*?"cwd":("(?:[^"\\]|\\.)*")/.exec(readTranscript(path, 'head').toString()) ?? [];
    return named && (JSON.parse(named) as string);
  },
  dropsWorkdir: true,
  callId: ({ members }) => members.tool_use_id,
  async outcome({ tool, members }) {
    const answer = members.tool_response;
    if (tool === 'spawn_agent') return { status: 'unknown', answer, note: IN_BACKGROUND.subagent };
    if (tool !== 'Bash') {
      const failed = tool === 'apply_patch' ? saysFailure(answer) : isObject(answer) && answer.isError === true;
      return { status: failed ? 'error' : 'ok', answer };
    }
    const code = await exitCodeOf(members);
    if (code === undefined) return { status: 'unknown', answer, note: NO_EXIT_CODE };
    return code === 0 ? { status: 'ok', answer } : { status: 'error', answer, note: `Its exit code was ${code}.` };
  },

  // Codex takes `ask`, and `allow` without new arguments, for a hook's failure.
  replies: {},
};
