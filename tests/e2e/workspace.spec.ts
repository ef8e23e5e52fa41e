import { expect, test } from '@playwright/test';
import { datedJournal, daysAgo } from '../dated-journal';
import { openJournal, restoreJournal, stored } from './support/journal-files';
import { waitingForLocks } from './support/locks';
import { button, call, download, openTab, status, textbox } from './support/studio';

const DAYS = [30, 20, 1].map(daysAgo);
const ORDER = { order_id: 'o-1' };

// A folder of the private file system stands in for the one that a person would pick, and a flag for their permission.
test.beforeEach(async ({ context, page }) => {
  await context.addInitScript(() => {
    const inside = (folder, name) => folder.getDirectoryHandle(name, { create: true });
    window.showDirectoryPicker = async () => inside(await navigator.storage.getDirectory(), 'home');
    window.journalFolder = async () => inside(await window.showDirectoryPicker(), 'journal');
    FileSystemHandle.prototype.queryPermission = async () => {
      await window.onPermissionQuery?.();
      return localStorage.withdrawn ? 'prompt' : 'granted';
    };
    FileSystemHandle.prototype.requestPermission = async () => (localStorage.removeItem('withdrawn'), 'granted');
  });
  await page.goto('./');
});

const readFolder = (page) =>
  page.evaluate(() =>
    navigator.locks.request('okay-guard:workspace', async () => {
      const files = {};
      const read = async (folder, prefix) => {
        for await (const [name, handle] of folder) {
          if (handle.kind === 'file') files[prefix + name] = await (await handle.getFile()).text();
          else await read(handle, `${name}/`);
        }
      };
      await read(await window.journalFolder(), '');
      return files;
    }),
  );

/** Writes files, and removes those that are null. */
const changeFolder = (page, changes) =>
  page.evaluate(async (files) => {
    const folder = await window.journalFolder();
    for (const [name, text] of Object.entries(files)) {
      if (text === null) await folder.removeEntry(name);
      else
        await new Blob([text])
          .stream()
          .pipeTo(await (await folder.getFileHandle(name, { create: true })).createWritable());
    }
  }, changes);

const dayFiles = (files) =>
  Object.keys(files)
    .filter((name) => name.endsWith('.jsonl'))
    .sort();

async function choose(page) {
  await openTab(page, 'Settings');
  await button(page, 'Choose a folder').click();
}

async function writtenThrough(page, seq) {
  await openTab(page, 'Settings');
  await expect(status(page, 'Workspace folder status')).toHaveText(`home is up to date, through #${seq}.`);
  return readFolder(page);
}

/** Resolves once a write to the folder has begun, with a function that lets it go on. */
async function holdNextWrite(page) {
  await page.evaluate(
    () =>
      new Promise((begun) => {
        const held = new Promise((resolve) => (window.goOn = resolve));
        window.onPermissionQuery = () => (begun(), held);
      }),
  );
  return () => page.evaluate(() => window.goOn());
}

