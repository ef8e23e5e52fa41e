// npm run bench [-- --sizes 100000,1000000] [--only check,replay] [--profile]
// docs/performance.md gives the method. With --only, the studio restored by an earlier run is used, and no table is made.
import { cpSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { preview } from 'vite';
import { callsBesideLoop, callsDuring } from './busy';
import { receipts, signing } from './evidence';
import { floor, FLOORS, serveFloorWorker } from './floor';
import { importHeap, importTranscript } from './import';
import { generateJournal } from './journal';
import { runPeers, verifyFolder } from './peers';
import { check, download, readSegments, scroll } from './reading';
import { relayedCalls } from './relay';
import { HISTORY_RULES, manyHistoryRules, replay, replayEdits, typing } from './replay';
import { report } from './report';
import { coldOpenRuns } from './runs';
import { derivedBytes, filter, planSearches, readBlocks, search } from './search';
import { inTurns, openStudio, repeated } from './studio';
import { ANSWERS_POLICY, guardedCalls, restore } from './writing';

const { values } = parseArgs({
  options: {
    sizes: { type: 'string', default: '100000,1000000' },
    only: { type: 'string' },
    profile: { type: 'boolean' },
  },
});
const only = values.only?.split(',');
const PORT = 4752;
const root = join(tmpdir(), 'okay-guard-bench');
const downloads = join(root, 'downloads');
const profile = join(root, 'profile');
const open = (at = profile, url = `http://127.0.0.1:${PORT}/#/log`) =>
  openStudio({ profile: at, downloads, sampling: values.profile, url });

async function measure(figures, name, step) {
  if (only && !only.includes(name)) return;
  figures[name] = await step();
  console.log(
    `  ${name}:`,
    JSON.stringify(figures[name], (_, value) => (typeof value === 'number' ? Number(value.toFixed(1)) : value)),
  );
}

/** Leaves a studio with `count` records in `profile`. */
async function fillProfile(count, figures) {
  const home = join(root, `journal-${count}`);
  const facts = await generateJournal(home, count);
  const restored = join(home, 'profile');
  console.log(`${count} records, ${Math.round(facts.bytes / count)} bytes each`);
  if (!only || only.includes('restore') || !existsSync(restored)) {
    rmSync(restored, { recursive: true, force: true });
    const studio = await open(restored);
    figures.restore = await studio.watch(() => restore(studio, home, facts));
    console.log('  restore:', JSON.stringify(figures.restore));
    await studio.close();
  }
  rmSync(profile, { recursive: true, force: true });
  cpSync(restored, profile, { recursive: true });
  // A kept profile holds the site as it was built then.
  if (only) rmSync(join(profile, 'Default', 'Service Worker'), { recursive: true, force: true });
  return { home, facts };
}

/** From the start of navigation, in a browser that has just started, to the newest rows. */
const coldOpen = () =>
  repeated(5, async () => {
    const studio = await open();
    const ms = await studio.page.evaluate(() => window.bench.firstRows);
    await sleep(2500);
    await studio.close();
    return { ms };
  });

/** The machine's speed drifts, so the peers are run straight after each step that is compared with them. */
const withPeers =
  (step) =>
  async (...given) => ({ ...(await step(...given)), ...(await runPeers(join(root, 'peers'))) });

/** In turns with a studio that has no records but those of these calls. */
async function callsBesideEmpty(studio, facts, policy) {
  const emptyProfile = join(root, 'empty');
  rmSync(emptyProfile, { recursive: true, force: true });
  const empty = await open(emptyProfile);
  const steps = { empty: () => guardedCalls(empty, facts, policy), one: () => guardedCalls(studio, facts, policy) };
  return inTurns(steps).finally(empty.close);
}

async function measureSize(count) {
  const figures = { count };
  const { home, facts } = await fillProfile(count, figures);
  figures.bytes = facts.bytes;
  const searches = planSearches(home);
  await measure(figures, 'open', coldOpen);
  await measure(figures, 'runs', () =>
    coldOpenRuns(() => open(profile, `http://127.0.0.1:${PORT}/#/log?view=runs`), count),
  );

  const studio = await open();
  await studio.page.evaluate(() => window.bench.firstRows);
  await sleep(4000);
  const watched = (name, step, ...rest) =>
    measure(figures, name, () => studio.watch(() => step(studio, facts, ...rest)));
  try {
    await measure(figures, 'read', () => readSegments(studio, facts));
    await studio.collectGarbage();
    // The tree is built here, or it would start by itself and take a core from a later step.
    await watched('receipts', receipts);
    await watched('filter', filter);
    for (const kind of ['rare', 'common', 'cold']) await watched(kind, search, searches, kind);
    await measure(figures, 'blocks', () => readBlocks(studio));
    await studio.collectGarbage();
    await measure(figures, 'derived', () => derivedBytes(studio));
    await watched('scroll', scroll);
    for (const [name, kind] of Object.entries(FLOORS)) await measure(figures, name, () => floor(studio, facts, kind));
    await watched('check', check, false);
    await watched('again', withPeers(check), true);
    await watched('lines', download, 'JSON lines');
    await watched('csv', download, 'CSV');
    await watched('replay', withPeers(replay), false);
    await watched('history', replay, true);
    await watched('edits', replayEdits, root);
    await watched('typing', typing);
    await watched('batches', guardedCalls);
    await watched('calls', callsBesideEmpty);
    await watched('answers', callsBesideEmpty, ANSWERS_POLICY);
    await watched('signing', signing);
    await measure(figures, 'import', () => importTranscript(studio, root));
    await studio.collectGarbage();
    for (const job of ['check', 'replay', 'import']) await watched(`busy-${job}`, callsDuring, job, root);
    await measure(figures, 'busy-loop', () => callsBesideLoop(studio));
    await measure(figures, 'import-heap', () => importHeap(studio, root));
  } finally {
    await studio.close();
  }
  await measure(figures, 'verify', () => withPeers(verifyFolder)(home, facts));
  return figures;
}

async function measureBase() {
  const base = {};
  await measure(base, 'open', async () => {
    await fillProfile(1000, {});
    return coldOpen();
  });
  await measure(base, 'budgets', async () => {
    const { home } = await fillProfile(HISTORY_RULES.records, {});
    const studio = await open();
    base.browser = studio.version;
    return studio.watch(() => manyHistoryRules(studio, home)).finally(studio.close);
  });
  await measure(base, 'relay', () => relayedCalls(join(root, 'relay'), open));
  return base;
}

mkdirSync(downloads, { recursive: true });
const server = await preview({
  configFile: false,
  plugins: [await serveFloorWorker()],
  preview: { host: '127.0.0.1', port: PORT, strictPort: true },
});
try {
  const base = await measureBase();
  const sizes = [];
  for (const count of values.sizes.split(',').filter(Boolean)) sizes.push(await measureSize(Number(count)));
  if (!only) {
    const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
    console.log(`\n${cpus().length} × ${cpus()[0].model}, ${memory}, ${base.browser}, Node ${process.version}\n`);
    console.log(report(sizes, base));
  }
} finally {
  await server.close();
}
