// The real Claude Code, Codex and Gemini CLI, each with an empty environment and home, and a scripted model on 127.0.0.1.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { listen } from './http';

const PACKAGES = resolve(import.meta.dirname, '../../../node_modules');

export const FILE_SERVER = join(PACKAGES, '@modelcontextprotocol/server-filesystem/dist/index.js');

export const bareEnvironment = (home) => ({ HOME: home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` });

function writeSettings(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** The package's own launcher is put in place by an install script, and those are not run. */
const CLAUDE = ['', '-musl']
  .map((libc) => join(PACKAGES, `@anthropic-ai/claude-code-${process.platform}-${process.arch}${libc}/claude`))
  .find(existsSync);
export const CODEX = join(PACKAGES, '@openai/codex/bin/codex.js');

export const PROMPT = 'Go on, please.';
/** A conversation that begins with this follows the model's second script. */
const SUBAGENT_PROMPT = 'Help out.';

function start(command, args, cwd, env) {
  const child = spawn(command, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (printed += text));
  return { stop: () => child.kill(), ended: once(child, 'close').then(([code]) => ({ code, printed })) };
}

function sendEvents(response, events) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(
    events.map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`).join(''),
  );
}

/** Makes one call of `script` a turn. `told` holds what the model has been given as each call's result. */
async function scriptedModel([script, subagentScript], resultsIn, eventsFor) {
  const model = { told: [], requests: [] };
  const server = await listen(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(404).end();
    const body = await json(request);
    model.requests.push(body);
    const told = resultsIn(body);
    const users = (body.messages ?? body.input ?? []).filter(({ role }) => role === 'user');
    if (JSON.stringify(users).includes(JSON.stringify(SUBAGENT_PROMPT))) {
      return sendEvents(response, eventsFor(subagentScript[told.length], `sub_${model.requests.length}`));
    }
    // A request without tools is the agent's own, such as for a title.
    if (!body.tools?.length) return sendEvents(response, eventsFor(undefined, 'aside'));
    model.told = told;
    sendEvents(response, eventsFor(script[told.length], told.length));
  });
  return Object.assign(model, server);
}

export const claudeCode = {
  name: 'claude-code',
  shell: (command) => ({ name: 'Bash', input: { command } }),
  write: (file_path) => ({ name: 'Write', input: { file_path, content: 'x' } }),
  mcp: (server, name, input) => ({ name: `mcp__${server}__${name}`, input }),
  launch: {
    name: 'Agent',
    input: { description: 'help', prompt: SUBAGENT_PROMPT, subagent_type: 'general-purpose', run_in_background: true },
  },
  model: (...scripts) =>
    scriptedModel(
      scripts,
      ({ messages }) =>
        messages
          .flatMap(({ content }) => content)
          .flatMap(({ type, content }) => (type === 'tool_result' ? JSON.stringify(content) : [])),
      (call, turn) => [
        {
          type: 'message_start',
          message: {
            id: `msg_${crypto.randomUUID()}`,
            role: 'assistant',
            model: 'scripted',
            content: [],
            usage: { input_tokens: 1, output_tokens: 1 },
          },
        },
        {
          type: 'content_block_start',
          index: 0,
          content_block: call
            ? { type: 'tool_use', id: `toolu_01Ab3Cd5Ef7G${turn}`, name: call.name, input: {} }
            : { type: 'text', text: '' },
        },
        {
          type: 'content_block_delta',
          index: 0,
          delta: call
            ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
            : { type: 'text_delta', text: 'Done.' },
        },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } },
        { type: 'message_stop' },
      ],
    ),
  configure(home, _model, servers = {}) {
    const mcpServers = Object.entries(servers).map(([name, [command, ...args]]) => [name, { command, args }]);
    writeSettings(join(home, 'mcp.json'), JSON.stringify({ mcpServers: Object.fromEntries(mcpServers) }));
  },
  /** Claude Code's own permissions deny a call that changes something, unless `allowed` has its tool. */
  start: (home, cwd, model, allowed = ['Bash', 'Write', 'mcp__files']) =>
    start(
      CLAUDE,
      [
        '-p',
        PROMPT,
        '--permission-mode',
        'default',
        '--mcp-config',
        join(home, 'mcp.json'),
        '--allowedTools',
        'Read',
        ...allowed,
      ],
      cwd,
      {
        ...bareEnvironment(home),
        ANTHROPIC_API_KEY: 'made-up',
        ANTHROPIC_BASE_URL: model.origin,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        CLAUDE_CODE_TMPDIR: home,
        ENABLE_TOOL_SEARCH: 'false',
      },
    ),
};

