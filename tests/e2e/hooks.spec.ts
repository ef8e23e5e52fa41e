// Coding agents, set up by `okay-guard connect`, under the policy of a real tab.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { bareEnvironment, claudeCode, codex, FILE_SERVER, gemini, PROMPT } from './support/coding-agents';
import { COMMAND, connected, test } from './support/relay';
import {
  button,
  checkChain,
  download,
  downloadRecords,
  importCalls,
  openTab,
  savePolicy,
  textbox,
} from './support/studio';

const POLICY = `default block
allow write_file when path ends with "/allowed.md"
block write_file
block * when command contains "blocked"
ask * when command contains "asked"
allow *
keep requests
`;

function connect(relay, name, ...flags) {
  const [home, project] = ['user', 'project'].map((folder) => join(realpathSync(relay.home), folder));
  mkdirSync(project, { recursive: true });
  const words = (...args) => [COMMAND, ...args, '--home', relay.home];
  const options = { env: bareEnvironment(home), cwd: project };
  return {
    home,
    project,
    addHooks: () => expect(spawnSync(process.execPath, words('connect', name, ...flags), options).status).toBe(0),
    async command(...args) {
      const child = spawn(process.execPath, words(...args), options);
      const [out, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
      return { code, out };
    },
  };
}

/** Has the agent follow its scripts to their end. */
async function work(agent, { home, project, addHooks }, scripts, allowed?) {
  const model = await agent.model(...scripts);
  agent.configure(home, model);
  addHooks();
  const { code, printed } = await agent.start(home, project, model, allowed).ended;
  model.close();
  expect(code, printed).toBe(0);
}

async function changeAndApprove(page, args) {
  await button(page, 'Change the arguments').click({ timeout: 60_000 });
  await textbox(page, 'What to send instead').fill(JSON.stringify(args));
  await button(page, 'Approve').click();
}

const brief = ({ action, decision, person, outcome }) =>
  [action.service, action.operation, decision.effect, person?.verdict, outcome.status].filter(Boolean).join(' ');

const transcriptsIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(folder, name));

