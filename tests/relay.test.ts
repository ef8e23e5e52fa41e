// The built relay, with a scripted tab. The real tab is in e2e/relay.spec.ts.
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { leaveNote, MOST_NOTES } from '../src/client/notes';
import { freePort, run, scratch, serveStudio } from './command';
import { startRelay } from './e2e/support/relay-process';

const KEY = 'a'.repeat(64);
const ASK = JSON.stringify({ id: 'c-1', service: 's', operation: 'o', agent: 'a', arguments: { text: 'private' } });

async function started() {
  const relay = await startRelay(scratch());
  onTestFinished(() => relay.kill());
  return relay;
}

/** A tab that allows everything. `first` is the relay's first frame, or the error of a refused upgrade. */
async function openTab(relay, protocols, origin = relay.url, holds = (body) => body === undefined) {
  const socket = new WebSocket(`${relay.url}/v1/tab`, protocols, { origin });
  const messages = [];
  onTestFinished(() => socket.terminate());
  socket.on('message', (data) => {
    const { type, n, id, body } = JSON.parse(data);
    if (holds(body)) return;
    messages.push({ type, id, body });
    socket.send(JSON.stringify({ type: 'answer', n, body: JSON.stringify({ id, effect: 'allow', arguments: {} }) }));
  });
  const first = await once(socket, 'message').then(
    ([data]) => JSON.parse(data).type,
    (error) => error.message,
  );
  return { first, messages };
}

const secretOf = (relay) => relay.link.split('=')[1];

async function send(relay, { path = '/v1/calls', method = 'POST', body = ASK, headers = {} }) {
  const sent = request(relay.url + path, { method, headers: { authorization: `Bearer ${relay.token}`, ...headers } });
  const [response] = await once(sent.end(method === 'POST' ? body : undefined), 'response');
  return { status: response.statusCode, ...JSON.parse(Buffer.concat(await response.toArray()).toString()) };
}

test('what is refused never reaches the tab, and an ask that is refused reads as a block', async () => {
  const relay = await started();
  const { messages } = await openTab(relay, [KEY, secretOf(relay)]);
  const block = (status, reason) => ({ status, effect: 'block', reason: expect.stringContaining(reason) });
  const huge = `{"id":"${'x'.repeat(16 * 2 ** 20)}"}`;
  for (const [message, answer] of [
    [{ headers: { authorization: '' } }, block(401, 'relay.json')],
    [{ headers: { authorization: `Bearer ${KEY}` } }, block(401, 'relay.json')],
    [{ headers: { origin: 'https://shop.example' } }, block(403, 'web page')],
    [{ headers: { origin: relay.url } }, block(403, 'web page')],
    [{ headers: { host: 'shop.example' } }, { status: 403 }],
    [{ path: '/', method: 'GET', headers: { host: 'shop.example' } }, { status: 403 }],
    [{ method: 'GET' }, block(405, 'POST')],
    [{ path: '/v1/journal', method: 'GET' }, { status: 404 }],
    [{ path: '/v1/calls/%E0/outcome' }, { status: 404 }],
    [{ body: ASK.slice(0, -3) }, block(400, 'not a JSON object')],
    [{ body: '[]' }, block(400, 'not a JSON object')],
    [{ body: '' }, block(400, 'not a JSON object')],
    [{ body: Buffer.from('{"id":"é"}', 'latin1') }, block(400, 'UTF-8')],
    [{ body: huge }, block(413, '16 MiB')],
    [{ body: huge, headers: { 'transfer-encoding': 'chunked' } }, block(413, '16 MiB')],
  ]) {
    expect(await send(relay, message)).toMatchObject(answer);
  }
  expect(messages).toEqual([]);

  expect(await send(relay, { body: `\uFEFF${ASK}\r\n` })).toMatchObject({ status: 200, effect: 'allow' });
  await send(relay, { path: '/v1/calls/a%2Fb/outcome', body: '{}' });
  await send(relay, { path: '/v1/runs/end', body: '{}' });
  expect(messages).toEqual([
    { type: 'ask', id: 'c-1', body: `${ASK}\r\n` },
    { type: 'report', id: 'a/b', body: '{}' },
    { type: 'end', id: '', body: '{}' },
  ]);
  expect(relay.printed).not.toMatch(new RegExp(`private|${relay.token}`));
});

