import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasShared, shared } from '../../../tests/shared-files';
import { callsOf, chat, lines, read, SHARED_COUNTS } from '../../../tests/transcripts';

const ids = async (content, options?) => (await callsOf(content, options)).map(({ id }) => id);
const runs = async (content) => (await callsOf(content)).map(({ action }) => action.run);
const pretty = (value) => JSON.stringify(value, null, 2);

describe.skipIf(!hasShared)('public files', () => {
  test.each(Object.entries(SHARED_COUNTS))('%s holds %i calls, however it was saved', async (path, count) => {
    const text = readFileSync(shared(`data/${path}`), 'utf8');
    const calls = await callsOf(text);
    expect(new Set(calls.map(({ id }) => id)).size).toBe(count);
    expect((await read(text)).problems.filter(({ message }) => message.includes('shape'))).toEqual([]);
    expect(await callsOf(`\uFEFF\r\n${text.replaceAll('\n', '\r\n \r\n')}`)).toEqual(calls);
  });
});

describe('wrappings', () => {
  const messages = chat('Hello', ['a', { n: 1 }], ['b', {}]);

  test.each([
    ['a request body', { model: 'm', messages }],
    ['a list of runs', pretty([{ task_id: 1, traj: messages }])],
    ['a list of lists', [messages]],
    ['runs under any name', { results: { all: [{ turns: messages }] } }],
    ['one message a line', lines(...messages)],
    ['one message a line, in envelopes', lines(...messages.map((message) => ({ level: 'info', message })))],
    ['messages as `jq .` lays them out', messages.map(pretty).join('\n')],
    ['a batch line', lines({ custom_id: 'x', body: { messages } })],
    ['a document that starts on its first line', pretty({ model: 'm', messages }).replace('\n', '')],
    [
      'a request and its response',
      { request: { messages: messages.slice(0, 3) }, response: { choices: [{ message: messages[3] }] } },
    ],
  ])('%s gives the same calls as a bare list', async (_, content) => {
    expect(await ids(content)).toEqual(await ids(messages));
    expect(await ids(content)).toHaveLength(2);
  });

  test('a run keeps its own id, and all files have one agent unless one is given', async () => {
    const [call] = await callsOf({ conversation_id: 'c-7', messages }, { name: 'support.v2.json' });
    expect(call.action).toMatchObject({ run: 'c-7', agent: 'imported' });
    expect((await callsOf(messages, { agent: 'ana' }))[0].action.agent).toBe('ana');
  });
});

describe('a log of every request', () => {
  const [ana, bo] = ['Ana', 'Bo'].map((name) => chat(name, ['a', {}, '1'], ['a', {}, '2'], ['b', {}, '3']));
  const request = (messages, length) => ({ model: 'm', messages: messages.slice(0, length) });
  const exchange = (messages, length) => ({
    id: `request-${length}`,
    request: request(messages, length),
    response: { choices: [{ message: messages[length] ?? { role: 'assistant', content: 'Done' } }] },
  });

  test('gives what its last request does, though conversations interleave and a request is retried', async () => {
    const log = lines(...[1, 3, 5, 5, 7].flatMap((length) => [request(ana, length), request(bo, length)]));
    const byId = (calls) => calls.map(({ id, action, outcome }) => [id, action.run, outcome]).sort();
    expect(byId(await callsOf(log))).toEqual(byId(await callsOf([ana, bo])));
  });

  test("pairs a response's call with the result in the next request", async () => {
    const log = [1, 3, 5, 7].map((length) => exchange(ana, length));
    expect((await callsOf(lines(...log))).map(({ outcome }) => outcome.answer)).toEqual(['1', '2', '3']);
    expect(await callsOf(lines(...log.slice(0, 2)), { growing: true })).toHaveLength(1);
  });

  test('follows previous_response_id', async () => {
    const call = (id) => [{ type: 'function_call', call_id: id, name: 'a', arguments: '{}' }];
    const input = [{ type: 'function_call_output', call_id: '1', output: 'one' }];
    const [first, second] = await callsOf(
      lines(
        { request: { model: 'm', input: 'Hello' }, response: { id: 'r1', output: call('1') } },
        { request: { model: 'm', previous_response_id: 'r1', input }, response: { id: 'r2', output: call('2') } },
      ),
    );
    expect([first.outcome.answer, first.action.run]).toEqual(['one', second.action.run]);
  });

  test('is not assumed of identical requests, or of runs that are not requests', async () => {
    expect(new Set(await ids(lines(request(ana, 7), request(ana, 7)))).size).toBe(6);
    expect(new Set(await ids(lines(ana.slice(0, 3), ana))).size).toBe(4);
  });
});

