// What else users call, timed once on each journal. Each step asserts its result.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatNumber } from '../../src/core/call/wording';
import { cedarRate } from './peers';
import { filesIn } from './sessions';
import { timedReceipt } from './subjects';
import { note } from './table';
import { timed, timedCommand } from './timing';

const wouldChange = ({ changes, count }) =>
  new RegExp(`^${formatNumber(changes)} of ${formatNumber(count)} calls would change(?!.*cannot be told)`);

function policyFile({ home, policy }) {
  writeFileSync(join(home, 'tried.policy'), policy);
  return join(home, 'tried.policy');
}

/** A first replay, in a page that remembers none. */
export async function replayInStudio(journal) {
  const studio = await journal.studio();
  await studio.afresh('Tests');
  return studio.press('Replay the journal', 'Replay result', wouldChange(journal));
}

export const replayInCommand = (journal) =>
  timedCommand(['journal', 'replay', '--policy', policyFile(journal), '--home', journal.home], wouldChange(journal));

/** How many of the journal's lines match each pattern. */
function countLines({ home }, patterns) {
  const counts = patterns.map(() => 0);
  for (const file of filesIn(join(home, 'journal'), /\.jsonl$/))
    for (const line of readFileSync(file, 'latin1').split('\n'))
      for (const [at, pattern] of patterns.entries()) counts[at] += Number(pattern.test(line));
  return counts;
}

/** Runs in the page: from the next event of a type until the editor has counted every call. */
async function countsAfter(type) {
  const bar = () => document.querySelector('[aria-label="Calls counted"] p')?.textContent ?? '';
  const event = await new Promise((resolve) => addEventListener(type, resolve, { once: true, capture: true }));
  await window.bench.until(() => bar().startsWith('Counting'));
  const ended = await window.bench.until(() => /^[\d,]+ of [\d,]+ recorded|not counted|has an error/.test(bar()));
  return { ms: ended - event.timeStamp, text: bar() };
}

export const FEATURES = {
  async open({ column, count, studio: filled }) {
    const studio = await filled();
    await studio.afresh('Log');
    note('Open the Log', { [column]: await studio.page.evaluate(() => window.bench.firstRows) });
    const runs = await timed(async () => {
      await studio.page.locator('nav[aria-label=View] ::-p-text(Runs)').click();
      await studio.waitFor('Run count', / runs$/);
      await studio.page.waitForSelector(`[aria-label="At a glance"] ::-p-text("${formatNumber(count)} calls")`);
    });
    note('Runs, with their figures', { [column]: runs });
    await studio.page.locator('nav[aria-label=View] ::-p-text(Calls)').click();
  },

  async search(journal) {
    const { agent, rare, common } = journal.searches;
    const searches = [
      ['Filter on a column', `agent:${agent}`, new RegExp(`"agent":"${agent}"`)],
      ['Search for a rare text', rare, new RegExp(rare, 'i')],
      ['Search for a common word', common, new RegExp(common, 'i')],
    ];
    const counts = countLines(
      journal,
      searches.map(([, , pattern]) => pattern),
    );
    const studio = await journal.studio();
    await studio.afresh('Log');
    for (const [at, [work, text]] of searches.entries()) {
      const type = (text) => studio.page.evaluate((text) => window.bench.type('[aria-label=Filter]', text), text);
      const ms = await timed(() => type(text).then(() => studio.waitFor('Journal count', /^[\d,]+ of [\d,]+ calls$/)));
      assert.equal(
        await studio.status('Journal count'),
        `${formatNumber(counts[at])} of ${formatNumber(journal.count)} calls`,
      );
      note(work, { [journal.column]: ms });
      await type('').then(() => sleep(1000));
    }
  },

  async download({ column, count, studio: filled }) {
    const studio = await filled();
    await studio.afresh('Log');
    const least = { 'JSON lines': 500, CSV: 100, 'folder as zip': 50 };
    for (const [kind, bytes] of Object.entries(least)) {
      const ms = await studio.download(`Download (${kind})`, ({ size }) => assert(size > bytes * count));
      note(`Download (${kind})`, { [column]: ms });
    }
    note('A later receipt', { [column]: await timedReceipt(studio, count >> 1) });
  },

  async replay(journal) {
    const ms = await replayInStudio(journal);
    note('Replay', { [journal.column]: ms });
    if (journal.column === 'generated')
      note('Replay', { ratio: (journal.count * 1000) / ms / (await cedarRate()), against: 'the rate of Cedar' });
    note('`journal replay`', { [journal.column]: await replayInCommand(journal) });
  },

  async editor({ column, count, edit, studio: filled }) {
    const studio = await filled();
    const counted = async (work, type, act) => {
      const counts = studio.page.evaluate(countsAfter, type);
      await sleep(500).then(act);
      const { ms, text } = await counts;
      assert.match(text, new RegExp(` of ${formatNumber(count)} recorded calls`));
      note(work, { [column]: ms });
      return text;
    };
    await studio.afresh('Tests');
    const before = await counted("The editor's first counts", 'mousedown', () => studio.tab('Policy'));
    await studio.page.focus('[aria-label="Policy text"]');
    await studio.pressWithControl('Home');
    const type = () => studio.page.keyboard.sendCharacter(`${edit}\n`);
    assert.notEqual(await counted("The editor's counts after an edit", 'beforeinput', type), before);
    await studio.click('Discard the draft');
  },

  async draft({ column, studio: filled }) {
    const studio = await filled();
    await studio.afresh('Tests');
    await studio.tab('Policy');
    const ms = await timed(async () => {
      await studio.click('Draft from the journal');
      await studio.page.waitForSelector('::-p-text("a policy drafted from")');
    });
    note('Draft from the journal', { [column]: ms });
    await studio.click('Discard the draft');
  },

  async report({ column, count, home, studio: filled }) {
    const studio = await filled();
    const covers = new RegExp(`${formatNumber(count)} calls`);
    await studio.afresh('Log');
    await studio.click('Audit report');
    note('Audit report', { [column]: await studio.press('Make the report', 'Report result', covers) });
    await studio.click('Close');
    const args = ['journal', 'report', '--out', join(home, 'report.html'), '--home', home];
    note('`journal report`', { [column]: await timedCommand(args, covers) });
  },

  async command(journal) {
    const { column, count, home, transcripts, searches } = journal;
    const list = ['journal', '--filter', searches.rare, '--home', home];
    note('`journal --filter`', { [column]: await timedCommand(list, /^#\d/m) });
    if (!transcripts) return;
    const args = ['policy', 'try', policyFile(journal), ...transcripts];
    note('`policy try`', { [column]: await timedCommand(args, new RegExp(`^${formatNumber(count)} calls in`)) });
  },
};
