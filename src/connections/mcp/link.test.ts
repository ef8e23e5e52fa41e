import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { GENERATIONS, startBank, TOOLS } from '../../../tests/e2e/support/mcp-server';
import { stringifyExact } from '../../core/call/exact-json';
import { parseExact } from '../../core/call/intake';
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
    ['unknown', 504, 'application/json', '{"jsonrpc":"2.0","error":{"code":-32603}}'],
    ['error', 404, 'application/json', '{"jsonrpc":"2.0","error":{"code":-32001}}'],
    ['error', 404, 'text/plain', 'Session not found'],
    ['error', 200, 'text/html', '<p>Welcome</p>'],
  ])('the outcome is %s after HTTP %i with %s', async (status, code, type, body) => {
    const { bank, link } = await start();
    bank.intercept = (response) => response.writeHead(code, { 'content-type': type }).end(body);
    expect((await link.send('transfer', {})).status).toBe(status);
    expect(bank.calls).toHaveLength(1);
  });

  const LONG = '{"id":1234567890123456789}';
  describe.each(['application/json', 'text/event-stream'])('answering in %s', (type) => {
    test.each([
      [`"result":{"content":[],"structuredContent":${LONG}}`, 'ok', LONG],
      ['"result":{"content":[{"type":"text","text":"Paid."}],"structuredContent":null}', 'ok', '"Paid."'],
      ['"result":{"content":[{"type":"video"}]}', 'ok', '{"content":[{"type":"video"}]}'],
      [`"error":{"code":-1,"message":"No","data":${LONG}}`, 'error', `{"code":-1,"message":"No","data":${LONG}}`],
      ['"error":{"code":-32001,"message":"Late"}', 'unknown', '{"code":-32001,"message":"Late"}'],
      [
        '"result":{"isError":true,"content":[{"type":"text","text":"MCP error -32001: Late"}]}',
        'unknown',
        '"MCP error -32001: Late"',
      ],
    ])('%s is %s', async (member, status, answer) => {
      const { bank, link } = await start();
      bank.intercept = (response, { id }) => {
        const lines = [`{"jsonrpc":"2.0","id":${id},`, `${member}}`];
        const body = type === 'application/json' ? lines.join('\n') : `data: ${lines.join('\r\ndata: ')}\r\n\r\n`;
        response.writeHead(200, { 'content-type': type }).end(body);
      };
      const reply = await link.send('transfer', parseExact(LONG));
      expect(bank.posts[0].raw).toContain(`"arguments":${LONG}`);
      expect([reply.status, stringifyExact(reply.answer)]).toEqual([status, answer]);
    });
  });

  test('a missing scope is an error that names it', async () => {
    const { bank, link } = await start();
    const challenge = { 'www-authenticate': 'Bearer error="insufficient_scope", scope="pay"' };
    bank.intercept = (response) => response.writeHead(403, challenge).end();
    expect(await link.send('transfer', {})).toEqual({ status: 'error', note: expect.stringContaining('scope “pay”') });
  });

  test('a changed list is read again, and a malformed tool is left out alone', async () => {
    const { bank, link } = await start();
    const { offer } = (await link.reach()).connection;
    expect(offer.instructions).toBe('Amounts are in cents.');
    bank.tools = [{ name: 'bad', inputSchema: 5 }, null, { name: 'good', inputSchema: {}, annotations: 1 }];
    await vi.waitFor(async () => {
      await bank.announceTools();
      expect(offer.operations.map(({ name }) => name)).toEqual(['good']);
    }, 20_000);
    expect(offer.skipped).toEqual(['bad has no inputSchema that describes an object.', 'Tool 2 has no name.']);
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
