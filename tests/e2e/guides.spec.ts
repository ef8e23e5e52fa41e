// The manual's guides, followed as they are written.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { runHook } from './support/hook-process';
import { COMMAND, test } from './support/relay';
import { button, checkChain, download, openTab, savePolicy, showMore, textbox } from './support/studio';

const blockOf = (guide, language) =>
  new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'ms').exec(readFileSync(`docs/${guide}.md`, 'utf8'))[1];

async function node(home, ...args) {
  return (await promisify(execFile)(process.execPath, args, { cwd: home, env: { HOME: home } })).stdout;
}

test('guard your own agent, and then answer an auditor about it', async ({ page, context, relay }) => {
  const { home } = relay;
  symlinkSync(home, join(home, '.okay-guard'));
  mkdirSync(join(home, 'node_modules'));
  symlinkSync(resolve('.'), join(home, 'node_modules/okay-guard'));
  writeFileSync(join(home, 'agent.mjs'), blockOf('guard-your-own-agent', 'js'));
  await savePolicy(page, blockOf('guard-your-own-agent', 'policy'));
  const printed = node(home, 'agent.mjs');
  await openTab(page, 'Agent');
  await button(page, 'Approve').click();
  expect(await printed).toMatch(/Look the order up first.*total: 30000.*refunded: 900.*refunded: 20000/s);

  expect(await checkChain(page)).toMatch(/^The journal is whole/);
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await showMore(page);
  const copied = async (name, start) => {
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    await button(page, name).click();
    await expect.poll(clipboard).toMatch(start);
    return clipboard();
  };
  const key = await copied('Copy my key', /^okay-guard\/key/);
  const checkpoint = await copied('Copy a checkpoint', /^okay-guard:4:/);
  const save = async (name, file) => writeFileSync(join(home, file), await download(page, name));
  await button(page, 'Audit report').click();
  await button(page, 'Make the report').click();
  await save('Download the period (zip)', 'period.zip');
  await button(page, 'Close').click();
  await save('Download (folder as zip)', 'whole.zip');
  await page.getByRole('searchbox', { name: 'Filter' }).fill('operation:create_refund verdict:approved');
  await page.getByRole('row').filter({ hasText: '20000' }).click();
  await save('Download a receipt', 'receipt');

  const verify = (...flags) => node(home, COMMAND, 'journal', '--verify', '--key', key, ...flags);
  expect(await verify('--home', 'period.zip')).toMatch(/^The period is whole/);
  expect(await verify('--home', 'whole.zip', '--checkpoint', checkpoint)).toMatch(/^The journal is whole/);
  expect(await node(home, COMMAND, 'receipt', 'receipt', '--key', key)).toMatch(/^The receipt is genuine/);
});

test('guard a coding agent, and change its rules', async ({ page, relay }) => {
  let calls = 0;
  const before = (tool_name, tool_input) =>
    runHook(relay.home, {
      hook_event_name: 'PreToolUse',
      session_id: 'session',
      cwd: '/home/ana/shop',
      tool_use_id: `toolu_${++calls}`,
      tool_name,
      tool_input,
    });
  await button(page, 'Claude Code').click();
  await page.getByRole('button', { name: /^Use the coding recipe/ }).click();
  await expect(page.getByText('The policy has a section for it')).toBeVisible();
  const read = before('Read', { file_path: '/home/ana/shop/.env' });
  await expect(button(page, 'Approve for this project')).toBeVisible();
  await button(page, 'Refuse').click();
  expect((await read).code).toBe(2);

  await openTab(page, 'Policy');
  await textbox(page, 'Policy text').click();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  const text = await page.evaluate(() => navigator.clipboard.readText());
  const forbidding = blockOf('guard-a-coding-agent', 'policy');
  await savePolicy(page, text.replace(/^.*"publish a branch".*\n/m, '').replace(/^ask \*/m, `${forbidding}$&`));
  expect((await before('Bash', { command: 'git push' })).code).toBe(0);
  expect(await before('Bash', { command: 'terraform apply' })).toEqual({
    code: 2,
    said: expect.stringContaining('Only CI applies changes.'),
  });
});
