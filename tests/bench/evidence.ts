// The tree, a receipt, and what signing costs a guarded call.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { checkReceipt, readReceipt } from '../../src/core/signing/receipt';
import { inTurns, repeated } from './studio';
import { guardedCalls } from './writing';

const showRecord = (page, seq) =>
  page.evaluate(async (seq) => {
    location.hash = `#/log?record=${seq}`;
    const shown = () => document.querySelector(`[aria-label="Record #${seq}"] .receipt-caution`);
    await new Promise(function look(resolve) {
      if (shown()) resolve();
      else setTimeout(look, 50, resolve);
    });
  }, seq);

/** From the press until the page hands the file to the browser. */
async function timedReceipt(studio, seq) {
  await showRecord(studio.page, seq);
  const saved = studio.nextDownload();
  const ms = await studio.page.evaluate(
    () =>
      new Promise((resolve) => {
        const [started, create] = [performance.now(), URL.createObjectURL];
        URL.createObjectURL = (blob) => {
          resolve(performance.now() - started);
          URL.createObjectURL = create;
          return URL.createObjectURL(blob);
        };
        window.bench.button('Download a receipt').click();
      }),
  );
  const { kind, record } = await checkReceipt(readReceipt(readFileSync(await saved, 'utf8')), []);
  assert.deepEqual([kind, record.seq], ['unconfirmed', seq]);
  return { ms };
}

/** `tree` is the first receipt, which adds every record to the tree. `ms` is each later one, for records far apart. */
export async function receipts(studio, { count }) {
  const { ms: tree } = await timedReceipt(studio, count);
  let turn = 0;
  const later = await repeated(7, () => timedReceipt(studio, Math.ceil((count * ++turn) / 8)));
  await studio.page.evaluate(() => window.bench.button('Close the record').click());
  return { tree, ...later };
}

/**
 * Guarded calls with a second tab open, which is idle and then asks for a receipt every second. Each of those adds the
 * new records to the tree and signs it, as often as a workspace folder would.
 */
export async function signing(studio) {
  const other = await studio.page.browser().newPage();
  await other.goto(studio.page.url());
  await showRecord(other, 1);
  await studio.page.bringToFront();
  const ask = () => other.evaluate(() => document.querySelector('.receipt-caution').previousElementSibling.click());
  const one = () => {
    const timer = setInterval(() => void ask(), 1000);
    return guardedCalls(studio).finally(() => clearInterval(timer));
  };
  return inTurns({ without: () => guardedCalls(studio), one }).finally(() => other.close());
}
