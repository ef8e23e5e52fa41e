import { expect } from '@playwright/test';
import { addService, everythingKept, test } from './support/connections.ts';
import { GENERATIONS, startBank } from './support/mcp-server.ts';
import { startModel } from './support/model-server.ts';
import { button, downloadRecords, openTab, savePolicy, status, textbox } from './support/studio.ts';

const KEY = ['plain', 'words', 'only'].join('-');
const POLICY = 'allow get_*\nask create_refund\nblock close_account';
const REFUND = ['create_refund', { order_id: 'o-1', amount: 100 }];
const keyField = (page) => page.getByLabel('API key', { exact: true });

async function saveModel(page, api, url, remember = false) {
  await openTab(page, 'Settings');
  await page.getByRole('combobox', { name: 'Model API' }).selectOption(api);
  await textbox(page, 'Model URL').fill(url);
  await textbox(page, 'Model name').fill('scripted');
  await keyField(page).fill(KEY);
  await page.getByLabel('Remember the key on this device').setChecked(remember);
  await button(page, 'Save model').click();
  await expect(status(page, 'Model status')).toContainText('Saved');
}

async function startTask(page, task) {
  await openTab(page, 'Agent');
  await textbox(page, 'Task').fill(task);
  await button(page, 'Start the task').click();
}

const HEADERS = {
  openai: { authorization: `Bearer ${KEY}` },
  anthropic: { 'x-api-key': KEY, 'anthropic-dangerous-direct-browser-access': 'true' },
};

for (const api of ['openai', 'anthropic']) {
  test(`a model of the ${api} API drives a run with a question in the middle`, async ({ page, serve }) => {
    const bank = await serve(startBank(GENERATIONS[0]));
    const model = await serve(
      startModel(api, [
        {
          text: 'Looking it up.',
          calls: [
            ['get_order', { order_id: 'o-1' }],
            ['eu__get_balance', { account: KEY }],
          ],
        },
        { status: 429, headers: { 'retry-after': '0' }, body: { error: { message: `Slow down, ${KEY}.` } } },
        { calls: [REFUND] },
        {
          calls: [
            ['us__close_account', {}],
            ['get_order', '{"order_id": '],
            ['get_rich', {}],
          ],
        },
        { text: 'Refunded <b>once</b>.' },
      ]),
    );
    await savePolicy(page, POLICY);
    await addService(page, 'eu', bank.url);
    await addService(page, 'us', bank.url);
    await saveModel(page, api, model.url);
    expect(model.requests).toEqual([]);

    await startTask(page, 'Refund o-1.');
    const conversation = page.getByRole('log', { name: 'Conversation' });
    await expect(conversation).toContainText(/Looking it up.*Trying again.*create_refund.*under way/);
    await openTab(page, 'Settings');
    await openTab(page, 'Agent');
    await button(page, 'Approve').click();
    await expect(status(page, 'Task status')).toHaveText('Finished in 4 steps.');
    await expect(conversation).toContainText('Refunded <b>once</b>.');
    await expect(conversation).not.toContainText(KEY);

    expect(model.requests[0].headers).toMatchObject(HEADERS[api]);
    expect(model.requests[4].results).toEqual({
      c1_0: expect.stringContaining('o-1'),
      c1_1: expect.stringContaining('get_balance'),
      c3_0: expect.stringContaining('refund_id'),
      c4_0: expect.stringContaining('block close_account'),
      c4_1: expect.stringMatching(/not sent.*JSON/s),
      c4_2: expect.stringContaining('no tool named "get_rich"'),
    });
    const records = await downloadRecords(page);
    expect(
      records.map(({ action, outcome }) => `${action.service} ${action.operation} ${outcome.status}`).sort(),
    ).toEqual([
      '(none) get_rich not-sent',
      'eu get_balance ok',
      'shop create_refund ok',
      'shop get_order not-sent',
      'shop get_order ok',
      'us close_account not-sent',
    ]);
    expect(new Set(records.map(({ action }) => action.run)).size).toBe(1);
    expect(bank.calls).toHaveLength(1);
    expect(await everythingKept(page)).not.toContain(KEY);
  });
}

