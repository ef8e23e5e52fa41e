// Shapes that only the first release stored, put into its database. The upgrade is the only code that knows them.
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { readDatabase, storedRecords } from './support/database';
import { plantDatabase } from './support/plant-database';
import { startReceiver } from './support/receiver';
import { button, status } from './support/studio';

const FIXTURE = readFileSync(new URL('../fixtures/format-1/database.json', import.meta.url), 'utf8');

test('a blocked call that was pending is sealed, and a message stored without its line can be sent again', async ({
  page,
}) => {
  const ops = await startReceiver({ cors: true });
  const database = JSON.parse(FIXTURE.replaceAll('http://receiver.invalid', ops.origin));
  const rowsOf = (store) => database.stores.find(({ name }) => name === store).rows;
  const blocked = rowsOf('pending')[0].value;
  Object.assign(blocked, { stage: 'ending', deadline: undefined });
  const unconfirmed = (seq, id) => ({ value: { id, seq, webhook: 'ops', state: 'unconfirmed', attempts: 1, due: 1 } });
  rowsOf('outbox').splice(0, Infinity, unconfirmed(1, 1), unconfirmed(12, 2), unconfirmed(999, 3));
  await page.clock.setSystemTime(Date.parse(database.taken) + 3_600_000);
  await plantDatabase(page, JSON.stringify(database));

  await page.goto('./#/log?record=12');
  await expect(status(page, 'Journal count')).toHaveText('14 calls');
  const records = await storedRecords(page);
  expect(records.find(({ id }) => id === blocked.draft.id).outcome).toEqual(blocked.draft.outcome);
  const [inSegment, inTail, gone] = (await readDatabase(page)).outbox;
  expect([inSegment, inTail].map(({ line }) => JSON.parse(line))).toEqual([records[0], records[11]]);
  expect(gone).toMatchObject({ state: 'failed', note: 'Its record is not in the journal.' });

  await page.getByRole('radio', { name: 'Messages' }).click();
  await button(page, 'Send again').click();
  await expect.poll(() => ops.posts.map(({ body }) => JSON.parse(body).seq)).toContain(12);
  ops.close();
});