export const codex = {
  name: 'codex',
  shell: (cmd, workdir?) => ({
    type: 'function_call',
    name: 'exec_command',
    arguments: JSON.stringify({ cmd, workdir, login: false }),
  }),
  mcp: (server, name, args) => ({
    type: 'function_call',
    namespace: `mcp__${server}`,
    name,
    arguments: JSON.stringify(args),
  }),
  launch: {
    type: 'function_call',
    namespace: 'multi_agent_v1',
    name: 'spawn_agent',
    arguments: JSON.stringify({ message: SUBAGENT_PROMPT }),
  },
  model: (...scripts) =>
    scriptedModel(
      scripts,
      ({ input }) => input.filter(({ type }) => /_call_output$/.test(type)).map(({ output }) => JSON.stringify(output)),
      (call, turn) => [
        { type: 'response.created', response: { id: `resp_${turn}` } },
        {
          type: 'response.output_item.done',
          item: call
            ? { ...call, call_id: `call_${turn}` }
            : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] },
        },
        { type: 'response.completed', response: { id: `resp_${turn}` } },
      ],
    ),
  configure(home, model, servers = {}) {
    const lines = [
      'model = "scripted"',
      'model_provider = "scripted"',
      'check_for_update_on_startup = false',
      'analytics.enabled = false',
      'features = { plugins = false, remote_plugin = false, apps = false, daemon_auto_start = false, shell_snapshot = false }',
      `model_providers.scripted = { name = "scripted", base_url = "${model.origin}/v1", wire_api = "responses" }`,
      ...Object.entries(servers).map(
        ([name, [command, ...args]]) =>
          `mcp_servers.${name} = { command = "${command}", args = ${JSON.stringify(args)}, required = true, default_tools_approval_mode = "approve", startup_timeout_sec = 60 }`,
      ),
    ];
    writeSettings(join(home, '.codex/config.toml'), lines.join('\n'));
  },
  // The flag stands for the trust that a user gives a hook in Codex's own screen.
  start: (home, cwd) =>
    start(
      process.execPath,
      [
        CODEX,
        'exec',
        '--skip-git-repo-check',
        '--dangerously-bypass-hook-trust',
        '--sandbox',
        'danger-full-access',
        PROMPT,
      ],
      cwd,
      bareEnvironment(home),
    ),
};

export const gemini = {
  name: 'gemini',
  shell: (command) => ({ name: 'run_shell_command', args: { command } }),
  mcp: (server, name, args) => ({ name: `mcp_${server}_${name}`, args }),
  write: (file_path) => ({ name: 'write_file', args: { file_path, content: 'x' } }),
  model: (...scripts) =>
    scriptedModel(
      scripts,
      ({ contents }) =>
        contents
          .flatMap(({ parts }) => parts)
          .flatMap(({ functionResponse: result }) => (result ? JSON.stringify(result.response) : [])),
      (call) => [
        {
          candidates: [
            {
              content: { role: 'model', parts: [call ? { functionCall: call } : { text: 'Done.' }] },
              finishReason: 'STOP',
            },
          ],
        },
      ],
    ),
  configure(home, _model, servers = {}) {
    const settings = {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
      tools: { useRipgrep: false },
      mcpServers: Object.fromEntries(
        Object.entries(servers).map(([name, [command, ...args]]) => [name, { command, args }]),
      ),
    };
    writeSettings(join(home, '.gemini/settings.json'), JSON.stringify(settings, null, 2));
  },
  start: (home, cwd, model) =>
    start(
      process.execPath,
      [
        join(PACKAGES, '@google/gemini-cli/bundle/gemini.js'),
        '--yolo',
        '--model',
        'gemini-2.5-flash',
        '--prompt',
        PROMPT,
      ],
      cwd,
      {
        ...bareEnvironment(home),
        GEMINI_API_KEY: 'made-up',
        GOOGLE_GEMINI_BASE_URL: model.origin,
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_CLI_NO_RELAUNCH: 'true',
      },
    ),
};
