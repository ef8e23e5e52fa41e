import { expect, test } from 'vitest';
import { exactNumber } from '../../core/call/exact-json';
import { answerOf } from './answer';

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
])('unwraps %j', (result, answer) => expect(answerOf(result)).toEqual(answer));

test.each([
  { content: [] },
  { content: [text('a'), image] },
  { content: [image], structuredContent: { a: 1 } },
  { content: [text('Mind the fee.')], structuredContent: { a: 1 } },
])('keeps all of %j', (result) => expect(answerOf(result)).toEqual(result));
