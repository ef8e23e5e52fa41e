// Each real framework does the same with and without a guard that allows all.
import { ToolMessage } from '@langchain/core/messages';
import { Command, interrupt, MemorySaver } from '@langchain/langgraph';
import { Agent, tool as openAiTool, Runner, RunState, toolNamespace } from '@openai/agents';
import * as ai6 from 'ai';
import * as ai7 from 'ai7';
import { createAgent, tool as langChainTool } from 'langchain';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { allowingRelay } from './allowing-relay';
import { aiSdkModel, langChainModel, openAiModel } from './scripted-frameworks';

/** Plays a scene twice, and gives what it saw and the outcomes that the guard reported. */
async function alike(scene) {
  const { guard, reports } = await allowingRelay();
  const seen = await scene((tools) => tools);
  expect(await scene((tools) => guard.tools(tools))).toEqual(seen);
  return { seen, statuses: reports.map(({ status }) => status) };
}

const target = z.object({ env: z.string().toLowerCase(), replicas: z.number().default(2) });
const isProd = ({ env }) => env === 'prod';
const PROD = [[['deploy', { env: 'PROD', replicas: 1 }]]];

describe('OpenAI Agents', () => {
  const runner = new Runner({ tracingDisabled: true });
  const outputsOf = ({ history }) => history.flatMap(({ output }) => output ?? []);
  const deploy = (ran, more = {}) =>
    openAiTool({
      name: 'deploy',
      description: '',
      parameters: target,
      needsApproval: async (_, args) => isProd(args),
      execute: (args) => `Deployed ${ran.push(args)}`,
      ...more,
    });

  async function approveFromSaved(agent) {
    const paused = await runner.run(agent, 'Go.');
    const state = await RunState.fromString(agent, paused.state.toString());
    for (const interruption of state.getInterruptions()) state.approve(interruption);
    return { asked: paused.interruptions.length, outputs: outputsOf(await runner.run(agent, state)) };
  }

  test.each([
    ['as it is', (tools) => tools],
    ['copied again', (tools) => tools.map((tool) => ({ ...tool }))],
  ])('needsApproval judges the parsed arguments of a tool %s', async (_, copy) => {
    const { seen, statuses } = await alike(async (guarded) => {
      const ran = [];
      const agent = new Agent({ name: 'Ops', model: openAiModel(PROD), tools: copy(guarded([deploy(ran)])) });
      return { ...(await approveFromSaved(agent)), ran };
    });
    expect([seen.asked, seen.ran, statuses]).toEqual([1, [{ env: 'prod', replicas: 1 }], ['ok']]);
  });

  test('asTool() resumes from a saved state', async () => {
    const { seen, statuses } = await alike(async (guarded) => {
      const ran = [];
      const inner = new Agent({ name: 'Inner', model: openAiModel(PROD), tools: guarded([deploy(ran)]) });
      const [delegate] = guarded([inner.asTool({ toolName: 'delegate', toolDescription: '' })]);
      const model = openAiModel([[['delegate', { input: 'Ship it.' }]]]);
      const tools = [delegate];
      return { ...(await approveFromSaved(new Agent({ name: 'Outer', model, tools }))), ran };
    });
    expect([seen.asked, seen.ran.length, statuses]).toEqual([1, 1, ['unknown', 'ok', 'ok']]);
  });

  test('a schema transforms once, and switches, guardrails, failures and time-outs hold', async () => {
    const { seen } = await alike(async (guarded) => {
      let parses = 0;
      const plain = (name, more) => deploy([], { name, needsApproval: false, ...more });
      const reject = { name: 'no', run: async () => ({ behavior: { type: 'rejectContent', message: 'Rejected.' } }) };
      const tools = [
        plain('counted', {
          parameters: z.object({ env: z.string().overwrite((env) => `${env}${++parses}`) }),
          execute: ({ env }) => env,
        }),
        plain('hidden', { isEnabled: () => false }),
        plain('checked', { inputGuardrails: [reject] }),
        plain('broken', { execute: () => Promise.reject(new Error('No.')), errorFunction: () => 'Sorry.' }),
        plain('slow', { timeoutMs: 1, execute: () => new Promise(() => undefined) }),
      ];
      const calls = ['counted', 'checked', 'broken', 'slow'].map((name) => [name, { env: 'a', replicas: 1 }]);
      const agent = new Agent({
        name: 'Ops',
        model: openAiModel([calls, [['broken', { env: 5 }]]]),
        tools: guarded(tools),
      });
      const offered = (await agent.getAllTools({})).map(({ name }) => name);
      return { offered, outputs: outputsOf(await runner.run(agent, 'Go.')) };
    });
    expect(seen.offered).not.toContain('hidden');
    expect(seen.outputs.map(({ text }) => text).slice(0, 3)).toEqual(['a1', 'Rejected.', 'Sorry.']);
  });

  test('listening to asTool() gives the guarded tool back', async () => {
    const { guard } = await allowingRelay();
    const [delegate] = guard.tools([new Agent({ name: 'Inner' }).asTool({ toolDescription: '' })]);
    expect(delegate.on('*', () => undefined)).toBe(delegate);
  });

  test('a namespace is kept', async () => {
    await alike(async (guarded) => {
      const [tool] = guarded(toolNamespace({ name: 'ops', description: 'Ops', tools: [deploy([])] }));
      return Reflect.ownKeys(tool).map((key) => [key, typeof tool[key] === 'function' || tool[key]]);
    });
  });
});

