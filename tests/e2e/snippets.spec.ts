// Each snippet of Connect your agent, unchanged, around an agent that looks an order up and then refunds it. The README's
// policy allows that refund only if both calls are in one run.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import sirv from 'sirv';
import { storedRecords } from './support/database';
import { listen } from './support/http';
import { test } from './support/relay';
import { button, openTab, savePolicy } from './support/studio';

const [, POLICY] = /```policy\n(.*?)```/s.exec(readFileSync('README.md', 'utf8'));
const CALLS = [
  ['get_order', { order_id: 'o-1' }],
  ['create_refund', { order_id: 'o-1', amount: 100 }],
];
const ANSWER = { total: 900 };
const json = JSON.stringify;

const WRAPPED = `for (const [name, args] of ${json(CALLS)}) await guard.wrap(name, () => (${json(ANSWER)}))(args);`;
const framework = (imports, model, tools) => `${imports}
import { z } from 'zod';
import * as models from './tests/scripted-frameworks.js';
const [name, prompt, work] = ['Desk', 'Refund o-1.', () => (${json(ANSWER)})];
const schemas = { get_order: z.object({ order_id: z.string() }), create_refund: z.object({ order_id: z.string(), amount: z.number() }) };
const model = models.${model}(${json(CALLS.map((call) => [call]))});
const tools = ${tools};`;
const listOf = (tool) => `Object.entries(schemas).map(([name, schema]) => ${tool})`;

const NODE = [process.execPath, '--input-type=module', '-e'];
const PROGRAMS = {
  'Node function': [NODE, (code) => `${code}\n${WRAPPED}`],
  'Vercel AI SDK': [
    NODE,
    (code) =>
      `${framework(
        "import * as ai from 'ai';\nconst generateText = (options) => ai.generateText({ ...options, stopWhen: ai.stepCountIs(5) });",
        'aiSdkModel',
        `Object.fromEntries(${listOf('[name, { inputSchema: schema, execute: work }]')})`,
      )}\n${code}`,
  ],
  'OpenAI Agents': [
    NODE,
    (code) =>
      `${framework(
        "import { Agent, Runner, tool } from '@openai/agents';",
        'openAiModel',
        listOf('tool({ name, description: name, parameters: schema, execute: work })'),
      )}\n${code}\nawait new Runner({ model, tracingDisabled: true }).run(agent, prompt);`,
  ],
  LangChain: [
    NODE,
    (code) =>
      `${framework("import { createAgent, tool } from 'langchain';", 'langChainModel', listOf('tool(work, { name, schema })'))}
${code}\nawait agent.invoke({ messages: [prompt] });`,
  ],
  Python: [
    ['python3', '-c'],
    (code) =>
      [
        code,
        ...CALLS.map(([name, args]) => `def ${name}(**_): return ${json(ANSWER)}\nguarded(${name}, **${json(args)})`),
      ].join('\n'),
  ],
  // Its reader repeats the snippet's two messages, with another id, operation and answer.
  curl: [
    ['sh', '-c'],
    (code) =>
      [
        code,
        ...CALLS.map(([name, args]) =>
          code
            .slice(code.indexOf('id="$run-1"'))
            .replace('-1"', `-${name}"`)
            .replace('greet', name)
            .replace('{"name": "Ada"}', json(args))
            .replace('"Hello, Ada"', json(ANSWER)),
        ),
      ].join('\n'),
  ],
};

async function snippetOf(page, kind) {
  await savePolicy(page, POLICY);
  await openTab(page, 'Agent');
  await button(page, kind).click();
  return page.getByRole('figure').filter({ hasText: 'my-agent' }).locator('pre').textContent();
}

async function expectRefunded(page) {
  const brief = async () =>
    (await storedRecords(page)).map(({ action, outcome }) => `${action.operation} ${outcome.status}`);
  await expect.poll(async () => (await brief()).slice(-2)).toEqual(['get_order ok', 'create_refund ok']);
  expect(new Set((await storedRecords(page)).map(({ action }) => action.run)).size).toBe(1);
}

for (const [kind, [[program, ...flags], around]] of Object.entries(PROGRAMS)) {
  test(`the snippet for ${kind} is right under the README's policy`, async ({ page, relay }) => {
    const env = { PATH: process.env.PATH, HOME: relay.home };
    await promisify(execFile)(program, [...flags, around(await snippetOf(page, kind))], { env });
    await expectRefunded(page);
  });
}

test("the snippet for a web page is right under the README's policy, on a host without CORS headers", async ({
  page,
  context,
}) => {
  const host = await listen(sirv('dist', { dev: true }));
  await page.goto(host.origin);
  const html = (await snippetOf(page, 'Web page')).replace(
    /<\/script>$/,
    `window.refund = async () => { ${WRAPPED} };$&`,
  );
  const site = await listen((_, response) => response.setHeader('content-type', 'text/html').end(html));
  const own = await context.newPage();
  await own.goto(site.origin);
  const [studio] = await Promise.all([own.waitForEvent('popup'), button(own, 'Greet').click()]);
  await button(studio, 'Accept').click();
  await expect(own.locator('body')).toContainText("Blocked by the policy's default");
  await own.evaluate(() => window.refund());
  await expectRefunded(page);
  for (const server of [host, site]) server.close();
});

test('Keep requests adds the line to a new section and to one that is there', async ({ page, relay }) => {
  const keep = page.getByRole('checkbox', { name: 'Keep requests' });
  const ask = (agent, id) =>
    relay.post('/v1/calls', { id, agent, service: 's', operation: 'o', run: id, requests: ['Hello'] });
  const call = async (agent, id) => (await ask(agent, id)) && relay.post(`/v1/calls/${id}/outcome`, { status: 'ok' });
  await button(page, 'curl').click();
  await page.getByRole('button', { name: /^Only watch/ }).click();
  await expect(page.getByText('The policy has a section for it')).toBeVisible();
  await call('my-agent', 'a');
  await keep.check();
  await expect(keep).toBeDisabled();
  await call('my-agent', 'b');

  await page.getByRole('textbox', { name: 'Its name' }).fill('second');
  await keep.check();
  await page.getByRole('button', { name: /^Only watch/ }).click();
  await expect(keep).toBeDisabled();
  await call('second', 'c');
  expect((await storedRecords(page)).map(({ action }) => action.requests)).toEqual([undefined, ['Hello'], ['Hello']]);
});