test('one agent’s questions leave room for other agents, for outcomes and for the end of its run', async () => {
  const relay = await started();
  let held = 0;
  const holds = (body) => body === undefined || (body.includes('"question"') && ++held > 0);
  await openTab(relay, [KEY, secretOf(relay)], relay.url, holds);
  // Eight of these fill one agent's share.
  const question = (id) => JSON.stringify({ id, agent: 'busy', operation: 'question', arguments: 'x'.repeat(2 ** 23) });
  for (let n = 0; n < 8; n++) send(relay, { body: question(`q-${n}`) }).catch(() => undefined);
  await expect.poll(() => held, { timeout: 30_000 }).toBe(8);

  expect(await send(relay, { body: question('q-8') })).toMatchObject({ effect: 'block', noted: true });
  expect(await send(relay, {})).toMatchObject({ effect: 'allow' });
  for (const path of ['/v1/calls/q-0/outcome', '/v1/runs/end'])
    expect(await send(relay, { path, body: '{"agent":"busy"}' })).toMatchObject({ status: 200 });
}, 60_000);

test('notes are bounded, what did not fit is counted, and the next tab gets all of it and nothing damaged', async () => {
  const relay = await started();
  const folder = join(relay.home, 'notes');
  mkdirSync(folder);
  for (let n = 3; n < MOST_NOTES; n++) writeFileSync(join(folder, `filler-${n}`), '');
  writeFileSync(join(folder, 'ask-half.json'), '{"kind":"a');
  writeFileSync(join(folder, 'ask-edited.json'), '\uFEFF{"kind":"ask","id":"edited","time":1}\r\n');
  const leave = (kind, id) => leaveNote(relay.home, { kind, id, time: 2, until: 2 });
  const left = [leave('ask', 'a'), leave('ask', 'b'), leave('ask', 'c'), leave('ask', 'a'), leave('report', 'd')];
  expect(left).toEqual(['written', 'counted', 'counted', 'written', 'written']);

  const { messages } = await openTab(relay, [KEY, secretOf(relay)]);
  const notes = () => readdirSync(folder).filter((name) => !name.startsWith('filler'));
  await expect.poll(notes, { timeout: 30_000 }).toEqual([]);
  expect(messages.map(({ body }) => JSON.parse(body))).toMatchObject([
    { id: 'edited' },
    { id: 'a' },
    { id: 'd' },
    { kind: 'overflow', calls: 2 },
  ]);
}, 60_000);

test("only the paired key, from the studio's own origin, is a tab", async () => {
  const relay = await started();
  const first = async (...args) => (await openTab(relay, ...args)).first;
  expect(await first([relay.token])).toBe('unpaired');
  expect(await first([KEY, relay.token])).toBe('unpaired');
  expect(await first([KEY, secretOf(relay)], 'https://shop.example')).toContain('403');
  expect(await first([KEY, secretOf(relay)])).toBe('welcome');
  expect(await first(['b'.repeat(64), secretOf(relay)])).toBe('unpaired');

  const { token } = relay;
  const stored = readdirSync(relay.home).map((name) => readFileSync(join(relay.home, name), 'utf8'));
  expect(stored.join()).not.toMatch(new RegExp(`${KEY}|${secretOf(relay)}`));
  await relay.kill();
  await relay.start();
  expect(await first([KEY])).toBe('welcome');
  expect(relay.token).toBe(token);
});

test.skipIf(process.platform === 'win32')(
  'relay.json is private, and a token that others could read is replaced',
  async () => {
    const relay = await started();
    const [file, token] = [join(relay.home, 'relay.json'), relay.token];
    expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual({ url: relay.url, token });
    await relay.kill();
    chmodSync(file, 0o644);
    await relay.start();
    expect(relay.token).not.toBe(token);
    expect(statSync(file).mode & 0o777).toBe(0o600);
  },
);

test('a start that fails says why, and writes nothing', async () => {
  const relay = await started();
  const home = scratch();
  const taken = run(['studio', '--relay', '--home', home, '--port', new URL(relay.url).port]);
  expect(taken).toMatchObject({ code: 2, err: expect.stringContaining('in use') });
  expect(readdirSync(home)).toEqual([]);

  writeFileSync(join(home, 'file'), '');
  const unwritable = run(['studio', '--relay', '--home', join(home, 'file'), '--port', String(await freePort())]);
  expect(unwritable).toMatchObject({ code: 2, err: expect.stringContaining('Choose another --home') });
});

test('without the flag there is no relay', async () => {
  const home = scratch();
  const address = await serveStudio(['studio', '--home', home, '--port', String(await freePort())]);
  expect((await fetch(`${address}v1/calls`, { method: 'POST', body: ASK })).status).toBe(404);
  expect(readdirSync(home)).toEqual([]);
});

test('npm start passes --relay to the command', async () => {
  const home = scratch();
  const address = await serveStudio(['--relay', '--home', home, '--port', String(await freePort())], '.ci/start.js');
  expect(`${JSON.parse(readFileSync(join(home, 'relay.json'), 'utf8')).url}/`).toBe(address);
});
