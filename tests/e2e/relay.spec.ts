import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { connect } from 'okay-guard/client';
import { storedRecords } from './support/database';
import { listen } from './support/http';
import { connected, pair, test } from './support/relay';
import { button, checkChain, openTab, savePolicy, status, textbox } from './support/studio';

const POLICY = 'default block\nallow look\nask pay';
const ask = (id, operation, more = {}) => ({ id, service: 'bank', operation, agent: 'teller', arguments: {}, ...more });
const outcomes = async (page) => (await storedRecords(page)).map(({ outcome }) => outcome.status);

/** Two guarded tools, and the names of those that really ran. */
async function teller(page, relay) {
  await savePolicy(page, POLICY);
  await openTab(page, 'Agent');
  const ran = [];
  const guard = connect({ agent: 'teller', home: relay.home });
  const tool = (name) => guard.wrap(name, () => ran.push(name) && 'done');
  return { ran, guard, look: tool('look'), pay: tool('pay') };
}

async function anotherTab(context, relay) {
  const page = await context.newPage();
  await page.goto(relay.url);
  await connected(page);
  return page;
}

test('a reload loses neither a question nor an outcome, and neither does a restart of the relay', async ({
  page,
  relay,
}) => {
  const { ran, guard, pay } = await teller(page, relay);
  const paid = pay({});
  await expect(button(page, 'Approve')).toBeVisible();
  await page.reload();
  await connected(page);
  // The relay serves the site, and there is no service worker here, so all of the page must load before it goes.
  await expect(button(page, 'Approve')).toBeVisible();
  await expect(page.getByRole('list', { name: 'Connected' })).toBeVisible();
  await relay.kill();
  await expect(status(page, 'Relay')).toHaveText('Relay not running');
  await relay.start();
  await connected(page);
  await button(page, 'Approve').click();
  expect(await paid).toBe('done');

  await guard.call('look', {}, () => page.reload({ waitUntil: 'commit' }).then(() => 'seen'));
  expect(ran).toEqual(['pay']);
  await expect.poll(() => outcomes(page)).toEqual(['ok', 'ok']);
});

test('another tab takes over; with none, a call is blocked and an outcome is kept', async ({
  page,
  context,
  relay,
}) => {
  const { ran, look, pay } = await teller(page, relay);
  const second = await anotherTab(context, relay);
  const paid = pay({});
  await expect(button(second, 'Approve')).toBeVisible();
  await page.close();
  expect(await look({})).toBe('done');
  await button(second, 'Approve').click();
  expect(await paid).toBe('done');

  expect(await relay.post('/v1/calls', ask('late', 'look'))).toMatchObject({ effect: 'allow' });
  await second.close();
  const [blocked, report] = await Promise.all([look({}), relay.post('/v1/calls/late/outcome', { status: 'error' })]);
  expect(blocked.reason).toBe(`No okay-guard tab is open. Ask the user to open ${relay.url}/.`);
  expect(report.error).toContain('keeps this message');
  expect(ran).toEqual(['look', 'pay']);

  const third = await anotherTab(context, relay);
  await expect.poll(async () => (await outcomes(third)).sort()).toEqual(['error', 'not-sent', 'ok', 'ok']);
});

