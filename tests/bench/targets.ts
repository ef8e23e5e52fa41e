// The check, and real sessions, each beside a peer or the least that any reader must do.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../../src/core/call/wording';
import { replayInCommand, replayInStudio } from './features';
import { auditLoggerRate } from './peers';
import { filesIn } from './sessions';
import { settings } from './studio';
import { timedReceipt } from './subjects';
import { note } from './table';
import { repeated, timed, timedCommand } from './timing';

const PEER = 'the rate of `AuditLogger.verify()`';

const whole = (count) => new RegExp(`^The journal is whole.*${formatNumber(count)} `);
const verifyInCommand = ({ home, count }) => timedCommand(['journal', '--verify', '--home', home], whole(count));

async function besidePeer(ms, count) {
  return { generated: ms, ratio: (count * 1000) / ms / (await auditLoggerRate()) };
}

export async function verify(journal) {
  const figures = await repeated(settings.runs, async () => besidePeer(await verifyInCommand(journal), journal.count));
  note('`journal --verify`', { ...figures, against: PEER, atLeast: 2 });
}

/** To the verdict, and until the summaries and indexes have been held against the lines too. */
async function checkInStudio(studio, count, { again }) {
  if (!again) await studio.forget('checkedSegments');
  const ms = await studio.press('Check the chain', 'Chain check', whole(count));
  const rest = await timed(() => studio.waitFor('Chain check', /summaries match/));
  assert.equal((await studio.status('Chain check')).includes('only compared'), again);
  return { ms, all: ms + rest };
}

export async function check({ count, studio: filled }) {
  const studio = await filled();
  const checks = (again) =>
    repeated(settings.runs, async () => {
      const { ms, all } = await checkInStudio(studio, count, { again });
      return { ...(await besidePeer(ms, count)), all };
    });
  const first = await checks(false);
  note('First check, to the verdict', { ...first, against: PEER, atLeast: 0.7 });
  note('First check, with the summaries', { generated: first.all });
  note('Check again', { ...(await checks(true)), against: PEER, atLeast: 1.5 });

  const noteReceipt = (work, generated) =>
    note(work, { generated, ratio: generated / first.generated, against: 'the time of a first check', atMost: 1 });
  noteReceipt('First receipt', studio.firstReceipt);
  const { ms } = await repeated(settings.runs, async () => {
    await studio.forget('tree');
    await studio.afresh('Log');
    return { ms: await timedReceipt(studio, count) };
  });
  noteReceipt('First receipt, with the tree deleted', ms);
}

/** Runs in the page: reads and parses each line of the files that were last chosen, or of the stored journal. */
async function parseInPage(isStored) {
  const { done, files } = window.bench;
  const started = performance.now();
  const db = await done(indexedDB.open('okay-guard'));
  const segments = isStored && (await done(db.transaction('segments').objectStore('segments').getAll()));
  const decoder = new TextDecoder();
  for (const blob of segments ? segments.map(({ blob }) => blob) : files) {
    const bytes = new Uint8Array(await blob.arrayBuffer());
    for (let start = 0, end; (end = bytes.indexOf(10, start)) >= 0; start = end + 1)
      JSON.parse(decoder.decode(bytes.subarray(start, end)));
  }
  db.close();
  return performance.now() - started;
}

function parseInNode({ home }) {
  for (const file of filesIn(join(home, 'journal'), /\.jsonl$/)) {
    const bytes = readFileSync(file);
    for (let start = 0, end; (end = bytes.indexOf(10, start)) >= 0; start = end + 1)
      JSON.parse(bytes.toString('utf8', start, end));
  }
}

async function besideParsing(work, atMost, measure) {
  const figures = await repeated(settings.runs, async () => {
    const [ms, parse] = await measure();
    return { sessions: ms, ratio: ms / parse };
  });
  note(work, { ...figures, against: 'the time to parse', atMost });
}

export async function sessions(journal) {
  await besideParsing('Import of real sessions', 5, async () => {
    const { studio, ms } = await journal.fill();
    await studio.page.waitForFunction(() => window.bench.topRow() > 0);
    return [ms, await studio.whenIdle(parseInPage, false).finally(studio.close)];
  });
  const studio = await journal.studio();
  const inPage = (step) => async () => [await step(), await studio.whenIdle(parseInPage, true)];
  const inNode = (step) => async () => [await step(journal), await timed(() => parseInNode(journal))];
  const firstCheck = async () => (await checkInStudio(studio, journal.count, { again: false })).ms;
  await besideParsing('Check of real sessions', 2, inPage(firstCheck));
  await besideParsing('Check of real sessions, by the command', 2, inNode(verifyInCommand));
  await besideParsing(
    'Replay of real sessions',
    3,
    inPage(() => replayInStudio(journal)),
  );
  await besideParsing('Replay of real sessions, by the command', 3, inNode(replayInCommand));
}
