// Whether an agent's hooks will fire, as `status` and `connect` say it, held against the real agents.
import { spawn, spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND, scratch } from './command';
import { bareEnvironment, claudeCode, CODEX } from './e2e/support/coding-agents';

const SLOW = 60_000;

function user(files = {}) {
  const home = realpathSync(scratch());
  const project = join(home, 'project');
  mkdirSync(project);
  const write = (name, text) => {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  const options = { env: bareEnvironment(home), cwd: project, encoding: 'utf8' };
  const command = (...args) => spawnSync(process.execPath, [COMMAND, ...args], options);
  const change = (name, from, to) => write(name, readFileSync(join(home, name), 'utf8').replaceAll(from, to));
  return { home, project, options, write, change, command, status: () => command('status').stdout };
}

const [USER, PROJECT, LOCAL] = [
  '.claude/settings.json',
  'project/.claude/settings.json',
  'project/.claude/settings.local.json',
];

test.each([
  [{ [USER]: '{"later": 1, "permissions": {"allow": ["Read", 5]}, "env": {"A": 1}}' }, undefined],
  [{ [PROJECT]: '{"disableAllHooks": true}', [LOCAL]: '{"disableAllHooks": false}' }, undefined],
  [{ [PROJECT]: '{"disableAllHooks": true, "model": 5}' }, undefined],
  [{ [PROJECT]: '{"disableAllHooks": true}' }, '"disableAllHooks" is true'],
  [{ [USER]: '{\n// Mine.\n"model": "sonnet"}' }, 'a comment'],
  [{ [USER]: '{"cleanupPeriodDays": "30"}' }, '"cleanupPeriodDays" is mistyped'],
  [{ [USER]: '{"permissions": {"allow": "Read"}}' }, '"permissions.allow" is mistyped'],
  [{ [USER]: '{"hooks": {"PreToolUse": [{"command": "true"}]}}' }, '"hooks.PreToolUse.0.hooks" is mistyped'],
  [{ [USER]: '{"env": {"CLAUDE_CODE_SIMPLE": "1"}}' }, 'CLAUDE_CODE_SIMPLE is set'],
])(
  'the real Claude Code agrees about %j',
  async (files, cause) => {
    const { home, project, command, status } = user(files);
    const connected = command('connect', 'claude-code');
    expect(connected.status).toBe(cause ? 1 : 0);
    expect(connected.stderr).toContain(cause ?? '');
    expect(status()).toContain(cause ?? 'Claude Code (claude-code): guarded');

    // With no relay, a hook that fires blocks the call.
    const model = await claudeCode.model([claudeCode.shell('touch ran.txt')]);
    claudeCode.configure(home, model);
    await claudeCode.start(home, project, model).ended;
    model.close();
    expect(model.told).toHaveLength(1);
    expect(existsSync(join(project, 'ran.txt'))).toBe(cause !== undefined);
  },
  SLOW,
);

/** What the real Codex knows of its hooks. */
async function codexHooks({ project, options }) {
  const child = spawn(process.execPath, [CODEX, 'app-server'], { ...options, stdio: ['pipe', 'pipe', 'ignore'] });
  onTestFinished(() => void child.kill());
  const send = (id, method, params) => child.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
  send(1, 'initialize', { clientInfo: { name: 'test', version: '1' } });
  send(2, 'hooks/list', { cwds: [project] });
  for await (const line of createInterface(child.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 2) return result.data[0].hooks;
  }
}

test(
  'Codex is guarded once it trusts the hooks as they are, and until they are switched off',
  async () => {
    const config = '.codex/config.toml';
    const world = user({ [config]: 'analytics.enabled = false\n[features]\nplugins = false\napps = false\n' });
    const { home, command, status, change } = world;
    command('connect', 'codex');
    expect(status()).toContain('not trusted');
    for (const { key, currentHash } of await codexHooks(world)) {
      appendFileSync(join(home, config), `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\nenabled = true\n`);
    }
    expect((await codexHooks(world)).map(({ trustStatus }) => trustStatus)).toEqual(Array(4).fill('trusted'));
    expect(status()).toContain('Codex (codex): guarded');

    change('.codex/hooks.json', '--wait 40', '--wait 41');
    expect(status()).toContain('not trusted');
    change(config, 'enabled = true', 'enabled = false');
    expect(status()).toContain('The PreToolUse hook is disabled');
    change(config, '[features]\n', '[features]\r\n"hooks"=false # For now.\r\n');
    expect(status()).toContain('hooks = false');
    expect(command('connect', 'codex')).toMatchObject({ status: 1, stderr: expect.stringContaining('hooks = false') });
  },
  SLOW,
);

test(
  'Gemini CLI is guarded in a folder that it trusts, unless the project switches hooks off',
  () => {
    const { home, project, command, status, write } = user();
    command('connect', 'gemini');
    expect(status()).toContain('until you trust that folder');
    write('.gemini/trustedFolders.json', JSON.stringify({ [home]: 'TRUST_FOLDER' }));
    expect(status()).toContain('Gemini CLI (gemini): guarded');
    write('.gemini/trustedFolders.json', JSON.stringify({ [home]: 'TRUST_FOLDER', [project]: 'DO_NOT_TRUST' }));
    expect(status()).toContain('until you trust that folder');
    write('project/.gemini/settings.json', '{"hooksConfig": {"enabled": false}}');
    expect(status()).toContain('"hooksConfig.enabled" is false');
  },
  SLOW,
);

test.each([
  ['hook.cjs', 'moved.cjs', 'moved.cjs, which is gone'],
  ['/.okay-guard', '/other', 'look for the relay in'],
  ['UserPromptSubmit', 'Stop', 'No hook sees every UserPromptSubmit event'],
  ['"hooks": [', '"matcher": "Bash", "hooks": [', 'No hook sees every PreToolUse event'],
  ['\n}', ',\n}', 'not valid JSON'],
])(
  'hooks in which %j became %j are not taken for working',
  (from, to, cause) => {
    const { command, status, change } = user();
    command('connect', 'claude-code');
    change(USER, from, to);
    expect(status()).toContain(cause);
  },
  SLOW,
);
