// The steps that only read the journal. Each asserts that its result is exact.
import assert from 'node:assert/strict';
import { createReadStream, rmSync, statSync } from 'node:fs';
import { formatNumber } from '../../src/core/call/wording';
import { repeated } from './studio';

const RUNS = 3;

/** R: every stored segment, read once, one after another. */
export function readSegments({ page }, facts) {
  return repeated(RUNS, async () => {
    const { ms, bytes } = await page.evaluate(async () => {
      const started = performance.now();
      const db = await window.bench.done(indexedDB.open('okay-guard'));
      let bytes = 0;
      for (const { blob } of await window.bench.done(db.transaction('segments').objectStore('segments').getAll())) {
        bytes += (await blob.arrayBuffer()).byteLength;
      }
      db.close();
      return { ms: performance.now() - started, bytes };
    });
    assert.equal(bytes, facts.bytes);
    return { ms };
  });
}

/** Jumps down the whole table, and ends on the oldest record. */
export async function scroll({ page }) {
  await page.evaluate(async () => {
    const grid = document.querySelector('[role=grid]');
    const rows = () => [...grid.querySelectorAll('tbody tr')];
    const { scrollHeight } = grid;
    for (let step = 1; step <= 40; step++) {
      const before = rows()[0].ariaRowIndex;
      grid.scrollTop = (scrollHeight * step) / 39.5;
      await window.bench.until(() => rows()[0].ariaRowIndex !== before);
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
    await window.bench.until(() => rows().at(-1).cells[0].textContent.replace(/\D/g, '') === '1');
    grid.scrollTop = 0;
  });
  return {};
}

/** Removes the digests that earlier checks left. */
export function forgetChecks(page) {
  return page.evaluate(async () => {
    const db = await window.bench.done(indexedDB.open('okay-guard'));
    await window.bench.done(
      db.transaction('settings', 'readwrite').objectStore('settings').delete('journal:checkedSegments'),
    );
    db.close();
  });
}

/** To the verdict, which comes together with that on the summaries and indexes. */
export function check(studio, facts, again) {
  return repeated(RUNS, async () => {
    if (!again) await forgetChecks(studio.page);
    const { ms, text } = await studio.press(
      'Check the chain',
      'Chain check',
      /^(The journal is|An extract|Not checked)/,
    );
    assert.match(text, new RegExp(`^The journal is whole.*${formatNumber(facts.count)} .*summaries match`));
    assert.equal(text.includes(`${formatNumber(facts.count)} records were only compared`), again);
    return { ms };
  });
}

async function countLines(file) {
  let lines = 0;
  for await (const chunk of createReadStream(file)) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  }
  return lines;
}

export async function download(studio, facts, kind) {
  const saved = studio.nextDownload();
  const started = performance.now();
  await studio.page.evaluate((name) => window.bench.button(name).click(), `Download (${kind})`);
  const file = await saved;
  const ms = performance.now() - started;
  assert.equal(await countLines(file), facts.count + (kind === 'CSV' ? 1 : 0));
  if (kind !== 'CSV') assert.equal(statSync(file).size, facts.bytes);
  rmSync(file);
  return { ms };
}