test('a refusal goes back to the model, Stop ends a question, and the next task is a new run', async ({
  page,
  serve,
}) => {
  const model = await serve(startModel('openai', [{ calls: [REFUND] }, { text: 'Sorry.' }, { calls: [REFUND] }]));
  await savePolicy(page, POLICY);
  await saveModel(page, 'openai', model.url);
  await startTask(page, 'Refund o-1.');
  await button(page, 'Refuse').click();
  await expect(status(page, 'Task status')).toContainText('Finished');
  expect(model.requests[1].results.c1_0).toContain('Refused');

  await startTask(page, 'Try again.');
  await expect(button(page, 'Approve')).toBeVisible();
  await button(page, 'Stop').click();
  await expect(status(page, 'Task status')).toHaveText('Stopped.');
  await expect(button(page, 'Approve')).toHaveCount(0);
  const [refused, stopped] = await downloadRecords(page);
  expect(stopped.outcome.status).toBe('not-sent');
  expect(stopped.action.run).not.toBe(refused.action.run);
  expect(model.requests).toHaveLength(3);
});

test('a key outlives a reload only if remembered, and does not follow the form elsewhere', async ({ page, serve }) => {
  const model = await serve(startModel('openai', []));
  await saveModel(page, 'openai', model.url);
  await page.reload();
  await expect(textbox(page, 'Model name')).toHaveValue('scripted');
  await expect(keyField(page)).toHaveValue('');

  await saveModel(page, 'openai', model.url, true);
  await page.reload();
  await expect(keyField(page)).toHaveValue(KEY);
  model.close();
  await startTask(page, 'Anyone there?');
  await expect(status(page, 'Task status')).toContainText('could not be reached');
  await expect(textbox(page, 'Task')).toHaveValue('Anyone there?');

  await openTab(page, 'Settings');
  await button(page, 'Anthropic').click();
  await expect(textbox(page, 'Model URL')).toHaveValue('https://api.anthropic.com');
  await expect(keyField(page)).toHaveValue('');
});

test('a system prompt and a choice of tools reach the model, Ctrl+Enter replies, and the model can be removed', async ({
  page,
  serve,
}) => {
  const bank = await serve(startBank(GENERATIONS[0]));
  const model = await serve(startModel('responses', [{ text: 'Which order?' }, { text: 'Done.' }]));
  await addService(page, 'bank', bank.url);
  await textbox(page, 'System prompt').fill('Be brief.');
  await saveModel(page, 'responses', model.url, true);
  await openTab(page, 'Agent');
  await page.getByText('Tools for the model').click();
  await page.getByRole('group', { name: 'Tools of bank' }).getByLabel('close_account').uncheck();
  await startTask(page, 'Refund it.');
  await expect(status(page, 'Task status')).toContainText('Finished');
  await textbox(page, 'Task').fill('o-1');
  await textbox(page, 'Task').press('Control+Enter');
  await expect(page.getByRole('log', { name: 'Conversation' })).toContainText(/Refund it.*Which order.*o-1.*Done/);
  const { raw, body } = model.requests[1];
  expect(raw).toMatch(/Be brief.*Amounts are in cents.*Refund it.*Which order.*o-1.*transfer/);
  expect(body.tools.map(({ name }) => name)).not.toContain('close_account');

  await openTab(page, 'Settings');
  await button(page, 'Remove the model').click();
  await button(page, 'Remove').click();
  await expect(textbox(page, 'Model URL')).toHaveValue('');
  await expect.poll(() => everythingKept(page)).not.toMatch(new RegExp(`${KEY}|scripted`));
});

test('a reply that fails is handed back and sent once, its words are kept, and removing the model stops it', async ({
  page,
  serve,
}) => {
  const script = [
    { text: 'Sure?' },
    { status: 400, body: {} },
    { calls: [['get_order', { order_id: 'o-1' }]] },
    { calls: [REFUND] },
  ];
  const model = await serve(startModel('openai', script));
  await savePolicy(page, `keep requests\n${POLICY}`);
  await saveModel(page, 'openai', model.url);
  await startTask(page, 'Refund o-1.');
  await textbox(page, 'Task').fill('Yes, <b>do</b>.');
  await button(page, 'Reply in this run').click();
  await expect(status(page, 'Task status')).toContainText('HTTP 400');
  await expect(textbox(page, 'Task')).toHaveValue('Yes, <b>do</b>.');
  await button(page, 'Reply in this run').click();
  await expect(button(page, 'Approve')).toBeVisible();
  expect(model.requests[2].raw.match(/Yes, /g)).toHaveLength(1);

  await openTab(page, 'Settings');
  await button(page, 'Remove the model').click();
  await button(page, 'Remove').click();
  await openTab(page, 'Agent');
  await expect(button(page, 'Approve')).toHaveCount(0);
  expect((await downloadRecords(page)).map(({ action, outcome }) => [action.requests, outcome.status])).toEqual([
    [['Refund o-1.', 'Yes, <b>do</b>.'], 'ok'],
    [[], 'not-sent'],
  ]);
  expect(model.requests).toHaveLength(4);
});
