// The two journals that are measured: each as a folder, and in a studio that is filled when it is first asked for.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatNumber } from '../../src/core/call/wording';
import { checkReceipt, readReceipt } from '../../src/core/signing/receipt';
import { CODING_POLICY } from '../../src/policy/recipes/coding';
import { generateJournal } from './journal';
import { NEW_RULES, policyText } from './rules';
import { filesIn, generateSessions } from './sessions';
import { openStudio, ROOT } from './studio';
import { note } from './table';
import { lazy } from './timing';

/** From the press until the file is saved. It first adds to the tree any records that are not in it. */
export async function timedReceipt(studio, seq) {
  await studio.page.evaluate((seq) => (location.hash = `#/log?record=${seq}`), seq);
  await studio.page.waitForSelector(`[aria-label="Record #${seq}"] .receipt-caution`);
  const ms = await studio.download('Download a receipt', async (file) => {
    const { kind, record } = await checkReceipt(readReceipt(await file.text()), []);
    assert.deepEqual([kind, record.seq], ['unconfirmed', seq]);
  });
  await studio.click('Close the record');
  return ms;
}

/** Fills an empty studio as a user would: Open a journal, then Restore. */
export async function restoredStudio(home, count) {
  const studio = await openStudio();
  const whole = new RegExp(`^The journal is whole.*${formatNumber(count)} `);
  const open = await studio.choose('Open a journal', filesIn(join(home, 'journal'), /\./), 'Chain check', whole);
  const restored = new RegExp(`^Restored ${formatNumber(count)} calls`);
  return { studio, open, restore: await studio.press('Restore into this studio', 'Restore result', restored) };
}

export async function timedImport(studio, policy, files, count) {
  await studio.savePolicy(policy);
  await studio.afresh('Log');
  const imported = new RegExp(`^Imported ${formatNumber(count)} calls`);
  return studio.choose('Import calls', files, 'Import result', imported);
}

/** The tree is built at once, or it would start by itself and take a core from a later step. */
async function settled(studio, count) {
  await studio.afresh('Log');
  const firstReceipt = await timedReceipt(studio, count);
  await sleep(3000);
  return { ...studio, firstReceipt };
}

export const generatedJournal = (count) =>
  lazy(async () => {
    const home = join(ROOT, `journal-${count}`);
    const studio = lazy(async () => {
      const { studio, open, restore } = await restoredStudio(home, count);
      note('Open a journal, to its verdict', { generated: open });
      note('Restore it', { generated: restore });
      await studio.savePolicy(policyText(NEW_RULES));
      return settled(studio, count);
    });
    return {
      ...(await generateJournal(home, count)),
      column: 'generated',
      home,
      studio,
      policy: policyText(NEW_RULES),
      edit: 'ask create_refund when amount > 25000',
      searches: { agent: 'billing', rare: 'c-424', common: 'courier' },
    };
  });

export const sessionsJournal = (reuse) =>
  lazy(async () => {
    const home = join(ROOT, 'sessions');
    const facts = await generateSessions(home, reuse);
    const transcripts = filesIn(join(home, 'transcripts'), /\./);
    const fill = async () => {
      const studio = await openStudio();
      return { studio, ms: await timedImport(studio, CODING_POLICY, transcripts, facts.count) };
    };
    return {
      ...facts,
      column: 'sessions',
      home,
      transcripts,
      fill,
      studio: lazy(async () => settled((await fill()).studio, facts.count)),
      policy: CODING_POLICY,
      changes: 0,
      edit: 'ask * when runs "git commit"',
      searches: { agent: 'codex', rare: 'rebase', common: 'await' },
    };
  });
