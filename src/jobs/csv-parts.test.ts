import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { joinedCsv } from './csv-parts';

function writer() {
  let text = '';
  return {
    openCsv() {},
    closeCsv: async () => new Blob([text]),
    write: (row) => setImmediate({ start: text.length, end: (text += row).length }),
  };
}

test('a CSV takes its rows from each worker’s file, in the order of the rows', async () => {
  const workers = [writer(), writer()];
  const job = { header: 'h;', stage: {}, progress() {} };
  const rows = Array.from({ length: 20 }, (_, index) => `${index};`);
  const csv = await joinedCsv(job, workers, rows, (worker, row) => worker.write(row));
  expect(await csv.text()).toBe(`h;${rows.join('')}`);
  for (const worker of workers) expect((await worker.closeCsv()).size).toBeGreaterThan(0);
});
