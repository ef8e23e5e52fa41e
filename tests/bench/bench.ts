// npm run bench [-- --records 100000] [--only targets,csv] [--runs 1] [--reuse] [--profile]. docs/performance.md gives the method.
import assert from 'node:assert/strict';
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { preview } from 'vite';
import { hasShared } from '../shared-files';
import { FEATURES } from './features';
import { LIMITS } from './limits';
import { hook } from './relay';
import { closeStudios, heap, PORT, settings } from './studio';
import { generatedJournal, sessionsJournal } from './subjects';
import { note, table } from './table';
import { check, sessions, verify } from './targets';

const { values } = parseArgs({
  options: {
    records: { type: 'string', default: '1000000' },
    only: { type: 'string' },
    runs: { type: 'string', default: '3' },
    reuse: { type: 'boolean' },
    profile: { type: 'boolean' },
  },
});
const records = Number(values.records);
assert(Number.isInteger(records) && records >= 1000, '--records takes a number from 1000 on.');
Object.assign(settings, { runs: Number(values.runs), profile: values.profile });
assert(settings.runs >= 1, '--runs takes a number from 1 on.');

const generated = generatedJournal(records);
const real = hasShared ? sessionsJournal(values.reuse) : undefined;
const onBoth = (feature) => async () => {
  for (const journal of real ? [generated, real] : [generated]) await feature(await journal());
};

const TARGETS = {
  verify: async () => verify(await generated()),
  check: async () => check(await generated()),
  sessions: async () => (real ? sessions(await real()) : console.log('Skipped: there is no ../shared.')),
  hook,
};
const STEPS = {
  ...TARGETS,
  ...Object.fromEntries(Object.entries(FEATURES).map(([name, feature]) => [name, onBoth(feature)])),
  ...Object.fromEntries(Object.entries(LIMITS).map(([name, limit]) => [name, () => limit(generated)])),
};
const names = Object.keys(STEPS);
const chosen = values.only?.split(',').flatMap((name) => (name === 'targets' ? Object.keys(TARGETS) : name)) ?? names;
for (const name of chosen) assert(names.includes(name), `--only takes targets, or some of ${names.join(', ')}.`);

const heaps = [];
const server = await preview({ configFile: false, preview: { host: '127.0.0.1', port: PORT, strictPort: true } });
try {
  for (const name of names.filter((each) => chosen.includes(each))) {
    console.log(`${name}, at ${process.uptime().toFixed(0)} s`);
    heap.bytes = 0;
    // One step that fails must not lose the figures of the others.
    await STEPS[name]().catch((error) => {
      console.error(error);
      note(`${name} FAILED`, {});
      process.exitCode = 1;
    });
    if (heap.bytes > 0) heaps.push({ name, megabytes: heap.bytes / 1e6 });
  }
} finally {
  await closeStudios();
  await server.close();
}
for (const { name, megabytes } of heaps.sort((a, b) => b.megabytes - a.megabytes).slice(0, 3))
  note(`Most heap, with all workers: ${name}`, { megabytes, atMost: 400 });
console.log(
  `\n${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}\n`,
);
console.log(table(records));