for (const [agent, tool, sessions] of [
  [claudeCode, 'Bash', '.claude/projects'],
  [codex, 'Bash', '.codex/sessions'],
  [gemini, 'run_shell_command', '.gemini/tmp'],
]) {
  test(`the real ${agent.name} runs what is allowed, waits for an approval, and runs nothing else`, async ({
    page,
    relay,
  }) => {
    await savePolicy(page, POLICY);
    await openTab(page, 'Agent');
    const { home, project, addHooks } = connect(relay, agent.name);
    const made = (name) => existsSync(join(project, name));
    const write = (name) => agent.mcp('files', 'write_file', { path: join(project, name), content: 'x' });
    const model = await agent.model([
      agent.shell('touch allowed.txt && echo made'),
      agent.shell('touch blocked.txt'),
      agent.shell('touch asked.txt'),
      agent.shell('echo no >&2; exit 3', home),
      write('allowed.md'),
      write('other.md'),
    ]);
    const guarded = [process.execPath, COMMAND, 'mcp', '--home', relay.home, '--service', 'files', '--'];
    agent.configure(home, model, { files: [...guarded, process.execPath, FILE_SERVER, project] });
    addHooks();
    const running = agent.start(home, project, model);
    try {
      await expect(button(page, 'Approve')).toBeEnabled({ timeout: 60_000 });
      expect(['allowed.txt', 'blocked.txt', 'asked.txt'].filter(made)).toEqual(['allowed.txt']);
      if (agent !== codex) await changeAndApprove(page, { command: 'touch asked.txt changed.txt' });
      else {
        // Codex takes other arguments only with an `allow`.
        await expect(button(page, 'Change the arguments')).toHaveCount(0);
        await button(page, 'Approve').click();
      }
      const { code, printed } = await running.ended;
      expect(code, printed).toBe(0);
    } finally {
      running.stop();
      model.close();
    }

    expect(['blocked.txt', 'asked.txt', 'allowed.md', 'other.md'].filter(made)).toEqual(['asked.txt', 'allowed.md']);
    expect(made('changed.txt')).toBe(agent !== codex);
    expect(model.told[1]).toMatch(/okay-guard did not allow this call.*line 4/);
    expect(model.told[1]).not.toContain('connect again');
    const records = await downloadRecords(page);
    const own = `${agent.name} ${tool}`;
    // The hook and `okay-guard mcp` both saw the first write, and it has one record.
    expect(records.map(brief)).toEqual([
      `${own} allow ok`,
      `${own} block not-sent`,
      `${own} ask approved ok`,
      `${own} allow error`,
      'files write_file allow ok',
      'files write_file block not-sent',
    ]);
    expect(records[0].action).toMatchObject({ agent: agent.name, via: 'relay', cwd: project, home });
    expect(records.map(({ action }) => action.requests)).toEqual([[PROMPT], [], [], [], [], []]);
    expect(JSON.stringify(records[0].outcome.answer)).toContain('made');
    expect(new Set(records.map(({ action }) => action.run)).size).toBe(1);
    if (agent === codex) {
      expect(records[3].outcome.note).toContain('exit code was 3');
      expect(records[3].action).toMatchObject({ cwd: project, workdir: home, arguments: { workdir: home } });
    } else expect(records[2].outcome.note).toBeUndefined();

    // Its own transcript tells the same six calls, in its own terms.
    expect(await importCalls(page, transcriptsIn(join(home, sessions)))).toMatch(
      /^Nothing imported: the 6 calls .* 6 calls were guarded live, and have no second record\.\s*$/,
    );
    expect(await checkChain(page)).toMatch(/^The journal is whole: 6 records/);
  });

  test(`the real ${agent.name} runs nothing once the relay is killed, and is told why`, async ({ relay }) => {
    const { home, project, addHooks } = connect(relay, agent.name);
    const model = await agent.model([agent.shell('touch ran.txt')]);
    agent.configure(home, model);
    addHooks();
    await relay.kill();
    await agent.start(home, project, model).ended;
    model.close();
    expect(existsSync(join(project, 'ran.txt'))).toBe(false);
    expect(model.told).toEqual([expect.stringContaining('okay-guard studio --relay')]);
  });
}

test('the real Claude Code skips its own prompt only after a fresh approval, and what it denies is not sent', async ({
  page,
  relay,
}) => {
  await savePolicy(page, POLICY);
  await openTab(page, 'Agent');
  const user = connect(relay, 'claude-code');
  const script = ['touch plain.txt', 'touch asked.txt', 'touch asked-again.txt'].map(claudeCode.shell);
  const ended = work(claudeCode, user, [script], []);
  await button(page, 'Approve').click({ timeout: 60_000 });
  await expect(page.getByText('touch asked-again.txt').first()).toBeVisible();
  await changeAndApprove(page, { command: 'touch changed.txt' });
  await ended;
  expect(readdirSync(user.project)).toEqual(['asked.txt']);
  const records = await downloadRecords(page);
  expect(records.map(brief)).toEqual([
    'claude-code Bash allow not-sent',
    'claude-code Bash ask approved ok',
    'claude-code Bash ask approved not-sent',
  ]);
  expect(records[0].outcome.note).toContain('Claude Code did not run the call');
});

test('the real Claude Code keeps its project after a cd, and says where a linked path leads', async ({
  page,
  relay,
}) => {
  await savePolicy(page, 'block * when writes ".git/**"\nblock * when writes outside "."\nallow *');
  const user = connect(relay, 'claude-code');
  const { home, project } = user;
  mkdirSync(join(project, '.git/hooks'), { recursive: true });
  mkdirSync(join(home, 'elsewhere'), { recursive: true });
  symlinkSync(join(home, 'elsewhere'), join(project, 'link'));
  const { shell, write } = claudeCode;
  const linked = join(project, 'link/new/a.txt');
  await work(claudeCode, user, [
    [shell('cd .git/hooks'), shell('touch x'), write(join(project, 'a.txt')), write(linked)],
  ]);
  const records = await downloadRecords(page);
  expect(records.map(({ decision }) => decision.rule.line)).toEqual([3, 1, 3, 2]);
  expect(records[1].action).toMatchObject({ cwd: project, workdir: join(project, '.git/hooks'), home });
  expect(records[3].action.links).toEqual({ [linked]: join(home, 'elsewhere/new/a.txt') });
  expect(readdirSync(join(home, 'elsewhere'))).toEqual([]);
});

