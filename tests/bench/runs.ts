// The Runs view, from the start of navigation in a browser that has just started.
import assert from 'node:assert/strict';
import { formatNumber } from '../../src/core/call/wording';
import { generateCalls } from './calls';
import { repeated } from './studio';

/** To the newest runs, to their whole figures with the count, and to the figures at a glance. */
export function coldOpenRuns(open, count) {
  const runs = new Set();
  for (const { action } of generateCalls(count)) runs.add(action.run);
  return repeated(5, async () => {
    const studio = await open();
    const { said, ...times } = await studio.page.evaluate(async () => {
      const { until, status, firstRuns } = window.bench;
      const calls = () => document.querySelector('[aria-label="At a glance"] a')?.textContent;
      const counted = await until(() => status('Run count').endsWith(' runs'));
      return { ms: await firstRuns, counted, glance: await until(calls), said: [status('Run count'), calls()] };
    });
    await studio.close();
    assert.deepEqual(said, [`${formatNumber(runs.size)} runs`, `${formatNumber(count)} calls`]);
    return times;
  });
}