test('the folder follows two tabs, a reload and a lost permission', async ({ page, context }) => {
  await call(page, 'get_order', ORDER);
  await choose(page);
  await writtenThrough(page, 1);
  const second = await context.newPage();
  await second.goto('./');
  await page.reload();
  await Promise.all([page, second].map((tab) => call(tab, 'get_order', ORDER)));
  await writtenThrough(page, 3);
  await second.close();

  await page.evaluate(() => localStorage.setItem('withdrawn', 'yes'));
  await call(page, 'get_order', ORDER);
  await expect(button(page, 'Allow writing')).toBeVisible();
  expect(JSON.parse((await readFolder(page))['chain.json']).head.seq).toBe(3);
  await button(page, 'Allow writing').click();
  const files = await writtenThrough(page, 4);
  await expect(page.getByRole('region', { name: 'Storage' })).toContainText('0 of 4 records');

  await openTab(page, 'Log');
  const lines = dayFiles(files).map((name) => files[name]);
  expect(lines.join('')).toBe((await download(page, 'Download (JSON lines)')).toString());
  expect(await openJournal(page, files)).toMatch(/^The journal is whole.*signed through #4/);
});

test('the folder stays whole when the journal’s time is set back', async ({ page }) => {
  await call(page, 'get_order', ORDER);
  await choose(page);
  await page.clock.setFixedTime(Date.now() + 30 * 86_400_000);
  await call(page, 'get_order', ORDER);
  await writtenThrough(page, 2);
  await page.clock.setFixedTime(Date.now());
  await page.reload();
  await button(page, 'Set the journal’s time back').click();
  await button(page, 'The clock is right now').click();
  await writtenThrough(page, 3);
  await call(page, 'get_order', ORDER);
  expect(await openJournal(page, await writtenThrough(page, 4))).toMatch(/^The journal is whole.*signed through #4/);
});

test('a day file that is cut or changed there is mended, and Settings says so', async ({ page }) => {
  const { files } = await datedJournal(DAYS);
  await restoreJournal(page, files);
  await choose(page);
  await writtenThrough(page, 6);
  const [cut, changed] = dayFiles(files);
  const edited = files[changed].replace('o-1', 'o-22');
  await changeFolder(page, { [cut]: files[cut].slice(0, 700), [changed]: edited });
  await expect(status(page, 'Mended files')).toHaveText(/was cut short.*kept as/, { timeout: 15_000 });
  expect(await readFolder(page)).toMatchObject({ ...files, [`${changed}.damaged`]: edited });
});

test('a different journal is never written on', async ({ page }) => {
  const { files, chain } = await datedJournal([daysAgo(0)], { perDay: 1 });
  const theirs = { [dayFiles(files)[0]]: files[dayFiles(files)[0]], 'chain.json': JSON.stringify(chain) };
  await changeFolder(page, theirs);
  await call(page, 'get_order', ORDER);
  await choose(page);
  await expect(status(page, 'Workspace folder status')).toContainText('holds a different journal');
  expect(await readFolder(page)).toEqual(theirs);
  await button(page, 'Stop writing to it').click();
  await expect(status(page, 'Workspace folder status')).toBeEmpty();
});

test('days that retention removed, there or here, stay out of the folder', async ({ page }) => {
  const { files, chain, lines } = await datedJournal(DAYS);
  await restoreJournal(page, files);
  await choose(page);
  expect(await writtenThrough(page, 6)).toMatchObject(files);

  const start = { seq: 3, prev: JSON.parse(lines[1]).hash };
  await changeFolder(page, { 'chain.json': JSON.stringify({ ...chain, start }), [`${DAYS[0]}.jsonl`]: null });
  await call(page, 'get_order', ORDER);
  expect(dayFiles(await writtenThrough(page, 7))[0]).toBe(`${DAYS[1]}.jsonl`);

  await textbox(page, 'Days to keep').fill('7');
  await expect(status(page, 'Retention preview')).toContainText('and in the workspace folder');
  await button(page, 'Turn on retention').click();
  await expect.poll(async () => dayFiles(await readFolder(page))[0]).toBe(`${DAYS[2]}.jsonl`);
  expect(await openJournal(page, await readFolder(page))).toMatch(/^The journal is whole.*#4/);
});

test('a write to the folder outlasts retention taking the days that it is writing', async ({ page }) => {
  const { files } = await datedJournal(DAYS);
  await restoreJournal(page, files);
  await page.evaluate(() => {
    const { createWritable } = FileSystemFileHandle.prototype;
    const held = new Promise((resolve) => (window.goOn = resolve));
    window.written = [];
    FileSystemFileHandle.prototype.createWritable = function (options) {
      window.written.push(this.name);
      return held.then(() => createWritable.call(this, options));
    };
  });
  await choose(page);
  await page.waitForFunction(() => window.written.length > 0);
  await textbox(page, 'Days to keep').fill('7');
  await button(page, 'Turn on retention').click();
  await expect(status(page, 'Retention result')).toContainText('Removed');
  await page.evaluate(() => window.goOn());
  const kept = `${DAYS[2]}.jsonl`;
  await expect.poll(async () => dayFiles(await readFolder(page))).toEqual([kept]);
  expect(await page.evaluate(() => window.written)).toEqual(expect.arrayContaining(dayFiles(files)));
  expect((await writtenThrough(page, 6))[kept]).toBe(files[kept]);
});

test('restoring a journal that starts later takes no days out of the folder', async ({ page }) => {
  const { files, chain, lines } = await datedJournal(DAYS);
  await changeFolder(page, Object.fromEntries([...dayFiles(files), 'chain.json'].map((name) => [name, files[name]])));
  await choose(page);
  await expect(status(page, 'Workspace folder status')).toContainText('goes on to #6');

  // The restore comes in the middle of a write, which goes on once the restore has ended or is waiting for it.
  const goOn = await holdNextWrite(page);
  const start = { seq: 3, prev: JSON.parse(lines[1]).hash };
  const later = { ...files, [`${DAYS[0]}.jsonl`]: '', 'chain.json': JSON.stringify({ ...chain, start }) };
  await Promise.all([
    restoreJournal(page, later),
    expect
      .poll(async () => [...(await stored(page, 'segments')), ...(await waitingForLocks(page))])
      .not.toHaveLength(0)
      .then(goOn),
  ]);
  expect(await writtenThrough(page, 6)).toMatchObject(files);
});
