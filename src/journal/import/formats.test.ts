import { describe, expect, test } from 'vitest';
import { callsOf, lines, read } from '../../../tests/transcripts';

const at = (second) => `2026-03-01T10:00:0${second}.000Z`;
const brief = async (content, options?) =>
  (await callsOf(content, options)).map(({ action, outcome }) => [
    action.operation,
    action.arguments,
    outcome.status,
    outcome.answer,
  ]);

describe('OpenAI chat', () => {
  const call = (id, name, args) => ({ id, type: 'function', function: { name, arguments: args } });
  const asked = (...calls) => ({ role: 'assistant', content: null, tool_calls: calls });
  const answered = (id, content) => ({ role: 'tool', tool_call_id: id, content });

  test('a result answers the latest unanswered call of its id, and one with no call is reported', async () => {
    const messages = [asked(call('1', 'a', '{}')), asked(call('1', 'b', '')), answered('1', ''), answered('9', 'x')];
    expect(await brief(messages)).toEqual([
      ['a', {}, 'unknown', undefined],
      ['b', {}, 'ok', ''],
    ]);
    expect((await read(messages)).problems).toEqual([
      { place: 'line 1, message 4', message: expect.stringContaining('9 has no call') },
    ]);
  });

  test('arguments that are not JSON are still a call, and big integers keep their digits', async () => {
    const [bad, big] = await callsOf([asked(call('1', 'a', '{"n":'), call('2', 'b', '{"n":12345678901234567891}'))]);
    expect([bad.action.arguments, big.action.arguments]).toEqual(['{"n":', { n: '12345678901234567891' }]);
    expect(bad.problem).toContain('not valid JSON');
  });

  test('function_call, custom tools, and calls with no ids', async () => {
    const messages = [
      { role: 'assistant', function_call: { name: 'old', arguments: '{"a":1}' } },
      { role: 'function', name: 'old', content: '1' },
      asked(call(undefined, 'x', { b: 2 }), { type: 'custom', custom: { name: 'y', input: 'free' } }),
      answered(undefined, '2'),
      answered(undefined, '3'),
    ];
    expect(await brief(messages)).toEqual([
      ['old', { a: 1 }, 'ok', '1'],
      ['x', { b: 2 }, 'ok', '2'],
      ['y', { input: 'free' }, 'ok', '3'],
    ]);
  });

  test('a response body', async () => {
    expect(await brief({ id: 'r', choices: [{ message: asked(call('1', 'a', '{}')) }] })).toEqual([
      ['a', {}, 'unknown', undefined],
    ]);
  });
});

test("Anthropic Messages: the provider's tools and MCP tools are calls, with their errors", async () => {
  const error = { type: 'web_search_tool_result_error', error_code: 'max_uses_exceeded' };
  const content = [
    { type: 'server_tool_use', id: 's', name: 'web_search', input: { query: 'q' } },
    { type: 'web_search_tool_result', tool_use_id: 's', content: error },
    { type: 'mcp_tool_use', id: 'm', name: 'echo', server_name: 'wiki', input: {} },
    { type: 'mcp_tool_result', tool_use_id: 'm', is_error: false, content: 'hi' },
  ];
  const body = { id: 'msg_1', type: 'message', role: 'assistant', content };
  expect(await brief(body)).toEqual([
    ['web_search', { query: 'q' }, 'error', error],
    ['echo', {}, 'ok', 'hi'],
  ]);
  expect((await callsOf(body)).map(({ action }) => action.service)).toEqual(['anthropic', 'wiki']);
});

test('OpenAI Responses: built-in, MCP and shell items', async () => {
  const failed = [{ stdout: '', outcome: { type: 'exit', exit_code: 2 } }];
  const output = [
    { type: 'mcp_list_tools', id: 'l', tools: [] },
    { type: 'web_search_call', id: 'w', status: 'completed', action: { type: 'search', query: 'q' } },
    { type: 'file_search_call', id: 'f', status: 'searching', queries: ['q'], results: null },
    { type: 'mcp_call', id: 'm', name: 'ask', server_label: 'wiki', arguments: '{"a":1}', error: 'down', output: null },
    { type: 'shell_call', call_id: 's', action: { commands: ['ls'] } },
    { type: 'shell_call_output', call_id: 's', output: failed },
  ];
  expect(await brief({ id: 'resp_1', object: 'response', instructions: null, output })).toEqual([
    ['web_search', { type: 'search', query: 'q' }, 'ok', undefined],
    ['file_search', { queries: ['q'] }, 'unknown', undefined],
    ['ask', { a: 1 }, 'error', 'down'],
    ['shell', { commands: ['ls'] }, 'error', failed],
  ]);
});

