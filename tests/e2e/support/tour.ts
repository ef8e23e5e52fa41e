// Walks the studio through each of its states, for the tests that must hold in all of them.
import { expect } from '@playwright/test';
import { datedJournal, daysAgo } from '../../dated-journal';
import { addWebhook } from './connections';
import { openJournal } from './journal-files';
import { startModel } from './model-server';
import { TABS } from './names';
import { startReceiver } from './receiver';
import { button, checkChain, importCalls, openTab, savePolicy, showMore, status, textbox } from './studio';

const CHANGED_POLICY =
  'ask create_refund\nallow *\nallow get_order\nnotify ops, chat on refused\nexpect block get_order';

async function showTab(page, tab) {
  await openTab(page, tab);
  await expect(page.getByRole('tabpanel', { name: tab }).getByRole('button').first()).toBeVisible();
}

async function showRecord(page, seq) {
  await page.goto(`./#/log?record=${seq}`);
  await expect(page.getByRole('region', { name: `Record #${seq}` })).toBeVisible();
}

const showSection = (page, name) => page.getByRole('radio', { name }).click();

/** Each leg starts from an empty studio, and awaits `visit(name)` in every state. */
export const LEGS = {
  async 'an empty studio, and calls of the sample agent'({ page, visit }) {
    for (const tab of TABS) {
      await showTab(page, tab);
      await visit(`empty ${tab}`);
    }
    await openTab(page, 'Agent');
    await button(page, 'Run the sample agent').click();
    await expect(button(page, 'Approve')).toBeVisible();
    await visit('a waiting call');
    await button(page, 'Change the arguments').click();
    await textbox(page, 'What to send instead').fill('{"order_id": "o-12", "amount": 100}');
    await textbox(page, 'Your name').fill('Support lead');
    await button(page, 'Approve').click();
    await expect(button(page, 'Run the sample agent')).toBeEnabled();
    await checkChain(page);
    await visit('a whole journal');
    await showMore(page);
    await visit('the More panel');
    await button(page, 'More').click();
    await page.getByRole('searchbox').fill('by:proof');
    await expect(status(page, 'Journal count')).toHaveText('1 of 8 calls');
    await visit('a filter with suggestions');
    await page.getByRole('searchbox').blur();
    await page.getByRole('row').nth(1).click();
    await visit('a proof');
    await showRecord(page, 8);
    await visit('changed arguments');
    for (const section of ['Run', 'Policy text', 'Raw line']) {
      await showSection(page, section);
      await visit(`a record’s ${section}`);
    }
    await page.goto('./#/log?view=runs');
    await expect(page.getByRole('link', { name: /median of 1 answer/ })).toBeVisible();
    await visit('the runs');
    await page.getByRole('table', { name: 'Runs' }).getByRole('link').first().click();
    await expect(page.getByRole('region', { name: 'Approvals' })).toBeVisible();
    await visit('a run');
  },

  async 'policies, replay, a model and webhooks'({ page, serve, visit }) {
    await button(page, 'Run the sample agent').click();
    await button(page, 'Refuse').click();
    await openTab(page, 'Policy');
    await textbox(page, 'Policy text').fill('alow get_*\nask create_refund when amount >');
    await expect(page.getByRole('region', { name: 'Problems' })).toBeVisible();
    await visit('policy errors');
    await openTab(page, 'Policy');
    await textbox(page, 'Policy text').fill(CHANGED_POLICY);
    await button(page, 'Save policy').click();
    await expect(button(page, 'Save anyway')).toBeVisible();
    await visit('saving with a failing test');
    await button(page, 'Save anyway').click();
    await expect(status(page, 'Policy status')).toHaveText(/^Saved/);
    await button(page, 'Versions').click();
    await page.getByRole('button', { name: /^Version 1/ }).click();
    await expect(button(page, 'Go back to this version')).toBeVisible();
    await visit('versions');
    await openTab(page, 'Tests');
    await button(page, 'Replay the journal').click();
    await expect(page.getByText('Recorded', { exact: true }).first()).toBeVisible();
    await visit('a replay with changes');

    await addWebhook(page, 'ops', (await serve(startReceiver({ cors: true, answer: () => [404] }))).url, true);
    await addWebhook(page, 'chat', (await serve(startReceiver())).url);
    const script = [
      { text: 'I will look the order up first.', calls: [['get_order', { order_id: 'o-7' }]] },
      { calls: [['create_refund', { order_id: 'o-7', amount: 1200 }]] },
      { text: 'The refund was refused, so nothing has been paid.' },
    ];
    await textbox(page, 'Model URL').fill((await serve(startModel('openai', script))).url);
    await textbox(page, 'Model name').fill('scripted');
    await button(page, 'Save model').click();
    await visit('full Settings');
    await openTab(page, 'Agent');
    await textbox(page, 'Task').fill('Order o-7 arrived damaged. Refund half.');
    await button(page, 'Start the task').click();
    await button(page, 'Refuse').click();
    await expect(status(page, 'Task status')).toContainText('Finished');
    await visit('a conversation');
    await openTab(page, 'Log');
    await expect(page.getByRole('region', { name: 'Messages' })).toContainText(/webhook.*ops.*failed/);
    await visit('deliveries');
    await showRecord(page, 10);
    await showSection(page, 'Messages');
    await visit('a record’s Messages');
  },

  async 'a coding run with a diff, recent runs and the report'({ page, visit }) {
    const before = Array.from({ length: 60 }, (_, at) => `line ${at}`).join('\n');
    const edit = { file_path: '/p/src/cart.ts', old_string: before, new_string: before.replace('line 50', 'mended') };
    const contents = [
      ['user', 'Fix the cart'],
      ['assistant', [{ type: 'tool_use', id: 'a', name: 'Edit', input: edit }]],
      ['user', [{ type: 'tool_result', tool_use_id: 'a', content: 'Updated' }]],
    ];
    const lines = contents.map(([role, content], at) =>
      JSON.stringify({
        type: role,
        sessionId: 's',
        uuid: `u${at}`,
        cwd: '/p',
        timestamp: new Date().toISOString(),
        message: { role, content },
      }),
    );
    await savePolicy(page, 'keep requests\nask *');
    await importCalls(page, { name: 's.jsonl', mimeType: '', buffer: Buffer.from(lines.join('\n')) });
    await page.goto('./#/log?view=runs&run=s');
    await button(page, 'Show the diffs').click();
    await expect(page.getByText('mended', { exact: true })).toBeVisible();
    await visit('a run’s diffs');
    await showRecord(page, 1);
    await button(page, '48 unchanged lines').click();
    await expect(page.getByText('line 0', { exact: true })).toBeVisible();
    await visit('a record’s diff');
    await button(page, 'Close the record').click();
    await showMore(page);
    await button(page, 'Audit report').click();
    await expect(button(page, 'Make the report')).toBeVisible();
    await visit('the report’s form');
    await page.keyboard.press('Escape');
    await page.evaluate(async () => {
      const opening = indexedDB.open('okay-guard');
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const change = opening.result.transaction('settings', 'readwrite');
      change
        .objectStore('settings')
        .put([{ via: 'relay', agent: 'claude-code', effect: 'allow', time: Date.now() }], 'callers');
      await new Promise((resolve) => (change.oncomplete = resolve));
      opening.result.close();
    });
    await page.goto('./#/agent');
    await page.reload();
    await expect(page.getByRole('table', { name: 'Recent runs' })).toContainText('Fix the cart');
    await page.getByText('The sample agent, and a model in this tab').click();
    await visit('recent runs');
  },

  async 'an import, and a journal that was tampered with'({ page, visit }) {
    const call = { id: 'a', type: 'function', function: { name: 'get_order', arguments: '{"order_id":"o-1"}' } };
    const messages = [
      { role: 'assistant', tool_calls: [call] },
      { role: 'tool', tool_call_id: 'a', content: '{"status": "paid", "items": [{"sku": "a-1"}]}' },
    ];
    const buffer = Buffer.from(JSON.stringify(messages));
    await importCalls(page, { name: 'chat.json', mimeType: 'application/json', buffer });
    await showRecord(page, 1);
    await expect(page.getByText('sku: "a-1"').last()).toBeVisible();
    await button(page, 'Columns').click();
    await visit('an imported call, and the choice of columns');
    await page.keyboard.press('Escape');
    await button(page, 'Close the record').click();

    const days = [daysAgo(400), daysAgo(2)];
    const { files } = await datedJournal(days, { perDay: 5 });
    const edited = `${days[0]}.jsonl`;
    await openJournal(page, { ...files, [edited]: files[edited].replace('o-1', 'o-2') });
    await visit('a broken journal');
  },
};
