// The built client with the real frameworks' tools, and a relay that allows every call.
import { tool as langChainTool } from '@langchain/core/tools';
import {
  Agent,
  getCurrentSpan,
  tool as openAiTool,
  Runner,
  setTraceProcessors,
  setTracingDisabled,
  Usage,
} from '@openai/agents';
import { jsonSchema, zodSchema } from 'ai';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { allowingRelay } from './allowing-relay';

/** With `changed`, an approver has put those arguments in the place of the agent's. */
const allowing = (changed?) => allowingRelay(() => changed && { arguments: changed, changed: true });

const refund = z.object({ amount: z.number().max(1000), note: z.string().optional() });
const REFUND_JSON = { type: 'object', properties: { amount: { type: 'number', maximum: 1000 } }, required: ['amount'] };

/** Each calls a guarded tool with `input`, which has passed the schema already in the AI SDK's case. */
const aiSdk = (inputSchema) => (guard, execute, input) => guard.tools({ t: { inputSchema, execute } }).t.execute(input);
const langChain = (schema) => (guard, work, input) =>
  guard.tools([langChainTool(work, { name: 't', schema })])[0].invoke(input);

async function approvedWith(changed, run, input: unknown = { amount: 900 }) {
  const { guard, reports } = await allowing(changed);
  const used = [];
  const result = await run(guard, (args) => `Done ${used.push(args)}`, input);
  return { used, reports, said: JSON.stringify(result) };
}

describe.each([
  ['the AI SDK with Zod', aiSdk(refund)],
  ['the AI SDK with its own schema', aiSdk(zodSchema(refund))],
  ['the AI SDK with a lazy schema', aiSdk(() => zodSchema(refund))],
  ['LangChain with Zod', langChain(refund)],
  ['LangChain with JSON Schema', langChain(REFUND_JSON)],
])("an approver's arguments, in %s", (_, run) => {
  test('are used if they fit', async () => {
    const changed = { note: 'Less', amount: 400 };
    expect(await approvedWith(changed, run)).toMatchObject({ used: [changed], reports: [{ status: 'ok' }] });
  });

  test.each([{ amount: '400' }, { amount: 4000 }, { amuont: 400 }])('are not used if they are %j', async (changed) => {
    expect(await approvedWith(changed, run)).toMatchObject({
      used: [],
      reports: [{ status: 'not-sent', note: expect.stringMatching(/approver.*(amount|required)/s) }],
      said: expect.stringMatching(/blocked.*the tool cannot take theirs/),
    });
  });
});

test.each([
  ['the AI SDK', aiSdk],
  ['LangChain', langChain],
])('in %s, a schema cannot turn what was approved into something else', async (_, framework) => {
  const inCents = z.object({ amount: z.number().transform((dollars) => dollars * 100) });
  expect(await approvedWith({ amount: 400 }, framework(inCents))).toMatchObject({
    used: [],
    said: expect.stringContaining('alter amount'),
  });
  expect((await approvedWith({ amount: 4, ntoe: 'x' }, framework(refund))).said).toContain('alter ntoe');

  const day = '2027-01-02T00:00:00.000Z';
  const dated = framework(z.object({ day: z.coerce.date() }));
  expect((await approvedWith({ day }, dated, { day: new Date(0) })).used).toEqual([{ day: new Date(day) }]);
});

test("a tool that takes one string, or has nothing to check with, gets the approver's", async () => {
  expect((await approvedWith({ input: 'theirs' }, langChain(undefined), 'its own')).used).toEqual(['theirs']);
  expect((await approvedWith({ input: 5 }, langChain(undefined), 'its own')).used).toEqual([]);
  expect((await approvedWith({ amount: 4 }, aiSdk(jsonSchema(REFUND_JSON)))).used).toEqual([{ amount: 4 }]);
});

test.each([true, false])('OpenAI Agents: a failure is an error in any words, with tracingDisabled %s', async (off) => {
  setTraceProcessors([]);
  setTracingDisabled(off);
  const { guard, reports } = await allowing();
  const spans = [];
  const tool = openAiTool({
    name: 'refund',
    description: 'Refunds.',
    parameters: z.object({ amount: z.number() }),
    errorFunction: () => 'Sorry.',
    async execute({ amount }) {
      spans.push(getCurrentSpan());
      await new Promise((resolve) => setTimeout(resolve, amount));
      if (amount === 2) throw new Error('No such order');
      return 'Sorry.';
    },
  });
  const calls = [1, 2, 30, 'four'].map((amount) => ({
    type: 'function_call',
    callId: `call_${amount}`,
    name: 'refund',
    arguments: JSON.stringify({ amount }),
  }));
  const done = {
    type: 'message',
    role: 'assistant',
    status: 'completed',
    content: [{ type: 'output_text', text: 'Done.' }],
  };
  const turns = [calls, [done]];
  const model = { getResponse: async () => ({ usage: new Usage(), output: turns.shift() }) };
  await new Runner({ tracingDisabled: off }).run(
    new Agent({ name: 'Support', model, tools: guard.tools([tool]) }),
    'Help.',
  );

  expect(Object.fromEntries(reports.map((report) => [JSON.parse(report.arguments).amount, report.status]))).toEqual({
    1: 'ok',
    2: 'error',
    30: 'ok',
    four: 'error',
  });
  expect(spans.filter((span) => span.error)).toHaveLength(off ? 0 : 1);
});

describe('failed', () => {
  const failed = (result) => String(result).startsWith('Error');
  const book = ({ amount }) => (amount > 1 ? 'Error: no seats' : 'Booked');
  const ways = {
    wrap: (guard, options) => guard.wrap('t', book, options),
    call: (guard, options) => (args) => guard.call('t', args, book, options),
    'the AI SDK': (guard, options) => guard.tools({ t: { execute: book } }, options).t.execute,
    'a stream': (guard, options) =>
      guard.tools({ t: { execute: (args) => ReadableStream.from(['…', book(args)]) } }, options).t.execute,
    LangChain: (guard, options) => (args) =>
      guard.tools([langChainTool(book, { name: 't', schema: refund })], options)[0].invoke(args),
    'OpenAI Agents': (guard, options) => (args) =>
      guard
        .tools(
          [openAiTool({ name: 't', description: '', parameters: REFUND_JSON, strict: false, execute: book })],
          options,
        )[0]
        .invoke({}, JSON.stringify(args)),
  };

  test.each(Object.entries(ways))(
    'makes an answer an error through %s, and the agent gets it unchanged',
    async (_, way) => {
      const { guard, reports } = await allowing();
      for (const run of [way(guard, { failed }), way(guard.with({ failed }))]) {
        expect([await run({ amount: 1 }), await run({ amount: 2 })]).toEqual(['Booked', 'Error: no seats']);
      }
      expect(reports.map(({ status }) => status)).toEqual(['ok', 'error', 'ok', 'error']);
    },
  );

  test('is pointed out once where an answer reads as an error and there is none', async () => {
    const { guard } = await allowing();
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
    await guard.wrap('judged', book, { failed: () => false })({ amount: 2 });
    for (const amount of [1, 2, 3]) await guard.wrap('book', book)({ amount });
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/book answered with an error.*failed/)]]);
    warn.mockRestore();
  });

  test('that throws costs the agent nothing, and leaves the outcome unknown', async () => {
    const { guard, reports } = await allowing();
    expect(await guard.wrap('t', () => null, { failed: (result) => result.error })()).toBe(null);
    expect(reports).toMatchObject([{ status: 'unknown', note: expect.stringContaining('test for a failure threw') }]);
  });
});
