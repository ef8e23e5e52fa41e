import { expect } from '@playwright/test';
import { storedRecords } from './support/database';
import { connected, test } from './support/relay';
import { openTab, savePolicy } from './support/studio';

test('a password that a run showed before a reload is masked after it', async ({ page, relay }) => {
  await savePolicy(page, 'block *');
  const ask = (id, command) =>
    relay.post('/v1/calls', { id, service: 's', operation: 'run', agent: 'a', run: 'r', arguments: { command } });
  await ask('1', 'export DB_PASSWORD=Plum7tree');
  await openTab(page, 'Agent');
  await page.reload();
  await connected(page);
  await ask('2', './login ana Plum7tree');
  expect((await storedRecords(page)).map(({ action }) => action.arguments.command)).toEqual([
    'export DB_PASSWORD=[masked]',
    './login ana [masked]',
  ]);
});
