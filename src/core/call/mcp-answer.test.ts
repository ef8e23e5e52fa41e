import { expect, test } from 'vitest';
import { exactNumber } from './exact-json';
import { mcpAnswer, mcpAnswerFromAgent } from './mcp-answer';

const text = (text) => ({ type: 'text', text });
const image = { type: 'image', data: 'AAAA', mimeType: 'image/png' };

test.each([
  [{ content: [text('12')] }, '12'],
  [{ content: [text('{not json')] }, '{not json'],
  [{ content: [text('{"id":12345678901234567890}')] }, { id: exactNumber('12345678901234567890') }],
  [
    { content: [text('{"b":2,"a":1}')], structuredContent: { a: 1, b: 2 } },
    { a: 1, b: 2 },
  ],
  [{ content: [], structuredContent: { a: 1 } }, { a: 1 }],
])('unwraps %j', (result, answer) => expect(mcpAnswer(result)).toEqual(answer));

test.each([
  { content: [] },
  { content: [text('a'), image] },
  { content: [image], structuredContent: { a: 1 } },
  { content: [text('Mind the fee.')], structuredContent: { a: 1 } },
])('keeps all of %j', (result) => expect(mcpAnswer(result)).toEqual(result));

test.each([
  ['{"total": 5}', { total: 5 }],
  ['{"output": "x"}', { output: 'x' }],
  ['Saved.\nTwice.', 'Saved.\nTwice.'],
])('the text %j has one shape as each agent tells it', (said, answer) => {
  const [header, framed] = ['Wall time: 0.0030 seconds\nOutput:', `<untrusted_context>\n${said}\n</untrusted_context>`];
  const told = [
    said,
    [text(said)],
    { content: [text(said)], isError: false },
    { Ok: { content: [text(said)] } },
    `${header}\n${said}`,
    [header, said].map((each) => ({ type: 'input_text', text: each })),
    [{ text: framed }],
    { output: framed },
  ];
  expect(told.map(mcpAnswerFromAgent)).toEqual(told.map(() => answer));
});
