// What a user does in the studio, by the accessible names that they would use.
import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const status = (page, name) => page.getByRole('status', { name, exact: true });
export const textbox = (page, name) => page.getByRole('textbox', { name, exact: true });
export const openTab = (page, name) => page.getByRole('tab', { name, exact: true }).click();

/** Opens the Log's `More` panel, unless it is open. */
export async function showMore(page) {
  await openTab(page, 'Log');
  if ((await button(page, 'More').getAttribute('aria-expanded')) === 'false') await button(page, 'More').click();
}

export async function savePolicy(page, text) {
  await openTab(page, 'Policy');
  await textbox(page, 'Policy text').fill(text);
  await button(page, 'Save policy').click();
  await expect(status(page, 'Policy status')).toHaveText(/^Saved/);
}

async function fillCall(page, operation, args, service = 'shop') {
  await openTab(page, 'Agent');
  await page.getByRole('combobox', { name: 'Service', exact: true }).selectOption(service);
  await page.getByRole('combobox', { name: 'Operation', exact: true }).selectOption(operation);
  await textbox(page, 'Arguments (JSON)').fill(typeof args === 'string' ? args : JSON.stringify(args));
}

/** Makes a call from the form, without waiting for its end. */
export async function startCall(page, operation, args, service = 'shop') {
  await fillCall(page, operation, args, service);
  await button(page, 'Call').click();
}

/** Makes a call from the form and waits until it is recorded. */
export async function call(page, operation, args, service = 'shop') {
  await startCall(page, operation, args, service);
  await expect(status(page, 'Call result')).toContainText(/#\d/);
}

export async function importCalls(page, files) {
  await openTab(page, 'Log');
  await page.getByLabel('Import calls', { exact: true }).setInputFiles(files);
  await expect(status(page, 'Import result')).toHaveText(/^(Imported|Nothing imported)/, { timeout: 60_000 });
  return status(page, 'Import result').textContent();
}

export async function checkChain(page) {
  await openTab(page, 'Log');
  await button(page, 'Check the chain').click();
  await expect(status(page, 'Chain check')).toHaveText(/^(The journal is|An extract)/);
  return status(page, 'Chain check').textContent();
}

export async function download(page, name) {
  if (name === 'Download (folder as zip)') await showMore(page);
  const started = page.waitForEvent('download');
  await button(page, name).click();
  return readFile(await (await started).path());
}

export async function downloadRecords(page) {
  await openTab(page, 'Log');
  const text = (await download(page, 'Download (JSON lines)')).toString();
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export async function openAnotherTab(context) {
  const page = await context.newPage();
  await page.goto('./');
  return page;
}

/** Fills in the form, and gives a function that presses Call many times in one task of the page, so that all the calls are under way at once. */
export async function prepareCalls(page, times, operation, args) {
  await fillCall(page, operation, args);
  return () =>
    button(page, 'Call').evaluate((element, count) => {
      for (let pressed = 0; pressed < count; pressed++) element.click();
    }, times);
}

/** Answers a waiting call. A press on a card that has just moved is ignored, and each answer moves the other cards. */
export async function pressUntilGone(card, name) {
  await expect(card).toBeVisible();
  await expect(async () => {
    if ((await card.count()) > 0) await button(card, name).click({ timeout: 3000 });
    await expect(card).toHaveCount(0, { timeout: 1000 });
  }).toPass({ intervals: [100], timeout: 20_000 });
}