describe('Claude Code', () => {
  const line = (type, second, message, rest = {}) => ({
    type,
    sessionId: 's',
    uuid: `u${second}`,
    timestamp: at(second),
    message: { role: type, ...message },
    ...rest,
  });
  const use = (second, turn, id, input, rest?) =>
    line('assistant', second, { id: turn, content: [{ type: 'tool_use', id, name: 'mcp__git__log', input }] }, rest);
  const result = (second, id, rest?) =>
    line('user', second, { content: [{ type: 'tool_result', tool_use_id: id, content: 'no', is_error: true }] }, rest);

  test('keeps the run, time, duration, server and error', async () => {
    expect(await callsOf(lines(use(1, 'm', 't', {}), result(3, 't')))).toMatchObject([
      {
        action: { run: 's', time: at(1), service: 'git' },
        outcome: { status: 'error', ms: 2000 },
        imported: { format: 'claude-code' },
      },
    ]);
  });

  test('a message that was written again as it streamed, or copied on resuming, is one call', async () => {
    const resumed = { sessionId: 'next' };
    const text = lines(
      use(1, 'm', 't', {}),
      use(2, 'm', 't', { n: 1 }),
      result(3, 't'),
      use(1, 'm', 't', {}, resumed),
      result(3, 't', resumed),
    );
    expect(await brief(text)).toEqual([['mcp__git__log', { n: 1 }, 'error', 'no']]);
    expect((await read(text)).problems).toEqual([]);
  });

  test("a fork's copy of a call has the id of the original, and its own calls are in its own run", async () => {
    const [own, copied] = [{ sessionId: 'fork' }, { sessionId: 'fork', forkedFrom: { sessionId: 's' } }];
    const [original] = await callsOf(lines(use(1, 'm', 't', {}), result(2, 't')));
    const fork = await callsOf(lines(use(1, 'm', 't', {}, copied), result(2, 't', copied), use(3, 'n', 'u', {}, own)));
    expect(fork).toMatchObject([original, { action: { run: 'fork' } }]);
  });

  test("the same call in two subagents' files is two calls of one run", async () => {
    const [[a], [b]] = await Promise.all(
      ['a', 'b'].map((id) => callsOf(lines(use(1, id, id, {}, { isSidechain: true, agentId: id })))),
    );
    expect(a.action.run).toBe(b.action.run);
    expect(a.id).not.toBe(b.id);
  });

  test('a growing session leaves a call alone while its parallel calls end or its subagent works', async () => {
    const sofar = [
      use(1, 'm', 'slow', {}),
      use(2, 'm', 'quick', {}),
      result(3, 'quick'),
      use(4, 'sub', 'x', {}, { isSidechain: true }),
    ];
    const statuses = async (...entries) => (await brief(lines(...entries), { growing: true })).map((call) => call[2]);
    expect(await statuses(...sofar)).toEqual(['error']);
    expect(await statuses(...sofar, use(5, 'later', 'y', {}))).toEqual(['unknown', 'error', 'unknown']);
  });
});

describe('Codex', () => {
  const items = [
    { type: 'local_shell_call', call_id: '1', status: 'completed', action: { type: 'exec', command: ['ls'] } },
    { type: 'function_call_output', call_id: '1', output: '{"output":"","metadata":{"exit_code":1}}' },
    { type: 'custom_tool_call', call_id: '2', name: 'apply_patch', input: '*** Begin' },
    { type: 'custom_tool_call_output', call_id: '2', output: 'Exit code: 0\nOutput:\nExit code: 1' },
    { type: 'web_search_call', status: 'completed', action: { query: 'q' } },
  ];

  test.each([
    [
      'in envelopes',
      [{ type: 'session_meta', payload: { id: 's' } }, ...items.map((payload) => ({ type: 'response_item', payload }))],
    ],
    ['bare', [{ id: 's', timestamp: at(0), instructions: null }, { record_type: 'state' }, ...items]],
  ])('a rollout whose items are %s', async (_, entries) => {
    expect(await callsOf(lines(...entries))).toMatchObject([
      { action: { run: 's', operation: 'local_shell' }, outcome: { status: 'error' }, imported: { format: 'codex' } },
      { action: { arguments: { input: '*** Begin' } }, outcome: { status: 'ok' } },
      { action: { operation: 'web_search' }, outcome: { status: 'ok' } },
    ]);
  });

  test.each([
    ['a turn of its own', { timestamp: at(1), payload: { turn_id: '019df3d2-6f00-7000' } }],
    ['a later time', { timestamp: at(9), payload: {} }],
  ])("a fork leaves out its parent's calls, and begins at %s", async (_, turn) => {
    const stamped = (type, payload) => ({ timestamp: at(0), type, payload });
    const { calls, problems } = await read(
      lines(
        stamped('session_meta', { id: '019df3d2-6edb-7322', forked_from_id: 'parent' }),
        stamped('session_meta', { id: 'parent' }),
        stamped('turn_context', { turn_id: '019df362-aa9f-7011' }),
        ...items.map((item) => stamped('response_item', item)),
        { type: 'turn_context', ...turn },
        { ...stamped('response_item', items[4]), timestamp: turn.timestamp },
      ),
    );
    expect(calls).toMatchObject([{ action: { run: '019df3d2-6edb-7322', operation: 'web_search' } }]);
    expect(problems).toEqual([{ place: 'line 4', message: expect.stringContaining('copied from the session parent') }]);
  });

  test('the events of exec --json', async () => {
    const item = { id: 'i', type: 'command_execution', command: 'ls', aggregated_output: 'no', exit_code: 2 };
    const text = lines(
      { type: 'thread.started', thread_id: 't' },
      { type: 'item.started', item },
      { type: 'item.completed', item },
    );
    expect(await brief(text)).toEqual([['command_execution', { command: 'ls' }, 'error', 'no']]);
  });
});

