// `okay-guard connect`, and the hook that it writes while there is no studio to ask.
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CODING_POLICY } from '../src/policy/recipes/coding';
import { COMMAND, scratch } from './command';

const AGENTS = [
  { name: 'claude-code', file: '.claude/settings.json', before: 'PreToolUse', after: 'PostToolUse', timeout: 3600 },
  { name: 'codex', file: '.codex/hooks.json', before: 'PreToolUse', after: 'PostToolUse', timeout: 3600 },
  { name: 'gemini', file: '.gemini/settings.json', before: 'BeforeTool', after: 'AfterTool', timeout: 3_600_000 },
];

function command(home, args, input = '', cwd = home) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], {
    env: { HOME: home },
    cwd,
    input,
    encoding: 'utf8',
  });
  return { code: status, out: stdout, err: stderr };
}

function homeWithSettings(file, text) {
  const home = join(scratch(), "ana's $HOME");
  mkdirSync(dirname(join(home, file)), { recursive: true });
  if (text !== undefined) writeFileSync(join(home, file), text);
  return { home, read: () => readFileSync(join(home, file), 'utf8') };
}

const event = (name) =>
  JSON.stringify({ hook_event_name: name, session_id: 's', tool_name: 'Bash', tool_input: {}, tool_use_id: 'c' });

function shell(line, input) {
  const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', line], { env: {}, input, encoding: 'utf8' });
  return { code: status, out: stdout, err: stderr };
}

test.each(AGENTS)(
  '$name: the hook that connect writes blocks whenever it cannot ask',
  ({ name, file, before, after, timeout }) => {
    const { home, read } = homeWithSettings(file);
    expect(command(home, ['connect', name])).toMatchObject({ code: 0, err: '' });
    const { hooks } = JSON.parse(read());
    const [first, last] = [hooks[before][0].hooks[0], hooks[after][0].hooks[0]];
    expect(first.timeout).toBe(timeout);
    expect(first.onFailure).toBe(name === 'gemini' ? undefined : 'block');

    const noRelay = shell(first.command, event(before));
    expect(noRelay).toMatchObject({ code: 2, out: name === 'claude-code' ? expect.stringContaining('"deny"') : '' });
    expect(noRelay.err).toContain(`${home}/.okay-guard/relay.json`);
    expect(noRelay.err).toContain('okay-guard studio --relay');
    for (const broken of [
      first.command.replace('hook.cjs', 'gone.cjs'),
      first.command.replace(process.execPath, '/gone'),
    ]) {
      expect(shell(broken, event(before))).toMatchObject({ code: 2, err: expect.stringContaining('could not run') });
    }
    expect(shell(last.command, event(after)).code).toBe(1);
    expect(shell(last.command, event(after).slice(0, 40)).code).toBe(1);
  },
);

test.each([
  ['', 'not whole JSON'],
  [event('PreToolUse').slice(0, -9), 'not whole JSON'],
  [Buffer.from(event('PreToolUse').replace('Bash', 'Bäsh'), 'latin1'), 'UTF-8'],
  ['[]', 'not a JSON object'],
  [event('PreToolUse').replace('"tool_input":{},', ''), 'no tool_input'],
  [event('BeforeTool'), 'no BeforeTool event'],
  [' '.repeat(65 * 2 ** 20), 'over 64 MB'],
])('input that is torn or malformed blocks, and the agent is told why (%#)', (input, cause) => {
  expect(command(scratch(), ['hook', 'codex'], input)).toEqual({
    code: 2,
    out: '',
    err: expect.stringContaining(cause),
  });
});

test.each([
  ['PostToolUse', 1, 'has no outcome'],
  ['PreToolUse', 2, 'over 64 MB'],
])('70 MB that say only at their end that they are a %s', { timeout: 60_000 }, (name, code, words) => {
  const members = { session_id: 's', tool_name: 'Read', tool_input: {}, tool_response: 'x'.repeat(70 * 2 ** 20) };
  const input = JSON.stringify({ ...members, hook_event_name: name });
  expect(command(scratch(), ['hook', 'claude-code'], input)).toMatchObject({
    code,
    err: expect.stringContaining(words),
  });
});

const THEIRS = `{
\t// Kept for the team.
\t"theme": "dark",
\t"hooks": {
\t\t"BeforeTool": [
\t\t\t{
\t\t\t\t"matcher": "write_file",
\t\t\t\t"hooks": [{ "type": "command", "command": "./lint.sh" }]
\t\t\t}
\t\t]
\t},
\t"limit": 12345678901234567890
}
`;

