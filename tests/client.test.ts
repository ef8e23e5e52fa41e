// `okay-guard/client` as it is built and shipped.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { connect } from 'okay-guard/client';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, scratch } from './command';
import { listen } from './e2e/support/http';

const entries = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).exports['./client'];

test.each([
  ['node', ['node:async_hooks', 'node:fs', 'node:net', 'node:os', 'node:path', 'node:timers/promises']],
  ['default', []],
])('the %s build is under 7 KB gzipped, and imports no package', (condition, imports) => {
  const code = readFileSync(join(ROOT, entries[condition]), 'utf8');
  expect(gzipSync(code).length).toBeLessThan(7000);
  expect([...code.matchAll(/(?:from|import\(?) ?["'`]([\w:@./-]+)["'`]/g)].map(([, name]) => name).sort()).toEqual(
    imports,
  );
});

test("its types keep a function's own, and make the caller think of a block", () => {
  const project = scratch();
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(ROOT, join(project, 'node_modules/okay-guard'), 'junction');
  writeFileSync(
    join(project, 'agent.mts'),
    `import { connect, isBlocked } from 'okay-guard/client';
    const guard = connect({ agent: 'support' });
    const refund = guard.wrap('refund', async (args: { amount: number }) => ({ paid: args.amount }));
    const result = await refund({ amount: 5 });
    export const said: string | number = isBlocked(result) ? result.reason : result.paid;
    export const now = await guard.wrap('now', () => 1)();
    export const kept: { a: { description: string } } = guard.tools({ a: { description: '' } });
    // @ts-expect-error
    result.paid;
    // @ts-expect-error
    refund({ amount: '5' });
    // @ts-expect-error
    connect({});`,
  );
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', '--skipDefaultLibCheck'];
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  expect(spawnSync(process.execPath, [tsc, ...flags, 'agent.mts'], { cwd: project, encoding: 'utf8' })).toMatchObject({
    stdout: '',
    status: 0,
  });
});

/** A guard whose relay gives `answer(message)` for each ask, and the reports that it got. */
async function guardAnswered(answer) {
  const reports = [];
  const server = await listen(async (request, response) => {
    const message = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const said = request.url === '/v1/calls' ? answer(message) : { seq: reports.push(message) };
    response.end(typeof said === 'string' ? said : JSON.stringify(said));
  });
  onTestFinished(server.close);
  const home = scratch();
  writeFileSync(join(home, 'relay.json'), JSON.stringify({ url: server.origin, token: 't' }));
  return { guard: connect({ agent: 'a', home }), reports };
}

const allow = ({ id, arguments: text }) => ({ id, effect: 'allow', arguments: JSON.parse(text) });
const mustNotRun = () => expect.unreachable();

test.each([
  ['nothing', () => ''],
  ['a web page', () => '<html>'],
  ['null', () => 'null'],
  ['an unknown effect', (ask) => ({ ...allow(ask), effect: 'ALLOW' })],
  ["another call's allow", (ask) => ({ ...allow(ask), id: 'other' })],
  ['an allow without arguments', ({ id }) => ({ id, effect: 'allow' })],
])('%s for an answer is a block', async (_, answer) => {
  const { guard } = await guardAnswered(answer);
  expect(await guard.call('o', {}, mustNotRun)).toMatchObject({
    blocked: true,
    reason: expect.stringMatching(/\w{4}/),
  });
});

test.each([undefined, '', '{"url":"http://127.0.0.1:1","token":"secret', '{"url":"file:///relay","token":"secret"}'])(
  'a relay.json of %j is a block that names the file',
  async (text) => {
    const home = scratch();
    if (text !== undefined) writeFileSync(join(home, 'relay.json'), text);
    const guard = connect({ agent: 'a', home });
    const { reason } = await guard.call('o', {}, mustNotRun);
    expect(reason).toContain(join(home, 'relay.json'));
    expect(reason).not.toContain('secret');
    await expect(guard.open()).rejects.toThrow('--relay');
  },
);

test('arguments that cannot be sent are blocked', async () => {
  const { guard } = await guardAnswered(allow);
  const loop = {};
  loop.self = loop;
  expect((await guard.call('o', loop, mustNotRun)).reason).toContain('cannot be written as JSON');
  expect((await guard.call('o', { text: 'é'.repeat(9e6) }, mustNotRun)).reason).toContain('16 MiB');
});

test('a wrapped function that is given a plain value is told to take an object', async () => {
  const { guard } = await guardAnswered(allow);
  expect((await guard.wrap('refund', mustNotRun)('o-1', 5)).reason).toContain('takes one object of arguments');
  expect(await guard.wrap('now', () => 1)()).toBe(1);
});

test('the work gets what was decided, and what is unchanged stays its own', async () => {
  const day = new Date(0);
  const args = { day, amount: 5 };
  const { guard } = await guardAnswered(allow);
  expect(await guard.call('o', args, (used) => used)).toBe(args);
  const meanwhile = guard.call('o', args, (used) => used);
  args.amount = 5000;
  expect(await meanwhile).toEqual({ day, amount: 5 });

  const changing = await guardAnswered(({ id }) => ({
    id,
    effect: 'allow',
    changed: true,
    arguments: { day, note: 'x' },
  }));
  expect(await changing.guard.call('o', args, (used) => used)).toEqual({ day, note: 'x' });
});

test('each way that work can end is reported once', async () => {
  const { guard, reports } = await guardAnswered(allow);
  const stop = new AbortController();
  const fail = () => Promise.reject(new Error('No'));
  async function* count() {
    yield* [1, 2];
  }
  await expect(guard.call('o', {}, fail)).rejects.toThrow('No');
  await expect(guard.call('o', {}, () => (stop.abort(), fail()), { signal: stop.signal })).rejects.toThrow('No');
  await guard.call('o', {}, () => 'x'.repeat(2 ** 24));
  for await (const n of await guard.call('o', {}, count)) expect(n).toBeLessThan(3);
  for await (const n of await guard.call('o', {}, count)) if (n === 1) break;
  expect(reports).toMatchObject([
    { status: 'error', answer: { error: 'No' } },
    { status: 'unknown' },
    { status: 'ok', note: expect.stringContaining('left out') },
    { status: 'ok', answer: 2 },
    { status: 'unknown', answer: 1 },
  ]);
});

test('a tool that runs elsewhere is not passed off as guarded', () => {
  const guard = connect({ agent: 'a' });
  expect(() => guard.tools([{ type: 'hosted_tool', name: 'web_search' }])).toThrow('cannot guard the tool web_search');
  expect(() => guard.tools({ confirm: { description: 'Has no execute.' } })).toThrow('cannot guard the tool confirm');
});