describe.each([
  ['AI SDK 6', ai6],
  ['AI SDK 7', ai7],
])('%s', (_, ai) => {
  const stopWhen = ai.stepCountIs(5);

  test('needsApproval judges the parsed arguments, and an approval runs the tool once', async () => {
    const { seen, statuses } = await alike(async (guarded) => {
      const ran = [];
      const tools = guarded({
        deploy: ai.tool({ inputSchema: target, needsApproval: isProd, execute: (args) => ran.push(args) }),
      });
      const [model, messages] = [aiSdkModel(PROD), [{ role: 'user', content: 'Go.' }]];
      const paused = await ai.generateText({ model, tools, messages, stopWhen });
      const before = ran.length;
      const { approvalId } = paused.content.find(({ type }) => type === 'tool-approval-request');
      const approval = { role: 'tool', content: [{ type: 'tool-approval-response', approvalId, approved: true }] };
      await ai.generateText({ model, tools, messages: [...messages, ...paused.response.messages, approval], stopWhen });
      return { before, ran };
    });
    expect([seen, statuses]).toEqual([{ before: 0, ran: [{ env: 'prod', replicas: 1 }] }, ['ok']]);
  });

  test('results, streams, errors and toModelOutput are the same', async () => {
    const { seen, statuses } = await alike(async (guarded) => {
      const tools = guarded({
        dated: ai.tool({
          inputSchema: z.object({ day: z.string().transform((day) => new Date(day)) }),
          execute: ({ day }) => day.getTime(),
        }),
        shown: ai.tool({
          inputSchema: target,
          execute: (args) => args,
          toModelOutput: ({ output }) => ({ type: 'text', value: output.env }),
        }),
        broken: ai.tool({ inputSchema: target, execute: () => Promise.reject(new Error('No.')) }),
        streamed: ai.tool({
          inputSchema: target,
          async *execute() {
            yield* ['half', 'whole'];
          },
        }),
      });
      const script = Object.keys(tools).map((name) => [[name, { env: 'A', day: '1970-01-02' }]]);
      const result = ai.streamText({ model: aiSdkModel(script), tools, prompt: 'Go.', stopWhen });
      const parts = [];
      for await (const { type, output, error, preliminary } of result.fullStream)
        parts.push({ type, output, error, preliminary });
      return { parts, messages: (await result.steps).map(({ response }) => response.messages) };
    });
    expect(seen.parts).toContainEqual({ type: 'tool-result', output: 'half', preliminary: true });
    expect(statuses).toEqual(['ok', 'ok', 'error', 'ok']);
  });

  test.each([
    ['Zod', z.object({ n: z.number() })],
    ['its own', ai.zodSchema(z.object({ n: z.number() }))],
    ['a lazy', () => ai.zodSchema(z.object({ n: z.number() }))],
  ])('stored outputs are still checked against %s schema, and a block passes', async (_, outputSchema) => {
    const { guard } = await allowingRelay();
    const tools = guard.tools({ t: ai.tool({ inputSchema: z.object({}), outputSchema, execute: () => ({ n: 1 }) }) });
    const fits = async (output) => {
      const parts = [{ type: 'tool-t', toolCallId: 'c', state: 'output-available', input: {}, output }];
      return (await ai.safeValidateUIMessages({ tools, messages: [{ id: 'm', role: 'assistant', parts }] })).success;
    };
    const outputs = [{ n: 1 }, { n: 'one' }, { blocked: true, by: 'okay-guard', reason: 'No.' }];
    expect(await Promise.all(outputs.map(fits))).toEqual([true, false, true]);
    expect(await ai.asSchema(tools.t.outputSchema).jsonSchema).toMatchObject({ properties: { n: { type: 'number' } } });
  });
});

describe('LangChain', () => {
  const resultsOf = ({ messages }) =>
    messages
      .filter(({ type }) => type === 'tool')
      .map(({ content, status, artifact }) => ({ content, status, artifact }));
  const input = () => ({ messages: [{ role: 'user', content: 'Go.' }] });

  test('interrupt() pauses and resumes, and is no error', async () => {
    const { seen, statuses } = await alike(async (guarded) => {
      const deploy = langChainTool(({ env }) => `${env}: ${interrupt('Sure?')}`, { name: 'deploy', schema: target });
      const agent = createAgent({
        model: langChainModel(PROD),
        tools: guarded([deploy]),
        checkpointer: new MemorySaver(),
      });
      const config = { configurable: { thread_id: 't' } };
      const {
        __interrupt__: [{ value }],
      } = await agent.invoke(input(), config);
      return [value, resultsOf(await agent.invoke(new Command({ resume: 'yes' }), config))];
    });
    expect([seen, statuses]).toMatchObject([
      ['Sure?', [{ content: 'prod: yes' }]],
      ['unknown', 'ok'],
    ]);
  });

  test('artifacts, commands, errors, context and returnDirect are the same', async () => {
    const { seen, statuses } = await alike(async (guarded) => {
      const tool = (name, work, more = {}) => langChainTool(work, { name, schema: target, ...more });
      const tools = [
        tool('art', (args) => ['Made.', args], { responseFormat: 'content_and_artifact' }),
        tool(
          'command',
          (_, { toolCallId }) => new Command({ update: { messages: [new ToolMessage('Set.', toolCallId)] } }),
        ),
        tool('broken', () => Promise.reject(new Error('No.'))),
        tool('last', (_, { context }) => context.user, { returnDirect: true }),
      ];
      const model = langChainModel([...tools, tools[0]].map(({ name }) => [[name, { env: 'A' }]]));
      return resultsOf(
        await createAgent({ model, tools: guarded(tools) }).invoke(input(), { context: { user: 'Ada' } }),
      );
    });
    expect([seen.at(-1).content, statuses]).toEqual(['Ada', ['ok', 'ok', 'error', 'ok']]);
  });
});