test.each([THEIRS, THEIRS.replaceAll('\n', '\r\n')])(
  'all else in the settings stays, and removing undoes it (%#)',
  (text) => {
    const { home, read } = homeWithSettings('.gemini/settings.json', text);
    command(home, ['connect', 'gemini']);
    const connected = read();
    for (const kept of ['// Kept for the team.', '12345678901234567890', './lint.sh'])
      expect(connected).toContain(kept);
    expect(connected.match(/ hook gemini /g)).toHaveLength(4);
    expect(command(home, ['connect', 'Gemini']).out).toContain('already');
    expect(read()).toBe(connected);
    expect(command(home, ['connect', 'gemini', '--remove']).out).toContain('Removed');
    expect(read().replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
  },
);

test('a linked file stays a link and keeps its mode, and a byte-order mark is no obstacle', () => {
  const { home, read } = homeWithSettings('.claude/settings.json');
  writeFileSync(join(home, 'real.json'), '\ufeff{"disableAllHooks": true}', { mode: 0o640 });
  symlinkSync(join(home, 'real.json'), join(home, '.claude/settings.json'));
  expect(command(home, ['connect', 'claude-code']).err).toContain('"disableAllHooks" is true');
  expect(Object.keys(JSON.parse(read()).hooks)).toEqual([
    'PreToolUse',
    'PostToolUse',
    'PostToolUseFailure',
    'PostToolBatch',
    'UserPromptSubmit',
    'SessionEnd',
  ]);
  expect(lstatSync(join(home, '.claude/settings.json')).isSymbolicLink()).toBe(true);
  expect(statSync(join(home, 'real.json')).mode & 0o777).toBe(0o640);
});

test.each([
  ['{\n"theme": \n}', 'line 3'],
  ['[]', 'not a JSON object'],
  ['{"hooks": {"PreToolUse": {}}}', 'not a list'],
  ['{"hooks": {}, "hooks": {"Stop": []}}', '"hooks" twice'],
  ['{"hooks": {"PreToolUse": [], "PreToolUse": []}}', '"PreToolUse" twice'],
])('settings that cannot be added to are left as they are: %s', (text, cause) => {
  const { home, read } = homeWithSettings('.codex/hooks.json', text);
  expect(command(home, ['connect', 'codex'])).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
  expect(read()).toBe(text);
});

test.each([
  ['{ // Ours.\n}', /a comment.*not guarded/],
  ['{"Stop": []}', /"Stop" is outside.*not guarded/],
  ['{"description": "See https://example.com/*"}', /^$/],
])('a file that Codex would skip gets a warning: %s', (text, warning) => {
  const { home } = homeWithSettings('.codex/hooks.json', text);
  expect(command(home, ['connect', 'codex']).err).toMatch(warning);
});

test.each([
  ['.codex', 'is a folder'],
  ['.codex/config.toml', 'is TOML'],
])('--settings %s is refused', (path, cause) => {
  const { home } = homeWithSettings('.codex/hooks.json');
  const result = command(home, ['connect', 'codex', '--settings', join(home, path)]);
  expect(result).toMatchObject({ code: 2, err: expect.stringContaining(cause) });
  expect(existsSync(join(home, '.codex/config.toml'))).toBe(false);
});

test('--print and a needless --remove write nothing', () => {
  const home = scratch();
  expect(Object.keys(JSON.parse(command(home, ['connect', 'codex', '--print']).out).hooks)).toContain('PreToolUse');
  expect(command(home, ['connect', 'codex', '--remove']).out).toContain('has no hooks');
  expect(existsSync(join(home, '.codex'))).toBe(false);
});

test('a link to a file that is not there yet stays a link', () => {
  const { home } = homeWithSettings('.claude/settings.json');
  symlinkSync('../dotfiles/claude.json', join(home, '.claude/settings.json'));
  expect(command(home, ['connect', 'claude-code']).code).toBe(0);
  expect(lstatSync(join(home, '.claude/settings.json')).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(home, 'dotfiles/claude.json'), 'utf8')).toContain('hook claude-code');
});

test('--ask-in terminal is refused for an agent whose hooks cannot ask', () => {
  const home = scratch();
  for (const name of ['connect', 'hook']) {
    const result = command(home, [name, 'codex', '--ask-in', 'terminal'], event('PreToolUse'));
    expect(result).toMatchObject({ code: 2, err: expect.stringContaining('cannot ask') });
  }
  expect(existsSync(join(home, '.codex'))).toBe(false);
});

test.each(AGENTS)('$name says where a question waits, and waits longer than the recipe', ({ name, before }) => {
  const [entry] = JSON.parse(command(scratch(), ['connect', name, '--print']).out).hooks[before][0].hooks;
  expect(entry.statusMessage ?? entry.name).toContain('a question waits for you at http://127.0.0.1:4750/');
  const waits = Array.from(
    CODING_POLICY.matchAll(/\bwithin (\d+)([mh])/g),
    ([, n, unit]) => n * (unit === 'h' ? 3600 : 60),
  );
  expect(Number(/--wait (\d+)/.exec(entry.command)[1])).toBeGreaterThan(Math.max(300, ...waits));
});

test.each([
  ['with no relay', JSON.stringify({ session_id: 's', hook_event_name: 'UserPromptSubmit', prompt: 'Hello' })],
  ['that is torn', '{"session_id": "s", "hook_event_name": "UserPromptSubmit", "prompt": "Hel'],
])('a prompt %s goes through, and is noted as owed', (_, input) => {
  const home = scratch();
  expect(command(home, ['hook', 'claude-code'], input)).toMatchObject({ code: 0, out: '' });
  expect(readdirSync(join(home, '.okay-guard/prompts'), { recursive: true })).toHaveLength(2);
});

test("a call's own text cannot make an event that is not read pass for one after a call", () => {
  const input = '{"session_id": "s", "tool_input": {"hook_event_name": "PostToolUse"}, "hook_event_name": "PreTo';
  expect(command(scratch(), ['hook', 'codex'], input).code).toBe(2);
  expect(command(scratch(), ['hook', 'codex'], event('PostToolUse').slice(0, -9)).code).toBe(1);
});