test('a tab that stands still blocks, or is passed over, and records no call as made', async ({
  page,
  context,
  relay,
}) => {
  const { ran, look } = await teller(page, relay);
  const devtools = await context.newCDPSession(page);
  await devtools.send('Debugger.enable');
  const standStill = async () => {
    const paused = new Promise((resolve) => devtools.once('Debugger.paused', resolve));
    devtools.send('Runtime.evaluate', { expression: 'debugger' }).catch(() => undefined);
    await paused;
  };

  await standStill();
  expect((await look({})).reason).toMatch(/^okay-guard's tab is frozen/);
  expect(ran).toEqual([]);
  await devtools.send('Debugger.resume');
  await expect.poll(() => outcomes(page)).toEqual(['not-sent']);

  const second = await anotherTab(context, relay);
  await standStill();
  expect(await look({})).toBe('done');
  await devtools.send('Debugger.resume');
  await second.close();
  expect(await look({})).toBe('done');
  expect(await outcomes(page)).toEqual(['not-sent', 'ok', 'ok']);
});

test('a question is withdrawn when its agent stops, its deadline passes or the relay dies', async ({ page, relay }) => {
  const { ran, guard, look, pay } = await teller(page, relay);
  const stop = new AbortController();
  const stopped = guard.call('pay', {}, () => ran.push('pay'), { signal: stop.signal });
  await expect(button(page, 'Approve')).toBeVisible();
  stop.abort();
  expect((await stopped).reason).toContain('The agent was stopped');
  await expect.poll(() => outcomes(page)).toEqual(['not-sent']);

  expect(await guard.with({ timeoutMs: 1500 }).call('pay', {}, () => ran.push('pay'))).toMatchObject({ blocked: true });
  await expect.poll(() => outcomes(page)).toEqual(['not-sent', 'not-sent']);
  await expect(button(page, 'Approve')).toHaveCount(0);

  const waiting = pay({});
  await expect(button(page, 'Approve')).toBeVisible();
  await relay.kill();
  for (const { reason } of await Promise.all([waiting, look({})])) expect(reason).toMatch(/relay .* is not running/);
  await expect.poll(() => outcomes(page)).toEqual(['not-sent', 'not-sent', 'not-sent']);
  await relay.start();
  await expect.poll(() => outcomes(page)).toEqual(['not-sent', 'not-sent', 'not-sent', 'not-sent']);
  expect(ran).toEqual([]);
});

/** Makes 25 calls at once, sends every third twice, and prints the ids that were allowed. */
const CROWD = `
  import { readFileSync } from 'node:fs';
  const [home, name] = process.argv.slice(1);
  const { url, token } = JSON.parse(readFileSync(home + '/relay.json', 'utf8'));
  const post = async (path, message) =>
    (await fetch(url + path, { method: 'POST', headers: { authorization: 'Bearer ' + token }, body: JSON.stringify(message) })).json();
  const allowed = await Promise.all(Array.from({ length: 25 }, async (_, n) => {
    const id = name + n;
    const send = async (path, message) => {
      const [first, second = first] = await Promise.all(Array.from({ length: n % 3 ? 1 : 2 }, () => post(path, message)));
      if (JSON.stringify(first) !== JSON.stringify(second)) throw new Error('Two answers: ' + JSON.stringify([first, second]));
      return first;
    };
    const { effect } = await send('/v1/calls', { id, service: 'bank', operation: 'pay', agent: 'teller', arguments: { id } });
    if (effect !== 'allow') return [];
    await send('/v1/calls/' + id + '/outcome', { status: 'ok' });
    return [id];
  }));
  console.log(JSON.stringify(allowed.flat()));
`;

test('100 calls at once from four processes, some sent twice, spend a budget of 10 exactly', async ({
  page,
  relay,
}) => {
  await savePolicy(page, 'default block\nallow pay when count(pay in 1d) < 10');
  const run = (name) => promisify(execFile)(process.execPath, ['--input-type=module', '-e', CROWD, relay.home, name]);
  const allowed = (await Promise.all(['a', 'b', 'c', 'd'].map(run))).flatMap(({ stdout }) => JSON.parse(stdout));

  expect(allowed).toHaveLength(10);
  const records = await storedRecords(page);
  expect(new Set(records.map(({ action }) => action.arguments.id)).size).toBe(100);
  expect(records).toHaveLength(100);
  const sent = records.filter(({ outcome }) => outcome.status !== 'not-sent');
  expect(sent.map(({ action, outcome }) => [action.arguments.id, outcome.status]).sort()).toEqual(
    allowed.map((id) => [id, 'ok']).sort(),
  );
  expect(await checkChain(page)).toMatch(/^The journal is whole/);
});

test('numbers keep their digits, and a malformed message is refused and leaves no record', async ({ page, relay }) => {
  await savePolicy(page, POLICY);
  const post = (body) =>
    fetch(`${relay.url}/v1/calls`, { method: 'POST', headers: { authorization: `Bearer ${relay.token}` }, body });
  const exact = await post(JSON.stringify(ask('big', 'look')).replace('{}', '{"account":12345678901234567891}'));
  expect(await exact.text()).toContain('"arguments":{"account":12345678901234567891}');
  await relay.post('/v1/calls/big/outcome', '{"status":"ok","answer":{"to":98765432109876543211}}');

  const guard = connect({ agent: 'teller', home: relay.home });
  await openTab(page, 'Agent');
  const changed = guard.call('pay', '{"account":12345678901234567891,"amount":9}', (used) => used);
  await button(page, 'Change the arguments').click();
  const box = textbox(page, 'What to send instead');
  await box.fill((await box.inputValue()).replace(/"amount": ?9/, '"amount": 4'));
  await button(page, 'Approve').click();
  expect(await changed).toBe('{"account":12345678901234567891,"amount":4}');

  const malformed = await post(JSON.stringify(ask('bad', 7)));
  expect(malformed.status).toBe(400);
  expect(await malformed.json()).toMatchObject({ effect: 'block', reason: expect.stringContaining('operation') });
  expect(await storedRecords(page)).toMatchObject([
    { action: { arguments: { account: '12345678901234567891' } }, outcome: { answer: { to: '98765432109876543211' } } },
    { person: { verdict: 'approved' } },
  ]);
});

test('another web page cannot use the relay, even with the token', async ({ page, context, relay }) => {
  await savePolicy(page, 'allow *');
  const site = await listen((_, response) =>
    response.setHeader('content-type', 'text/html').end('<title>Other</title>'),
  );
  const other = await context.newPage();
  await other.goto(site.origin);
  const tried = await other.evaluate(
    async ({ url, token, body }) => {
      const post = (init) =>
        fetch(`${url}/v1/calls`, { method: 'POST', body, ...init }).then(
          (response) => response.text(),
          () => 'failed',
        );
      const socket = new WebSocket(`${url.replace('http', 'ws')}/v1/tab`, [token]);
      const asTab = await new Promise((resolve) => (socket.onopen = socket.onerror = ({ type }) => resolve(type)));
      const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), { src: url }));
      await new Promise((resolve) => (frame.onload = resolve));
      return [await post({ headers: { authorization: `Bearer ${token}` } }), await post({ mode: 'no-cors' }), asTab];
    },
    { url: relay.url, token: relay.token, body: JSON.stringify(ask('x', 'look')) },
  );
  site.close();
  expect(tried).toEqual(['failed', '', 'error']);
  expect(other.frames()[1].url()).not.toContain(relay.url);
  expect(await relay.post('/v1/calls/x/outcome', { status: 'ok' })).toMatchObject({ refused: 'not-found' });
  expect(await storedRecords(page)).toEqual([]);
});

test('a link pairs one browser, and the first is told when another takes its place', async ({
  page,
  browser,
  relay,
}) => {
  expect(page.url()).not.toContain('pair');
  const other = await (await browser.newContext({ serviceWorkers: 'block' })).newPage();
  await other.goto(relay.link);
  await expect(other.getByRole('alert')).toContainText('This browser was not paired');

  await relay.kill();
  await relay.start();
  await connected(page);
  await pair(other, relay);
  await expect(page.getByRole('alert')).toContainText('Another browser was paired');
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('Another browser was paired');
  await relay.post('/v1/calls', ask('x', 'look'));
  expect([await outcomes(page), await outcomes(other)]).toEqual([[], ['not-sent']]);
  await other.context().close();
});
