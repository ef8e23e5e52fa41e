// The work of an agent elsewhere, as the person who approves it meets it.
import { expect } from '@playwright/test';
import { readDatabase, storedRecords } from './support/database';
import { connected, test } from './support/relay';
import { button, openTab, pressUntilGone, savePolicy, textbox } from './support/studio';

const ask = (relay, id, operation, args, more = {}) =>
  relay.post('/v1/calls', { id, service: 'local', agent: 'coder', run: 'r-1', operation, arguments: args, ...more });
const card = (page, name) => page.getByRole('article', { name, exact: true });

test('a command, an edit and a cancellation are approved in their context, across a reload', async ({
  page,
  relay,
}) => {
  await savePolicy(page, 'allow get_*\nask Bash because "Pushing is for people to decide."\nask *');
  await openTab(page, 'Settings');
  await page.getByRole('checkbox', { name: 'Require the approver’s name' }).check();
  await openTab(page, 'Agent');
  for (const [index, answer] of [{ reservation_id: 'Q1', passenger: 'Mia Li', price: 640 }, 'a', 'b', 'c'].entries()) {
    await ask(relay, `read-${index}`, index === 0 ? 'get_reservation' : 'get_weather', { page: index });
    await relay.post(`/v1/calls/read-${index}/outcome`, { status: 'ok', answer });
  }

  const command = { command: 'npm test &&\n  git push --force', description: 'Test and push' };
  const pushed = ask(relay, 'push', 'Bash', command, {
    run: 'r-2',
    cwd: '/srv/app',
    labels: { ticket: 'T-7' },
    editable: false,
  });
  await expect(card(page, 'Bash').getByRole('group', { name: 'Command' })).toContainText('git push --force');
  await expect(card(page, 'Bash')).toContainText(/\/srv\/app.*T-7.*Pushing is for people to decide/s);
  await expect(button(page, 'Change the arguments')).toHaveCount(0);
  const edit = {
    file_path: 'src/limits.ts',
    old_string: 'export {\n  most: 10,\n}',
    new_string: 'export {\n  most: 99,\n}',
  };
  const edited = ask(relay, 'edit', 'Edit', edit, { run: 'r-2' });
  await expect(card(page, 'Edit').getByRole('figure')).toContainText(/src\/limits\.ts.*−\s+most: 10,\+\s+most: 99,/s);
  const cancelled = ask(relay, 'cancel', 'cancel_reservation', { reservation_id: 'Q1' });
  await expect(card(page, 'cancel_reservation').getByText('Mia Li')).toBeVisible();

  const { pending } = await readDatabase(page);
  await page.goto(
    `${relay.url}/#/agent?question=${pending.find(({ draft }) => draft.action.operation === 'Edit').draft.id}`,
  );
  await page.reload();
  await connected(page);
  await expect(card(page, 'Edit')).toBeFocused();
  await expect(textbox(card(page, 'Edit'), 'Your name')).toHaveAttribute('required');
  await page.waitForTimeout(1500);
  await expect(button(card(page, 'Edit'), 'Approve')).toBeDisabled();
  await textbox(card(page, 'Edit'), 'Your name').fill('Ana');
  await button(card(page, 'Edit'), 'Approve').click();
  expect(await edited).toEqual({ id: 'edit', effect: 'allow', arguments: edit });
  await expect(page.getByRole('group', { name: 'Waiting calls' })).toBeFocused();
  await expect(card(page, 'Edit')).toHaveCount(0);
  await pressUntilGone(card(page, 'Bash'), 'Refuse');
  expect(await pushed).toMatchObject({ effect: 'block', reason: 'Refused by Ana.' });
  await pressUntilGone(card(page, 'cancel_reservation'), 'Approve');
  expect(await cancelled).toMatchObject({ effect: 'allow' });

  await page.goto(`${relay.url}/#/agent?question=${pending[0].draft.id}`);
  await expect(page.getByRole('alert')).toContainText('is not waiting');
});

test('twenty waiting calls can be narrowed, and refused together', async ({ page, relay }) => {
  await savePolicy(page, 'ask *');
  await openTab(page, 'Agent');
  const answers = Array.from({ length: 20 }, (_, index) =>
    index < 2
      ? ask(relay, `c-${index}`, 'Bash', { command: `make ${index}` })
      : ask(relay, `c-${index}`, 'refund', { order: index }),
  );
  await expect(button(page, 'Approve')).toHaveCount(20);
  await expect(textbox(page, 'Note')).toHaveCount(1);
  await page.getByRole('combobox', { name: 'Show', exact: true }).selectOption('coder: refund');
  await button(page, 'Refuse all 18…').click();
  await textbox(page, 'Note to their agents').fill('Refunded already');
  await button(page, 'Refuse them').click();
  for (const answer of answers.slice(2)) expect((await answer).reason).toContain('Refunded already');
  await expect(card(page, 'Bash')).toHaveCount(2);
  expect(await storedRecords(page)).toHaveLength(18);
  for (const index of [0, 1]) {
    await pressUntilGone(card(page, 'Bash').filter({ hasText: `make ${index}` }), 'Approve');
    expect(await answers[index]).toMatchObject({ effect: 'allow' });
    await expect(card(page, 'Bash')).toHaveCount(1 - index);
  }
});
