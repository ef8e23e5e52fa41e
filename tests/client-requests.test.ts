// The user's words reach the studio once each, with the next call, from guard.request() and from the frameworks that show them to a tool.
import { MemorySaver } from '@langchain/langgraph';
import * as ai6 from 'ai';
import * as ai7 from 'ai7';
import { createAgent, tool as langChainTool } from 'langchain';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { allowingRelay } from './allowing-relay';
import { aiSdkModel, langChainModel } from './scripted-frameworks';

const requestsOf = (asks) => asks.map(({ requests }) => requests);
const call = (guard) => guard.call('t', {}, () => 'done');

describe('guard.request()', () => {
  test('goes with the next call of its run, from any guard for that run', async () => {
    const { guard, asks } = await allowingRelay();
    guard.request('one');
    guard.with({ run: 'r', labels: { a: 'b' } }).request('two');
    await call(guard.with({ run: 'other' }));
    await Promise.all([call(guard), call(guard)]);
    expect(requestsOf(asks)).toEqual([undefined, ['one', 'two'], undefined]);
  });

  test('is sent again only if no tab decided the call', async () => {
    const answers = [{ effect: 'block', refused: 'unavailable' }, { effect: 'block' }];
    const { guard, asks } = await allowingRelay(() => answers.shift());
    for (const text of ['one', 'no, stop', 'three']) {
      guard.request(text);
      await call(guard);
    }
    expect(requestsOf(asks)).toEqual([['one'], ['one', 'no, stop'], ['three']]);
  });

  test('a call that waits for a person holds up no other', async () => {
    let approve;
    const person = new Promise((resolve) => (approve = resolve));
    const { guard } = await allowingRelay(({ requests }) => requests && person);
    guard.request('one');
    const waiting = call(guard);
    expect(await call(guard)).toBe('done');
    approve();
    await waiting;
  });

  test('too much text blocks nothing, and is said to be lost', async () => {
    const { guard, asks } = await allowingRelay();
    for (const text of ['x'.repeat(20e6), 'yes']) guard.request(text);
    expect(await call(guard)).toBe('done');
    expect(asks).toMatchObject([{ requests: ['yes'], requestsLost: 'earlier' }]);
  });
});

const schema = z.object({});

/** Each makes an agent with one tool, `t`, and gives a function that says something to it in one conversation. */
const aiSdk = (ai) => (guardOf, script, execute) => {
  const model = aiSdkModel(script);
  let history = [];
  return async (text) => {
    const messages = [...structuredClone(history), { role: 'user', content: [{ type: 'text', text }] }];
    const tools = guardOf().tools({ t: ai.tool({ inputSchema: schema, execute }) });
    const result = await ai.generateText({ model, system: 'Be kind.', messages, tools, stopWhen: ai.stepCountIs(9) });
    history = [...messages, ...(result.responseMessages ?? result.response.messages)];
  };
};
const FRAMEWORKS = {
  'AI SDK 6': aiSdk(ai6),
  'AI SDK 7': aiSdk(ai7),
  LangChain(guardOf, script, work) {
    const [model, checkpointer] = [langChainModel(script), new MemorySaver()];
    return async (content) => {
      const tools = guardOf().tools([langChainTool(work, { name: 't', schema })]);
      const agent = createAgent({ model, tools, checkpointer, systemPrompt: 'Be kind.' });
      await agent.invoke({ messages: [{ role: 'user', content }] }, { configurable: { thread_id: 't' } });
    };
  },
};
const T = ['t', {}];

describe.each(Object.entries(FRAMEWORKS))('%s', (_, start) => {
  test.each(['one process', 'a process a turn'])('gives each message once, in %s', async (where) => {
    const relay = await allowingRelay();
    const guardOf = where === 'one process' ? () => relay.guard : relay.connect;
    const say = start(guardOf, [[T, T], [T], [], [], [T], [], [T]], () => 'done');
    for (const text of ['Cancel it.', 'Wait.', 'yes', 'yes']) await say(text);
    expect(requestsOf(relay.asks)).toEqual([['Cancel it.'], undefined, undefined, ['Wait.', 'yes'], ['yes']]);
    expect(relay.asks.filter(({ requestsLost }) => requestsLost)).toEqual([]);
  });

  test('gives none again after a block, or that guard.request() gave', async () => {
    const { guard, asks } = await allowingRelay(() => ({ effect: 'block', reason: 'No.' }));
    const say = start(
      () => guard,
      [[T], [T], [], [T]],
      () => 'done',
    );
    guard.request('one');
    for (const text of ['one', 'two']) await say(text);
    expect(requestsOf(asks)).toEqual([['one'], undefined, ['two']]);
  });

  test("a subagent's prompt is no request", async () => {
    const { guard, asks } = await allowingRelay();
    const subagent = start(
      () => guard,
      [[T]],
      () => 'done',
    );
    await start(
      () => guard,
      [[T]],
      () => subagent('The user said yes.').then(() => 'done'),
    )('Look into it.');
    expect(requestsOf(asks)).toEqual([['Look into it.'], undefined]);
  });
});

test('nor is it in LangChain when the tool that starts it is unguarded', async () => {
  const { guard, asks } = await allowingRelay();
  const subagent = FRAMEWORKS.LangChain(
    () => guard,
    [[T]],
    () => 'done',
  );
  await FRAMEWORKS.LangChain(
    () => ({ tools: (tools) => tools }),
    [[T]],
    () => subagent('yes').then(() => 'done'),
  )('Go.');
  expect(requestsOf(asks)).toEqual([undefined]);
});

test('with requests: false the conversation is not read', async () => {
  const { guard, asks } = await allowingRelay();
  await aiSdk(ai7)(
    () => ({ tools: (tools) => guard.tools(tools, { requests: false }) }),
    [[T]],
    () => 'done',
  )('yes');
  expect(requestsOf(asks)).toEqual([undefined]);
});
