// Formats, and corners of formats, for which no program that writes them can be run here. They follow public descriptions.
import { expect, test } from 'vitest';
import { callsOf, chat, lines, read } from '../../../tests/transcripts';

const brief = async (content) =>
  (await callsOf(content)).map(({ action, outcome }) => `${action.service} ${action.operation} ${outcome.status}`);

test("Cursor's stream-json", async () => {
  const event = (subtype, call_id, tool_call) => ({
    type: 'tool_call',
    subtype,
    call_id,
    tool_call,
    session_id: 's',
    timestamp_ms: 1.79e12,
  });
  const shell = (result?) => ({ shellToolCall: { args: { command: 'ls' }, result } });
  const text = lines(
    { type: 'system', subtype: 'init', session_id: 's', cwd: '/srv', model: 'm' },
    ...[event('started', '1', shell()), event('completed', '1', shell({ success: { exitCode: 0 } }))],
    event('completed', '2', shell({ rejected: {} })),
    event('started', '3', { mcpToolCall: { args: { serverIdentifier: 'shop', toolName: 'pay', args: { n: 1 } } } }),
  );
  expect(await brief(text)).toEqual(['cursor shell ok', 'cursor shell error', 'shop pay unknown']);
  expect(await callsOf(`[${text.trim().replaceAll('\n', ',')}]`)).toEqual(await callsOf(text));
  expect(await brief(text.replace('"exitCode":0', '"exitCode":"0"'))).toEqual(await brief(text));
  expect((await callsOf(text))[2].action).toMatchObject({
    run: 's',
    cwd: '/srv',
    labels: { model: 'm' },
    arguments: { n: 1 },
  });
});

test("Cursor's transcripts have no results, so their calls do not wait for any", async () => {
  const said = (role, block) => ({ role, message: { content: [block] } });
  const grep = said('assistant', { type: 'tool_use', name: 'Grep', input: { pattern: 'x' } });
  expect(await read(lines(said('user', { type: 'text', text: 'Hi' }), grep, grep), { growing: true })).toMatchObject({
    added: 2,
    unknown: 2,
    formats: ['Cursor'],
  });
});

test("Bedrock's invocation log", async () => {
  const asked = { role: 'assistant', content: [{ toolUse: { toolUseId: 't', name: 'pay', input: { n: 1 } } }] };
  const failed = {
    role: 'user',
    content: [{ toolResult: { toolUseId: 't', status: 'error', content: [{ text: 'no' }] } }],
  };
  const entry = (second, messages, message) => ({
    ...{ timestamp: `2026-11-03T10:00:0${second}Z`, requestId: `r${second}`, modelId: 'nova' },
    input: { inputBodyJson: { messages: [{ role: 'user', content: [{ text: 'Pay' }] }, ...messages] } },
    output: { outputBodyJson: { output: { message } } },
  });
  expect(
    await callsOf(lines(entry(1, [], asked), entry(2, [asked, failed], { role: 'assistant', content: [] }))),
  ).toMatchObject([
    { action: { time: '2026-11-03T10:00:01.000Z', labels: { model: 'nova' } }, outcome: { status: 'error' } },
  ]);
});

test("Gemini CLI's session as one document, and its stream-json", async () => {
  const toolCalls = [{ id: 'a', name: 'glob', args: {}, status: 'cancelled' }];
  expect(await brief({ sessionId: 's', projectHash: 'p', messages: [{ id: 'm', type: 'gemini', toolCalls }] })).toEqual(
    ['gemini glob error'],
  );
  const events = [
    { type: 'init', session_id: 's' },
    { type: 'tool_use', tool_id: 'a', tool_name: 'mcp_shop_get_order' },
    { type: 'tool_result', tool_id: 'a', status: 'success' },
  ];
  expect(await brief(lines(...events))).toEqual(['shop get_order ok']);
});

test.each([
  ['Command blocked by PreToolUse hook: no', 'error'],
  ['exec_command failed: CreateProcess { message: "Rejected(…)" }', 'error'],
  ['exec command rejected by user', 'error'],
  ['Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\n', 'unknown'],
  ['Wall time: 1 seconds\nProcess exited with code 0\nOutput:\nfailed to build', 'ok'],
])('to Codex, the output %j is %s', async (output, status) => {
  const items = [
    { type: 'function_call', call_id: 'c', name: 'exec_command' },
    { type: 'function_call_output', call_id: 'c', output },
  ];
  expect(await brief(lines(...items.map((payload) => ({ type: 'response_item', payload }))))).toEqual([
    `codex exec_command ${status}`,
  ]);
});

test('a Codex command that only started is a call', async () => {
  expect(
    await brief(lines({ type: 'item.started', item: { id: 'i', type: 'command_execution', command: 'ls' } })),
  ).toEqual(['codex command_execution unknown']);
});

test("a wrapper's task and directory are kept, and the options date calls and find errors", async () => {
  const messages = chat(
    'Hi',
    ['a', {}, 'Error: no'],
    ['b', {}, [{ type: 'text', text: 'Error: no' }]],
    ['c', {}, 'No Error'],
  );
  const calls = await callsOf({ task_id: 7, cwd: '/srv', messages }, { time: 1.79e12, errorPattern: '^Error' });
  expect(calls.map(({ outcome }) => outcome.status)).toEqual(['error', 'error', 'ok']);
  expect(calls[0].action).toMatchObject({
    cwd: '/srv',
    time: '2026-09-21T14:13:20.000Z',
    labels: { task: '7', time: 'given at import' },
  });
});

test('a line in another encoding is left out and named, and a file in one is refused', async () => {
  const latin = Buffer.from(lines(chat('José', ['a', {}])), 'latin1');
  expect((await read(latin)).cause).toMatch(/Save it as UTF-8/);
  expect(await read(Buffer.concat([Buffer.from(lines(chat('Hi', ['a', {}]))), latin]))).toMatchObject({
    added: 1,
    problems: [{ place: 'line 2', message: expect.stringContaining('UTF-8') }],
  });
});
