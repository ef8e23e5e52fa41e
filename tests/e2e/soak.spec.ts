// Kills the real browser and the real relay at random while hooks and the Node client make calls, and then holds the
// journal against the agents' own ledger. SOAK_KILLS=100 makes it long, and SOAK_SEED chooses other kills.
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { chromium, expect, test } from '@playwright/test';
import { connect, isBlocked } from 'okay-guard/client';
import { launchOptions } from './support/browser';
import { readDatabase, storedRecords } from './support/database';
import { runHook } from './support/hook-process';
import { connected, startRelay } from './support/relay';
import { button, checkChain, savePolicy } from './support/studio';

const KILLS = Number(process.env.SOAK_KILLS ?? 6);
const SEED = Number(process.env.SOAK_SEED ?? 1);
const POLICY = 'default block\nallow look\nask pay within 3s';
const OPERATIONS = [...Array(12).fill('look'), 'pay', 'erase'];
const VICTIMS = [['browser'], ['relay'], ['browser', 'relay']];
/** Longer than the relay waits for a tab, and than a caller waits for the relay. */
const LONG_OUTAGE_MS = 6000;

/** Gives whole numbers below the one asked for. */
function randomFrom(seed) {
  let state = seed * 7919;
  return (below) => (state = (state * 48_271) % 2_147_483_647) % below;
}

/** Each agent makes a call, and writes in `entry` what it saw: `not-sent` unless its work was done. */
const AGENTS = {
  async client(home, entry, work) {
    const guard = connect({ agent: 'teller', home, run: entry.run });
    const began = Date.now();
    const failed = (status) => {
      entry.mostMs = Date.now() - began + 1000;
      return status === 'error';
    };
    const result = await guard.call(entry.operation, entry.arguments, work, { callId: entry.call, failed });
    entry.status = isBlocked(result) ? 'not-sent' : result;
    if (entry.endsRun) await guard.endRun();
  },
  async hook(home, entry, work) {
    const { run: session_id, call: tool_use_id, operation: tool_name, arguments: tool_input } = entry;
    const send = (hook_event_name, more = {}) =>
      runHook(home, { hook_event_name, session_id, tool_use_id, tool_name, tool_input, ...more });
    entry.status = (await send('PreToolUse')).code === 0 ? await work() : 'not-sent';
    if (entry.status === 'ok') await send('PostToolUse', { tool_response: 'ok' });
    if (entry.status === 'error') await send('PostToolUseFailure', { error: 'error' });
    if (entry.endsRun) await send('SessionEnd');
  },
};

async function launch(profile, address) {
  const context = await chromium.launchPersistentContext(profile, { ...launchOptions, serviceWorkers: 'block' });
  const session = await context.browser().newBrowserCDPSession();
  const page = context.pages()[0];
  await page.goto(address);
  await connected(page);
  const approving = (async () => {
    while (!page.isClosed())
      await button(page, 'Approve')
        .first()
        .click({ timeout: 2000 })
        .catch(() => pause(50));
  })();
  async function kill() {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const gone = context.waitForEvent('close');
    for (const { id } of processInfo) {
      try {
        process.kill(id, 'SIGKILL');
      } catch {
        // It went with the one before it.
      }
    }
    await Promise.all([gone, approving]);
  }
  return { page, kill, close: () => context.close() };
}

const notesIn = (home) => (existsSync(join(home, 'notes')) ? readdirSync(join(home, 'notes')) : []);

function textOfNote(home, name) {
  try {
    return readFileSync(join(home, 'notes', name), 'utf8');
  } catch {
    return '';
  }
}

function faultsIn(entry, journal) {
  const records = journal.filter(({ action }) => action.labels.call === entry.call);
  if (records.length !== 1) return [`${entry.call} has ${records.length} records`];
  const [{ action, decision, person, outcome }] = records;
  const letThrough = decision.effect === 'allow' || person?.verdict === 'approved';
  return Object.entries({
    outcome: outcome.status === entry.status,
    operation: action.operation === entry.operation && action.run === entry.run,
    arguments:
      outcome.outage === 'note' ? action.arguments === '[not captured]' : action.arguments.of === entry.arguments.of,
    decision: entry.status === 'not-sent' || letThrough,
    answer: [undefined, '[masked]', entry.status].includes(outcome.answer),
    duration: !(outcome.ms > entry.mostMs),
    budget: (outcome.ticket !== undefined && !outcome.released) === (entry.status !== 'not-sent'),
  }).flatMap(([what, right]) =>
    right ? [] : `${entry.call} was ${entry.status}; wrong ${what}: ${JSON.stringify(outcome)}`,
  );
}