describe('MCP', () => {
  const rpc = (id, rest) => ({ jsonrpc: '2.0', id, ...rest });
  const call = (id, name) => rpc(id, { method: 'tools/call', params: { name } });
  const start = [rpc(0, { method: 'initialize' }), rpc(0, { result: { serverInfo: { name: 'wiki' } } })];

  test("batches, both kinds of error, and a server's own request with the same id", async () => {
    const text = lines(
      [call(1, 'a'), call(2, 'b')],
      rpc(1, { method: 'roots/list' }),
      rpc(1, { result: { roots: [] } }),
      [rpc(2, { error: { code: -32602 } }), rpc(1, { result: { content: [], isError: true } })],
    );
    expect(await brief(text)).toEqual([
      ['a', {}, 'error', { content: [] }],
      ['b', {}, 'error', { code: -32602 }],
    ]);
  });

  test('an event stream of the stateless protocol, with ids of both types and an error that has no call', async () => {
    const _meta = { 'io.modelcontextprotocol/serverInfo': { name: 'wiki' } };
    const messages = [
      ...[rpc(0, { method: 'server/discover' }), rpc(0, { result: { _meta } })],
      ...[call(1, 'a'), call('1', 'b'), rpc(1, { error: 'a' }), rpc('1', { error: 'b' }), rpc(2, { error: 'c' })],
    ];
    const { calls, problems } = await read(messages.map((each) => `event: message\ndata: ${lines(each)}\n`).join(''));
    expect(calls.map(({ action, outcome }) => [action.service, action.operation, outcome.answer])).toEqual([
      ['wiki', 'a', 'a'],
      ['wiki', 'b', 'b'],
    ]);
    expect(problems).toEqual([{ place: 'line 20', message: expect.stringContaining('2 has no call') }]);
  });

  test("messages behind a logger's prefix", async () => {
    const logged = (second, message) => `${at(second)} [wiki] [info] Message from client: ${JSON.stringify(message)}\n`;
    const calls = await callsOf(logged(1, call(1, 'a')) + logged(3, rpc(1, { result: {} })));
    expect(calls).toMatchObject([{ action: { operation: 'a', time: at(1) }, outcome: { status: 'ok', ms: 2000 } }]);
  });

  test('each handshake starts a run, and envelopes give times', async () => {
    const session = [
      ...start,
      { time: at(1), message: call(1, 'a') },
      { time: at(2), message: rpc(1, { result: {} }) },
    ];
    const [first, second] = await callsOf(lines(...session, ...start, { time: at(3), message: call(1, 'a') }));
    expect(first).toMatchObject({ action: { service: 'wiki', time: at(1) }, outcome: { status: 'ok', ms: 1000 } });
    expect(second.action.run).not.toBe(first.action.run);
    expect(await callsOf(lines(...session, ...session))).toEqual([first]);
  });
});

describe('OTLP', () => {
  const span = (spanId, attributes, rest = {}) => ({
    traceId: 't',
    spanId,
    name: 'execute_tool find',
    startTimeUnixNano: '1790607508644999999',
    endTimeUnixNano: '1790607508744999999',
    attributes: Object.entries(attributes).map(([key, value]) => ({ key, value })),
    ...rest,
  });
  const traces = (...spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
  const list = { kvlistValue: { values: [{ key: 'n', value: { arrayValue: { values: [{ intValue: '7' }] } } }] } };
  const a = span(
    'a',
    { 'gen_ai.tool.call.arguments': list },
    { status: { code: 'STATUS_CODE_ERROR', message: 'down' } },
  );
  const b = span('b', { 'gen_ai.tool.args': { stringValue: '{"n":2}' } });

  test('structured arguments, errors and exact times, also in snake_case with numeric times', async () => {
    const text = lines(traces(a, span('c', {}, { name: 'chat' })), traces(b));
    const calls = await callsOf(text);
    expect(calls).toMatchObject([
      {
        action: { operation: 'find', run: 't', time: '2026-09-28T14:58:28.644Z', arguments: { n: [7] } },
        outcome: { status: 'error', note: 'down', ms: 100 },
      },
      { action: { arguments: { n: 2 } }, outcome: { status: 'ok' } },
    ]);
    const snake = text.replace(/"\w+":/g, (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
    expect(await callsOf(snake.replace(/"(\d{19})"/g, '$1'))).toEqual(calls);
  });

  test("a span's id does not depend on the spans before it", async () => {
    expect((await callsOf(traces(a, b)))[1].id).toBe((await callsOf(traces(b)))[0].id);
  });
});
