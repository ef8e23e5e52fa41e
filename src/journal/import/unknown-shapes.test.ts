import { expect, test } from 'vitest';
import { chat, lines, read } from '../../../tests/transcripts';
import { UNREAD } from './unknown-shapes';

const messages = chat('Hi', ['look', { n: 1 }]);
const odd = { tool: 'pay', args: { n: 2 } };
const said = (content, role = 'assistant') => [...messages, { role, content }];
const after = (...entries) => lines(messages, ...entries);
const attributes = [{ key: 'traceloop.span.kind', value: { stringValue: 'tool' } }];

test.each([
  ['with a description', after({ name: 'pay', description: 'Pay Ana', input: {} })],
  ['with other names for its parts', after({ action: 'pay', action_input: 'Ana' })],
  ['with only a tool', after({ tool: 'pay', kwargs: {} })],
  ['as an event', after({ event: 'on_tool_start', data: {} })],
  ['deep in a line', after({ a: { b: { c: { d: { e: [odd] } } } } })],
  ['under `response`', after({ response: { steps: [odd] } })],
  ['under `tools`', after({ tools: [odd] })],
  ['in a list beside a run', after([chat('Hi'), [odd]])],
  ['beside the messages', { messages, steps: [odd] }],
  ['beside a request', { model: 'm', messages, steps: [odd] }],
  ['among the runs', { runs: [{ messages }, { steps: [odd] }] }],
  ["in a user's message", said([odd], 'user')],
  ["in a model's text", said('<tool_call>{"name": "pay"}</tool_call>')],
  ['in a line of Claude Code', after({ type: 'step', sessionId: 's', uuid: 'u', step: odd })],
  ["in Cursor's transcript", after({ role: 'assistant', message: { content: [odd] } })],
  ["in Gemini CLI's session", after({ sessionId: 's', projectHash: 'p', messages: [{ type: 'step', ...odd }] })],
  ['as an item of Codex', after({ type: 'event_msg', payload: { type: 'item_completed', item: { id: 'i', ...odd } } })],
  ['of which Codex tells only the end', after({ type: 'event_msg', payload: { type: 'exec_command_end' } })],
  ['as a span', after({ resourceSpans: [{ scopeSpans: [{ spans: [{ name: 'pay.tool', attributes }] }] }] })],
])('a call %s is reported', async (_, content) => {
  expect(await read(content)).toMatchObject({ added: 1, problems: [{ message: UNREAD }] });
});

test.each([
  ['definitions', { model: 'm', messages, tools: [{ name: 'pay', parameters: {} }], tool_choice: { name: 'pay' } }],
  ['a copy of a call', { messages, toolCalls: [{ toolName: 'look', input: { n: 1 } }] }],
  ['a named wrapper', { name: 'chat', input: messages }],
  ["a tool's answer", chat('Hi', ['look', {}, [odd]])],
  ['what a user quotes', said('What does <tool_call> mean?', 'user')],
])('%s gives no report', async (_, content) => {
  expect(await read(content)).toMatchObject({ added: 1, problems: [] });
});

test('a file with only such calls is not said to hold none', async () => {
  for (const content of [[{ role: 'assistant', content: [odd] }], `torn\n${lines(odd)}`]) {
    expect((await read(content)).cause).toMatch(/^has tool calls in a shape that is not read/);
  }
});