test(`through ${KILLS} kills, the journal equals the agents’ own ledger`, async ({ browserName }, info) => {
  test.setTimeout(120_000 + KILLS * 30_000);
  const [home, profile] = [info.outputPath('home'), info.outputPath(browserName)];
  mkdirSync(home, { recursive: true });
  const relay = await startRelay(home);
  const ledger = [];
  let browser;
  let working = true;
  const warn = console.warn;
  console.warn = () => undefined;
  try {
    browser = await launch(profile, relay.link);
    await savePolicy(browser.page, POLICY);
    await browser.page.goto(`${relay.url}/#/agent`);

    const agents = ['client', 'client', 'client', 'hook', 'hook'].map(async (kind, agent) => {
      const random = randomFrom(SEED * 100 + agent + 1);
      const work = () => pause(random(400), random(5) === 0 ? 'error' : 'ok');
      for (let n = 0; working; n++) {
        const call = `${kind}-${agent}-${n}`;
        const [run, endsRun] = [`run-${agent}-${Math.floor(n / 8)}`, n % 8 === 7];
        const entry = {
          call,
          run,
          endsRun,
          operation: OPERATIONS[random(OPERATIONS.length)],
          arguments: { of: `private-${call}` },
        };
        ledger.push(entry);
        await AGENTS[kind](home, entry, work);
        await pause(random(200));
      }
    });

    const random = randomFrom(SEED);
    let kills = 0;
    for (let round = 0; kills < KILLS; round++) {
      const calls = ledger.length;
      await expect.poll(() => ledger.length, { timeout: 60_000 }).toBeGreaterThan(calls + 3);
      await pause(random(700));
      // The first rounds have each kind of long outage, so that a short soak has them too.
      const victims = VICTIMS[round < VICTIMS.length ? round : random(VICTIMS.length)];
      const outage = round < VICTIMS.length || random(3) === 0 ? LONG_OUTAGE_MS : 0;
      if (victims.includes('browser')) await browser.kill();
      if (victims.length > 1) await pause(random(2 * LONG_OUTAGE_MS));
      if (victims.includes('relay')) await relay.kill();
      kills += victims.length;
      await pause(outage + random(1000));
      expect(
        notesIn(home)
          .map((name) => textOfNote(home, name))
          .join(),
      ).not.toContain('private');
      if (victims.includes('relay')) await relay.start();
      if (victims.includes('browser')) {
        browser = await launch(profile, `${relay.url}/#/agent`);
        // The relay serves the site, so all of the page must load before the relay goes again.
        await expect(browser.page.getByRole('list', { name: 'Connected' })).toBeVisible();
      }
    }
    working = false;
    await Promise.all(agents);

    const { page } = browser;
    const left = async () => [...notesIn(home), ...(await readDatabase(page)).pending];
    await expect.poll(left, { timeout: 60_000 }).toEqual([]);
    const records = await storedRecords(page);
    const kinds = records.map(({ outcome: { status, outage, released, answer } }) =>
      [status, outage && `by ${outage}`, released && 'taken back', answer === '[masked]' && 'by note']
        .filter(Boolean)
        .join(' '),
    );
    const figures = [...new Set(kinds)].sort().map((kind) => `${kinds.filter((each) => each === kind).length} ${kind}`);
    console.log(`${kills} kills, ${ledger.length} calls, ${records.length} records: ${figures.join(', ')}`);
    expect(ledger.flatMap((entry) => faultsIn(entry, records))).toEqual([]);
    expect(records).toHaveLength(ledger.length);
    expect(records.filter(({ outcome }) => outcome.outage).length).toBeGreaterThan(0);
    expect(await checkChain(page)).toMatch(/^The journal is whole/);
  } finally {
    working = false;
    console.warn = warn;
    await relay.kill();
    await browser?.close();
  }
});
