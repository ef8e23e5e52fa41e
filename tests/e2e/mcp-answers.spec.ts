// A server named my.notes, with each real coding agent: one record a call, and one shape for an answer that is only text.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { bareEnvironment, claudeCode, codex, gemini } from './support/coding-agents';
import { storedRecords } from './support/database';
import { listen } from './support/http';
import { COMMAND, test } from './support/relay';
import { importCalls, openTab, savePolicy } from './support/studio';
import sirv from 'sirv';

const SERVER = [process.execPath, join(import.meta.dirname, 'support/notes-server.js')];
const POLICY = 'allow *get*total\nallow *pay*out when answer(*get*total in this run).total = 5';
const briefs = async (page) =>
  (await storedRecords(page)).map(({ action, outcome }) => [action.service, action.operation, outcome.answer]);

for (const [agent, sessions] of [
  [claudeCode, '.claude/projects'],
  [codex, '.codex/sessions'],
  [gemini, '.gemini/tmp'],
]) {
  test(`${agent.name}: a text answer is data through a hook, okay-guard mcp and an import`, async ({ page, relay }) => {
    await savePolicy(page, POLICY);
    await openTab(page, 'Agent');
    const home = join(realpathSync(relay.home), 'user');
    mkdirSync(home);
    const shown = (name) => (agent === gemini ? name : name.replace('.', '_'));
    const model = await agent.model(
      ['my.notes', 'plain'].flatMap((server) =>
        ['get.total', 'pay.out'].map((tool) => agent.mcp(shown(server), shown(tool), {})),
      ),
    );
    const guarded = [process.execPath, COMMAND, 'mcp', '--home', relay.home, '--service', 'my.notes', '--', ...SERVER];
    agent.configure(home, model, { [agent === codex ? '"my.notes"' : 'my.notes']: guarded, plain: SERVER });
    spawnSync(process.execPath, [COMMAND, 'connect', agent.name, '--home', relay.home], {
      env: bareEnvironment(home),
      cwd: home,
    });
    const { code, printed } = await agent.start(home, home, model, ['mcp__my_notes', 'mcp__plain']).ended;
    model.close();
    expect(code, printed).toBe(0);
    expect(await briefs(page)).toEqual([
      ['my.notes', 'get.total', { total: 5 }],
      ['my.notes', 'pay.out', { total: 5 }],
      ['plain', expect.stringMatching(/get.total$/), { total: 5 }],
      ['plain', expect.stringMatching(/pay.out$/), { total: 5 }],
    ]);

    const files = readdirSync(join(home, sessions), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.jsonl'))
      .map((name) => join(home, sessions, name));
    expect(await importCalls(page, files)).toMatch(/^Nothing imported/);
    const elsewhere = await listen(sirv('dist', { dev: true }));
    await page.goto(elsewhere.origin);
    await importCalls(page, files);
    expect((await briefs(page)).map(([, , answer]) => answer)).toEqual(Array(4).fill({ total: 5 }));
    elsewhere.close();
  });
}