for (const agent of [claudeCode, codex]) {
  test(`the real ${agent.name}: a subagent's prompt and its notice are no requests`, async ({ page, relay }) => {
    await savePolicy(page, 'keep requests\nallow *');
    // The agent ends its turn only once the subagent has had its own.
    const wait = agent.shell('for n in $(seq 90); do test -e helped && break; sleep 0.1; done; sleep 0.5');
    const scripts = [[agent.launch, wait, agent.shell('echo after')], [agent.shell('touch helped')]];
    await work(agent, connect(relay, agent.name), scripts);
    const records = await downloadRecords(page);
    expect(records.flatMap(({ action }) => action.requests)).toEqual([PROMPT]);
    expect(records.filter(({ action }) => action.requestsLost)).toEqual([]);
    const launch = records.find(({ action }) => action.operation === agent.launch.name);
    const { labels, run } = records.find(({ action }) => action.arguments.command === 'touch helped').action;
    expect(launch.outcome.status).toBe('unknown');
    expect(JSON.stringify(launch.outcome.answer)).toContain(labels.subagent_id);
    expect(run).toBe(launch.action.run);
    if (agent === claudeCode) expect(labels.parent).toBe(launch.action.labels.call);
  });
}

const PATCH =
  '*** Begin Patch\n*** Add File: src/new.txt\n+x\n*** Update File: old.txt\n@@\n-before\n+after\n*** End Patch';

for (const [agent, edits] of [
  [
    claudeCode,
    [
      claudeCode.write('src/new.txt'),
      { name: 'Read', input: { file_path: 'old.txt' } },
      { name: 'Edit', input: { file_path: 'old.txt', old_string: 'before', new_string: 'after' } },
    ],
  ],
  [codex, [codex.shell(`apply_patch <<'EOF'\n${PATCH}\nEOF`)]],
]) {
  test(`the real ${agent.name}: its run's page has the prompt, and the files that changed on disk`, async ({
    page,
    relay,
  }) => {
    await savePolicy(page, 'keep requests\nblock * when writes "kept.txt"\nallow *');
    const setup = connect(relay, agent.name);
    for (const name of ['old.txt', 'gone.txt', 'kept.txt']) writeFileSync(join(setup.project, name), 'before\n');
    const onDisk = () => {
      const names = readdirSync(setup.project, { recursive: true, encoding: 'utf8' }).filter((name) =>
        /^[^.].*\./.test(name),
      );
      return new Map(names.map((name) => [name, readFileSync(join(setup.project, name), 'utf8')]));
    };
    const before = onDisk();
    const commands = ['echo hi > note.txt && rm gone.txt', 'echo no > kept.txt', 'cat absent.txt'];
    await work(
      agent,
      setup,
      [[...edits, ...commands.map((command) => agent.shell(command))]],
      ['Bash', 'Write', 'Edit'],
    );
    const after = onDisk();
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (name) => before.get(name) !== after.get(name),
    );
    expect(changed.sort()).toEqual(['gone.txt', 'note.txt', 'old.txt', 'src/new.txt']);

    await openTab(page, 'Agent');
    await page.getByRole('table', { name: 'Recent runs' }).getByRole('link', { name: PROMPT }).click();
    const part = (name) => page.getByRole('region', { name, exact: true });
    await expect(page.getByRole('heading', { name: PROMPT })).toBeVisible();
    await expect(part('Files changed').getByRole('listitem')).toHaveText(
      changed.map((name) => new RegExp(`^${name} `)),
    );
    await part('Files changed').getByRole('button', { name: 'old.txt' }).click();
    await expect(part('Files changed')).toContainText('−before+after');
    await expect(part('Blocks')).toContainText('echo no > kept.txt');
    await expect(part('Failures')).toContainText(/cat absent.txt.*No such file/);
  });
}

