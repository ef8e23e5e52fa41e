import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { COMMAND } from '../e2e/support/relay-process';

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The median of each figure over several runs. Work that is compared belongs in one run, so that both meet the same machine. */
export async function repeated(times, step) {
  const runs = [];
  for (let run = 0; run < times; run++) runs.push(await step(run));
  return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((run) => run[name]))]));
}

/** The whole life of the built command, whose output must match `pattern`. */
export function timedCommand(args, pattern) {
  return timed(() => {
    const { stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], { maxBuffer: 2 ** 31 });
    assert.match(`${stdout.subarray(0, 2000)}${stderr}`, pattern);
  });
}

/** Runs `make` when its result is first asked for. */
export function lazy(make) {
  let made;
  return () => (made ??= make());
}
