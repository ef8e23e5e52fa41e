import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seal } from '../../core/journal/seal';
import { messageFor } from './payload';

const bodyOf = (line, format = undefined) => messageFor({ line }, format).body;

const decision = { effect: 'ask', by: 'rule', rule: { line: 9, text: 'ask create_refund\n  when amount > 0' } };

async function lineOf({ text = 'shop', args = { amount: 5 }, ...rest } = {}) {
  const action = { service: text, operation: 'create_refund', agent: text, arguments: args };
  const person = { verdict: 'refused', ms: 8000, name: 'ana', note: text };
  return (await seal({ seq: 5, action, decision, person, outcome: { status: 'not-sent' }, ...rest })).line;
}
const textOf = async (parts) => JSON.parse(bodyOf(await lineOf(parts))).text;

test('the text says what happened, and why', async () => {
  expect(await textOf()).toBe(
    'Refused: `create_refund` on `shop` by agent `shop`, with `{"amount":5}`. ' +
      'Rule on line 9: `ask create_refund when amount &gt; 0`. `ana` refused it: `shop`. It was not sent. (okay-guard record 5)',
  );
});

test.each([
  [{ person: { verdict: 'timed-out', ms: 120_000 } }, /^Timed out: .* No one answered within 2 min\./],
  [{ person: { verdict: 'approved', arguments: { amount: 2 } } }, /^Approved: .*"amount":2.* with changed arguments/],
  [{ person: { verdict: 'approved', decision: { effect: 'block' } } }, /^Blocked: .* the default decided/],
  [{ person: undefined, decision: { effect: 'allow' }, outcome: { status: 'error' } }, /^Failed: /],
  [{ person: undefined, decision: { effect: 'block', error: 'not JSON' }, args: '{' }, /could not be read: `not JSON`/],
])('%j', async (parts, text) => expect(await textOf(parts)).toMatch(text));

test('without `text`, the bytes are the line, and its hash checks', async () => {
  const line = await lineOf({ args: { 10: 'é', 9: 1e21, channel: '#general' } });
  const rest = bodyOf(line).replace(/^\{"text":"(?:[^"\\]|\\.)*",/, '{');
  expect(rest).toBe(line);
  const hashed = rest.replace(/,"hash":"\w{64}"\}$/, '}');
  expect(createHash('sha256').update(hashed).digest('hex')).toBe(JSON.parse(line).hash);
});

test('users’ text pings no one, stays on one line and never leaves its code span', async () => {
  const unit = fc.constantFrom('<!channel>', '<@U1>', '@here', '@ana', '`', '*', '&', '\n', '\u202e', '😀', ' ');
  const check = async (text) => {
    const said = await textOf({ text, args: text });
    expect(said).not.toMatch(/[<>\n\u202e]|&(?!amp;|lt;|gt;)|@here| @ana/);
    expect(said.replace(/`[^`]+`/g, '')).not.toMatch(/[`*@&]/);
    expect(said.isWellFormed()).toBe(true);
  };
  await fc.assert(fc.asyncProperty(fc.string({ unit, maxLength: 120, size: 'max' }), check), { seed: 1 });
});

test('an e-mail address can still be copied, and a huge argument is shortened', async () => {
  const text = await textOf({ args: { to: 'ana@example.test', z: 'x'.repeat(100_000) } });
  expect(text).toContain('ana@example.test');
  expect(text.length).toBeLessThan(700);
});

test('Discord gets at most 2,000 characters that ping no one, and Teams a card without Markdown', async () => {
  const text = '\u202e`@everyone [a](b)'.repeat(200);
  const line = await lineOf({ text, args: text, decision: { ...decision, error: text, rule: { line: 1, text } } });
  const { content, ...rest } = JSON.parse(bodyOf(line, 'discord'));
  expect(content.length).toBeLessThanOrEqual(2000);
  expect(content.replace(/`[^`]+`/g, '')).not.toMatch(/[`@[]/);
  expect(rest).toEqual({ allowed_mentions: { parse: [] }, flags: 4 });
  expect(JSON.parse(bodyOf(line, 'teams')).attachments[0].content.body).toEqual([
    { type: 'RichTextBlock', inlines: [{ type: 'TextRun', text: content }] },
  ]);
});

test.each([undefined, 'discord', 'teams'])('a question in the format %s has its link and deadline', (format) => {
  const action = { service: 'shop', operation: 'pay', agent: 'a', arguments: {} };
  const question = { id: 'q', action, decision, deadline: 90_000, link: 'https://studio.test/#/agent?question=q' };
  const { id, body } = messageFor({ question }, format);
  expect(id).toBe('msg_waiting_q');
  expect(body).toMatch(/Waiting for a person: `pay`.*Answer by 1970-01-01 00:01:30 UTC.*agent\?question=q/);
});