for (const agent of [claudeCode, gemini]) {
  test(`the real ${agent.name} takes a question to its own prompt, where nobody is`, async ({ page, relay }) => {
    await savePolicy(page, POLICY);
    const user = connect(relay, agent.name, '--ask-in', 'terminal');
    await work(agent, user, [[agent.shell('touch plain.txt'), agent.shell('touch asked.txt')]]);
    expect(readdirSync(user.project)).toEqual(['plain.txt']);
    const [{ action }] = await downloadRecords(page);
    // With no terminal, Gemini CLI exits at the question and says nothing more.
    await relay.post('/v1/runs/end', { agent: agent.name, run: action.run });
    const [, asked] = await downloadRecords(page);
    expect(asked.person).toEqual({ verdict: 'handed-over', ms: 0 });
    expect(asked.outcome).toMatchObject({ status: agent === gemini ? 'unknown' : 'not-sent', ticket: 2 });
  });
}

/** Fires the hooks that `connect` wrote, as Claude Code would. */
function claudeHooks(relay, ...flags) {
  const { home, project, addHooks } = connect(relay, 'claude-code', ...flags);
  addHooks();
  const { hooks } = JSON.parse(readFileSync(join(home, '.claude/settings.json'), 'utf8'));
  return async (hook_event_name, members, extra = '') => {
    const child = spawn('/bin/sh', ['-c', hooks[hook_event_name][0].hooks[0].command + extra], { env: {} });
    child.stdin.end(JSON.stringify({ session_id: 's-1', cwd: project, hook_event_name, ...members }));
    const [out, err, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { code, out, err };
  };
}

const bash = (tool_use_id, command) => ({ tool_name: 'Bash', tool_input: { command }, tool_use_id });
const silent = { code: 0, out: '', err: '' };

test("Claude Code's rarer events leave the right records", async ({ page, relay }) => {
  await savePolicy(page, POLICY);
  await openTab(page, 'Agent');
  const fire = claudeHooks(relay);

  expect(await fire('PreToolUse', bash('t1', 'ls'))).toEqual(silent);
  const huge = { stdout: 'x'.repeat(70 * 2 ** 20) };
  expect(await fire('PostToolUse', { tool_response: huge, ...bash('t1', 'ls') })).toEqual(silent);

  const asked = fire('PreToolUse', bash('t2', 'echo asked'));
  await changeAndApprove(page, { command: 'echo changed' });
  expect(JSON.parse((await asked).out).hookSpecificOutput).toEqual({
    hookEventName: 'PreToolUse',
    updatedInput: { command: 'echo changed' },
  });
  await fire('PostToolUse', { ...bash('t2', 'echo asked'), tool_response: {} });

  expect((await fire('PreToolUse', bash('t3', 'echo asked'), ' --wait 2')).code).toBe(2);
  await expect(button(page, 'Approve')).toHaveCount(0);

  await fire('PreToolUse', bash('t4', 'sleep 9'));
  await fire('PreToolUse', { tool_name: 'mcp__notes__add', tool_input: { command: 'x' }, tool_use_id: 't5' });
  const interrupted = { ...bash('t4', 'sleep 9'), tool_response: '[Request interrupted by user for tool use]' };
  expect(await fire('PostToolBatch', { tool_calls: [interrupted] })).toEqual(silent);
  expect(await fire('SessionEnd', { reason: 'other' }, ' --wait 20')).toEqual(silent);

  const records = await downloadRecords(page);
  expect(records.map(({ action, outcome }) => `${action.labels.call} ${outcome.status}`)).toEqual([
    't1 ok',
    't2 ok',
    't3 not-sent',
    't4 unknown',
    't5 unknown',
  ]);
  expect(records[0].outcome.note).toContain('The answer was left out');
  expect(records[1].outcome.note).toContain('other arguments');
  expect(records[4].action).toMatchObject({
    service: 'notes',
    operation: 'mcp__notes__add',
    agent: 'claude-code',
    run: 's-1',
  });
});

test('a call that is handed over counts in budgets, live and in replay', async ({ page, relay }) => {
  const policy = 'block Bash when count(Bash in this run) >= 1\nask Bash because "It runs a command."';
  await savePolicy(page, policy);
  const fire = claudeHooks(relay, '--ask-in', 'terminal');
  expect(JSON.parse((await fire('PreToolUse', bash('t1', 'ls'))).out).hookSpecificOutput).toMatchObject({
    permissionDecision: 'ask',
    permissionDecisionReason: expect.stringContaining('It runs a command.'),
  });
  expect((await fire('PreToolUse', bash('t2', 'ls'))).code).toBe(2);
  await fire('PostToolUse', { ...bash('t1', 'ls'), tool_response: {} });
  expect((await downloadRecords(page)).map(brief)).toEqual([
    'claude-code Bash block not-sent',
    'claude-code Bash ask handed-over ok',
  ]);
  expect(await checkChain(page)).toMatch(/^The journal is whole: 2 records/);
  const [journal, policyFile] = ['journal.jsonl', 'same.policy'].map((name) => join(relay.home, name));
  writeFileSync(journal, await download(page, 'Download (JSON lines)'));
  writeFileSync(policyFile, policy);
  const replay = spawnSync(process.execPath, [COMMAND, 'journal', 'replay', '--home', journal, '--policy', policyFile]);
  expect(replay.status, String(replay.output)).toBe(0);
});

test('a prompt is never blocked or written down, and one that may be lost is known', async ({ page, relay }) => {
  await savePolicy(page, 'keep requests\nblock *');
  await openTab(page, 'Agent');
  const fire = claudeHooks(relay);
  let calls = 0;
  const call = () => fire('PreToolUse', bash(`t${calls++}`, 'ls'));
  const say = async (prompt) => expect(await fire('UserPromptSubmit', { prompt })).toMatchObject({ code: 0, out: '' });

  // As under hooks that have none for prompts.
  await call();
  await say('Zebra one.');
  await Promise.all([call(), call()]);

  await say('Zebra two.');
  expect(spawnSync('grep', ['-r', 'Zebra', relay.home]).status).toBe(1);
  await page.reload();
  await connected(page);
  await call();

  await relay.kill();
  await say('Zebra three.');
  await relay.start();
  await connected(page);
  await say('Zebra four.');
  await call();

  await page.goto('about:blank');
  await say('Zebra five.');
  await page.goto(relay.url);
  await connected(page);
  await call();

  expect((await downloadRecords(page)).map(({ action }) => [action.requests, action.requestsLost])).toEqual([
    [[], 'last'],
    [['Zebra one.'], undefined],
    [[], undefined],
    [[], 'last'],
    [['Zebra four.'], 'earlier'],
    [['Zebra five.'], undefined],
  ]);
});

test('a browser that is not paired is asked only for the latest link, and then to turn on notifications', async ({
  browser,
  relay,
}) => {
  const page = await (await browser.newContext()).newPage();
  // Headless Chromium refuses notifications without asking.
  await page.addInitScript(() => {
    window.Notification = { permission: 'default', requestPermission: async () => 'granted' };
  });
  await page.goto(relay.url);
  await button(page, 'Claude Code').click();
  await expect(page.getByText('Open the last link that it printed')).toBeVisible();
  await expect(page.getByText('Stop what serves this page')).toHaveCount(0);
  await page.goto(relay.printed.match(/http:\S+#\S+/g).at(-1));
  await connected(page);
  await button(page, 'Turn on notifications').click();
  await expect(page.getByText('A notification tells you when a call waits')).toBeVisible();
  await page.context().close();
});

test('status is good only with a relay, a tab and hooks, and leaves no record', async ({ page, relay }) => {
  const { addHooks, command } = connect(relay, 'claude-code');
  expect(await command('status')).toMatchObject({ code: 1, out: expect.stringContaining('No agent is guarded') });
  addHooks();
  expect(await command('status')).toEqual({
    code: 0,
    out: expect.stringMatching(/^Relay: running.*\nTab: answers.\nClaude Code .*guarded.*\nCodex .*not connected/),
  });
  await page.goto('about:blank');
  expect(await command('status')).toMatchObject({ code: 1, out: expect.stringContaining('Tab: none is open') });
  await relay.kill();
  expect(await command('status')).toMatchObject({ code: 1, out: expect.stringContaining('Relay: not running') });
  expect(existsSync(join(relay.home, 'notes'))).toBe(false);
});
