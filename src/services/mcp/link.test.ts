import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { GENERATIONS, startBank, TOOLS } from '../../../tests/e2e/support/mcp-server';
import { McpLink } from './link';

const TOKEN = ['plain', 'words', 'only'].join('-');

describe.each(GENERATIONS)('a server of protocol %s', (generation) => {
  async function start({ authorization = undefined, timeout = undefined } = {}) {
    const bank = await startBank(generation, { authorization });
    const link = new McpLink({ url: bank.url, authorization: authorization ?? '' }, undefined, timeout);
    onTestFinished(() => link.close().then(bank.close));
    return { bank, link };
  }

  test('offers every page of its tools', async () => {
    const { link } = await start();
    const { offer } = (await link.reach()).connection;
    expect(offer.protocol).toBe(generation);
    expect(offer.operations.map(({ name }) => name)).toEqual(TOOLS);
    expect(offer.operations[0].schema.required).toEqual(['account']);
  });

  test('answers calls made at once', async () => {
    const { bank, link } = await start();
    const replies = await Promise.all(['a', 'b'].map((account) => link.send('transfer', { account })));
    expect(replies).toEqual(['a', 'b'].map((account) => ({ status: 'ok', answer: { did: 'transfer', account } })));
    expect(bank.sessions.size).toBeLessThanOrEqual(1);
  });

  test('arguments arrive as they were decided', async () => {
    const { bank, link } = await start();
    const text = '{"__proto__":{"a":1},"constructor":"b","toJSON":2}';
    await link.send('transfer', JSON.parse(text));
    expect(JSON.stringify(bank.calls[0].arguments)).toBe(text);
  });

  test('isError and protocol errors are errors, and the key is in no answer', async () => {
    const { link } = await start({ authorization: `Bearer ${TOKEN}` });
    expect(await link.send('overdraw', {})).toEqual({ status: 'error', answer: 'Not enough money.' });
    expect(await link.send('crash', {})).toEqual({
      status: 'error',
      answer: { code: -32603, message: 'The ledger is locked for [key removed].' },
    });
    expect((await link.send('whoami', {})).answer).toBe('You are [key removed], or just [key removed].');
  });

  test('an expired session is renewed before the call leaves', async () => {
    const { bank, link } = await start();
    await link.reach();
    bank.sessions.clear();
    expect((await link.send('transfer', {})).status).toBe('ok');
    expect(bank.calls).toHaveLength(1);
  });

  test('a time-out is unknown', async () => {
    const { bank, link } = await start({ timeout: 300 });
    expect(await link.send('hang', {})).toEqual({
      status: 'unknown',
      note: expect.stringContaining('no answer for 300 ms'),
    });
    await vi.waitFor(() => expect(bank.calls).toHaveLength(1));
  });

  test.each([
    ['cancelled', (_, stop) => stop.abort()],
    ['dropped', (bank) => bank.drop()],
  ])('a call that is %s after it left is unknown, and is not sent again', async (word, interrupt) => {
    const { bank, link } = await start();
    const stop = new AbortController();
    const reply = link.send('hang', {}, stop.signal);
    await vi.waitFor(() => expect(bank.calls).toHaveLength(1), 20_000);
    interrupt(bank, stop);
    expect(await reply).toEqual({ status: 'unknown', note: expect.stringContaining(word) });
    expect((await link.send('transfer', {})).status).toBe('ok');
    expect(bank.calls.map(({ name }) => name)).toEqual(['hang', 'transfer']);
  });

  test.each([
    ['unknown', 200, 'text/event-stream', ': the stream ends here\n\n'],
    ['unknown', 504, 'text/html', 'Gateway Timeout'],
    ['error', 404, 'text/plain', 'Session not found'],
    ['error', 200, 'text/html', '<p>Welcome</p>'],
  ])('the outcome is %s after HTTP %i with %s', async (status, code, type, body) => {
    const { bank, link } = await start();
    bank.intercept = (response) => response.writeHead(code, { 'content-type': type }).end(body);
    expect((await link.send('transfer', {})).status).toBe(status);
    expect(bank.calls).toHaveLength(1);
  });

  test('a call that never left says so', async () => {
    const { bank, link } = await start();
    expect((await link.send('transfer', {}, AbortSignal.abort())).note).toMatch(/never left.*cancelled/);
    await link.reach();
    bank.close();
    expect((await link.send('transfer', {})).note).toMatch(/never left.*address.*CORS.*local network/);
    expect(bank.calls).toEqual([]);
  });

  test('a wrong path or header is named', async () => {
    const { bank } = await start({ authorization: `Bearer ${TOKEN}` });
    const problem = async (url, authorization) => (await new McpLink({ url, authorization }).reach()).problem;
    expect(await problem(bank.origin, '')).toMatch(/HTTP 404.*path/);
    expect(await problem(bank.url, '')).toMatch(/HTTP 401. Give it an authorization header/);
    expect(await problem(bank.url, TOKEN)).toMatch(/HTTP 401.*Bearer/);
  });
});