describe('ids', () => {
  const first = chat('Hello', ['a', {}], ['a', {}]);

  test('repeated calls and identical runs are all kept', async () => {
    expect(new Set(await ids([first, first])).size).toBe(4);
    expect((await runs([first, first])).map((run) => run.slice(24))).toEqual(['-1', '-1', '-3', '-3']);
  });

  test('never change, or every file would be imported anew', async () => {
    expect(await ids(first)).toMatchInlineSnapshot(`
      [
        "1621aa80da57fff7w4oeo8y4.1.0.i4oeo8y4.0",
        "1621aa80da57fff7w4oeo8y4.2.1.i4oeo8y4.0",
      ]
    `);
  });

  test('stay when a file is renamed or grows', async () => {
    const grown = await ids(lines(chat('Hello', ['a', {}], ['a', {}], ['b', {}]), first), { name: 'other.jsonl' });
    expect(grown.slice(0, 2)).toEqual(await ids(first));
    expect(new Set(grown).size).toBe(5);
  });

  test('stay however an accent is composed', async () => {
    expect(await ids(chat('Jose\u0301', ['a', {}]))).toEqual(await ids(chat('Jos\u00e9', ['a', {}])));
  });

  test('say nothing of a secret', async () => {
    const withSecret = (secret) => ids(chat(`PASSWORD=${secret}`, ['login', { password: secret }]));
    expect(await withSecret('one')).toEqual(await withSecret('two'));
  });
});

test("Python's NaN and Infinity become their source text", async () => {
  const [call] = await callsOf('[{"type":"function_call","name":"a","arguments":{"n":[NaN,-Infinity,"NaN \\" NaN"]}}]');
  expect(call.action.arguments).toEqual({ n: ['NaN', '-Infinity', 'NaN " NaN'] });
});

describe('bad input', () => {
  test.each([
    ['', /^is empty/],
    ['[]', /empty list/],
    ['// note\n{\n"a": [\n1\n]}', /^is not JSON \(line 1\)/],
    ['[NaN, "cut', /^is not valid JSON/],
    ['name,amount\na,1\n', /^is not JSON/],
    ['{"name":"a","role":"admin"}', /^is JSON, but not a transcript/],
    ['{\n  "messages": [\n{"role":"user","content":"x"}\n', /^is not valid JSON/],
    ['{"messages":[{"role":', /^is not valid JSON/],
    ['[{"role":"user","content":"Hello"}]', /holds no tool calls/],
    ['{"role":"user","content":"a"}\r{"role":"user","content":"b"}\r', /^has lines that end in CR alone/],
    ['out {"jsonrpc":"2.0"}\rin {"jsonrpc":"2.0"}\r', /^has lines that end in CR alone/],
    ['{\r"a": [\r{}\r],\r"b": ', /^is not valid JSON/],
    ['{"role":"user","content":"a"}\n{"role":\n', /holds no tool calls that can be read/],
    ['{"seq":1,"prev":"0"}', /Open a journal/],
    [Buffer.from('\uFEFF[{"role":"user"}]', 'utf16le'), /UTF-8/],
    ['['.repeat(100_000) + ']'.repeat(100_000), /not a transcript/],
  ])('case %# names its cause', async (content, cause) => {
    expect(await read(content)).toMatchObject({ calls: [], cause: expect.stringMatching(cause) });
  });

  test('bad lines are reported by number, the first among them, and the rest is read', async () => {
    const { calls, problems } = await read(
      `{"torn":\n\n${lines(chat('a', ['a', {}]))}oops\n${lines(chat('b', ['b', {}]))}{`,
    );
    expect(calls).toHaveLength(2);
    expect(problems.map(({ place }) => place)).toEqual(['line 1', 'line 4', 'line 6']);
  });

  test('a line past the limit is left out, and the rest is read', async () => {
    const { calls, problems } = await read(
      `${lines(chat('a', ['a', {}]))}"${'x'.repeat(64 * 2 ** 20)}"\n${lines(chat('b', ['b', {}]))}`,
    );
    expect(calls).toHaveLength(2);
    expect(problems).toEqual([{ place: 'line 2', message: expect.stringContaining('64 MB') }]);
  });

  test.each(['[\n  {', '[{"a":"'])('a document past the limit is refused, and never read whole: %j', async (start) => {
    const megabyte = new Blob(['x'.repeat(2 ** 20)]);
    const file = new File([start, ...Array(256).fill(megabyte)], 'a');
    file.arrayBuffer = () => expect.unreachable();
    expect((await read(file)).cause).toContain('256 MB');
  });

  test('one line of a document may be longer than a line of JSON lines', async () => {
    expect(
      await callsOf(`${JSON.stringify({ pad: 'x'.repeat(65 * 2 ** 20), messages: chat('a', ['a', {}]) })}\n`),
    ).toHaveLength(1);
  });
});

test('in a growing file, a call with no result waits until the conversation moves on', async () => {
  const [hello, asked] = chat('Hello', ['a', {}]);
  const torn = await read(`${lines(hello, asked)}{"role":"to`, { growing: true });
  expect(torn).toMatchObject({ calls: [], problems: [] });
  const [call] = await callsOf(lines(hello, asked, hello), { growing: true });
  expect(call.outcome.status).toBe('unknown');
});
