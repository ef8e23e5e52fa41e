import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startModel } from '../../../tests/e2e/support/model-server';
import { stringifyExact } from '../../core/call/exact-json';
import { parseExact, takeArguments } from '../../core/call/intake';
import { Conversation } from './conversation';
import { DEFAULT_MODEL, toolKey } from './settings';

const KEY = ['plain', 'words', 'only'].join('-');
const services = [{ name: 'shop', operations: [{ name: 'get_order' }, { name: 'refund' }] }];
const DONE = { text: 'Done.' };
const ORDER = { calls: [['get_order', {}]] };
const busy = (status, after) => ({ status, headers: { 'retry-after': after }, body: { error: { message: 'Busy.' } } });

async function start(
  api,
  script,
  { reply = () => ({ status: 'ok', answer: { total: 5 } }), offered = services, ...settings } = {},
) {
  const model = await startModel(api, script);
  onTestFinished(model.close);
  const [entries, stop, makeCall] = [[], new AbortController(), vi.fn(async (...call) => reply(...call))];
  const conversation = new Conversation('run-1');
  const around = {
    settings: { ...DEFAULT_MODEL, api, url: model.url, model: 'm', ...settings },
    withheld: () => settings.withheld ?? [],
    key: KEY,
    services: offered,
    makeCall,
    show: (entry) => entries.push(entry),
  };
  const say = (text, signal = stop.signal) => conversation.say(text, { ...around, signal });
  return { model, entries, stop, makeCall, say };
}

describe.each(['openai', 'responses', 'anthropic'])('%s', (api) => {
  test('calls of one reply are made together, and each result goes back under its id', async () => {
    const first = {
      calls: [
        ['get_order', { id: 1 }],
        ['refund', {}],
        ['made_up', {}],
      ],
    };
    const { model, makeCall, say } = await start(api, [first, DONE], {
      async reply({ operation }) {
        await vi.waitFor(() => expect(makeCall).toHaveBeenCalledTimes(3));
        return operation === 'get_order'
          ? { status: 'ok', answer: { total: 5 } }
          : { status: 'not-sent', reason: 'Line 2.' };
      },
    });
    expect(await say('Go')).toEqual({ kind: 'finished', text: 'Finished in 2 steps.' });
    expect(makeCall.mock.calls.map(([{ service, operation, run }]) => [service, operation, run])).toEqual([
      ['shop', 'get_order', 'run-1'],
      ['shop', 'refund', 'run-1'],
      ['(none)', 'made_up', 'run-1'],
    ]);
    expect(model.requests[1].results).toEqual({
      c1_0: '{"total":5}',
      c1_1: 'The call was not sent.\nLine 2.',
      c1_2: 'There is no tool named "made_up". The tools are: get_order, refund.',
    });
    expect(JSON.stringify(model.requests[1].body)).not.toContain('"text":""');
  });

  test('a long number keeps its digits to the guard and back', async () => {
    const id = parseExact('{"id":1234567890123456789}');
    const reply = () => ({ status: 'ok', answer: id });
    const { model, makeCall, say } = await start(api, [{ calls: [['get_order', id]] }, DONE], { reply });
    await say('Go');
    expect(stringifyExact(takeArguments(makeCall.mock.calls[0][0].arguments).exact)).toBe('{"id":1234567890123456789}');
    expect(model.requests[1].results.c1_0).toBe('{"id":1234567890123456789}');
    expect(model.requests[1].raw.match(/":1234567890123456789}/g)).toHaveLength(2);
  });

  test('it is told the system prompt, the chosen tools, and what their services say', async () => {
    const offered = [
      { ...services[0], instructions: 'Amounts are in cents.' },
      { name: 'mail', operations: [{ name: 'send_mail' }], instructions: 'Sign each mail.' },
    ];
    const settings = { offered, systemPrompt: 'Be brief.', withheld: ['["mail","send_mail"]'] };
    const { model, makeCall, say } = await start(api, [{ calls: [['send_mail', {}]] }, DONE], settings);
    await say('Go');
    expect(model.requests[0].raw).toMatch(/Be brief.*Amounts are in cents/);
    expect(model.requests[0].raw).not.toMatch(/send_mail|Sign each/);
    expect(makeCall.mock.calls[0][0].service).toBe('(none)');
  });

  test('an image goes as an image or not at all, never as text', async () => {
    const image = { type: 'image', mimeType: 'image/png', data: 'QUJD'.repeat(50) };
    const reply = () => ({ status: 'ok', answer: { content: [image], structuredContent: { image } } });
    const { model, say } = await start(api, [ORDER, DONE], { reply });
    await say('Go');
    const text = expect.not.stringContaining('QUJD');
    const expected = {
      openai: expect.stringMatching(/^(?!.*QUJD).*Left out: about 150 bytes/),
      responses: [{ text }, { type: 'input_image', image_url: `data:image/png;base64,${image.data}` }],
      anthropic: [{ text }, { type: 'image', source: { type: 'base64', media_type: 'image/png', data: image.data } }],
    };
    expect(model.requests[1].results).toMatchObject({ c1_0: expected[api] });
  });

  test('tools past the API’s limit are left out, and named', async () => {
    const offered = [{ name: 'big', operations: Array.from({ length: 129 }, (_, n) => ({ name: `t${n}` })) }];
    const { model, entries, say } = await start(api, [DONE], { offered });
    await say('Go');
    expect(model.requests[0].body.tools).toHaveLength(api === 'anthropic' ? 129 : 128);
    expect(entries.some(({ text }) => text.endsWith('Left out: t128.'))).toBe(api !== 'anthropic');
  });

  test('rate limits and overloads are waited out, five times at most', async () => {
    const { entries, say } = await start(api, [busy(429, '0'), busy(529, '0'), DONE, ...Array(5).fill(busy(503, '0'))]);
    expect((await say('Go')).kind).toBe('finished');
    expect(entries.map(({ kind }) => kind)).toEqual(['task', 'wait', 'wait', 'reply']);
    expect((await say('More')).text).toMatch(/HTTP 503: “Busy.” It was tried 5 times/);
  });

  test.each([
    [busy(429, '3600'), /Try again in 60 min/],
    [{ status: 429, body: { error: { message: 'No credit.', code: 'insufficient_quota' } } }, /No credit/],
    [{ status: 401, body: { error: { message: `Bad key ${KEY}` } } }, /Bad key \[key removed\]” Check the API key/],
    [{ body: { error: { message: 'No funds.', code: 402 } } }, /HTTP 402: “No funds.”/],
    [{ body: { choices: [{ message: { content: 'Hal' }, error: { message: 'No.', code: 400 } }] } }, /HTTP 400: “No.”/],
    [{ body: { hello: 1 } }, /did not answer as this API does/],
    [{ ...ORDER, truncated: true }, /cut off/],
    [{}, /empty/],
  ])('%j ends the task at once, with no call', async (step, why) => {
    const { model, makeCall, say } = await start(api, [step]);
    expect(await say('Go')).toEqual({ kind: 'failed', takenBack: true, text: expect.stringMatching(why) });
    expect(model.requests).toHaveLength(1);
    expect(makeCall).not.toHaveBeenCalled();
  });

  test('the cap ends a task, which can then go on', async () => {
    const { model, say } = await start(api, [ORDER, ORDER, DONE], { maxSteps: 2 });
    expect((await say('Go')).kind).toBe('capped');
    expect(model.requests).toHaveLength(2);
    expect((await say('Go on')).kind).toBe('finished');
    expect(Object.keys(model.requests[2].results)).toEqual(['c1_0', 'c2_0']);
  });

  test.each([{ hang: true }, busy(429, '200'), ORDER])('Stop ends the wait after %j', async (step) => {
    const reply = (_, signal) => new Promise((resolve) => (signal.onabort = () => resolve({ status: 'not-sent' })));
    const { model, entries, stop, say } = await start(api, [step], { reply });
    const ending = say('Go');
    await vi.waitFor(() => expect(model.requests.length + entries.length).toBe(step.hang ? 2 : 3), 20_000);
    stop.abort();
    expect((await ending).kind).toBe('stopped');
    expect(model.requests).toHaveLength(1);
  });

  test('a key that the endpoint repeats reaches neither a call nor the screen', async () => {
    const { entries, makeCall, say } = await start(api, [{ text: KEY, calls: [['refund', { note: KEY }]] }, DONE]);
    await say('Go');
    expect(makeCall).toHaveBeenCalledOnce();
    expect(JSON.stringify([entries, makeCall.mock.calls])).not.toContain(KEY);
  });

  test.each([
    '',
    '/',
    '/v1/',
    { openai: '/v1/chat/completions', responses: '/v1/responses', anthropic: '/v1/messages' }[api],
  ])('a URL may end in %j', async (end) => {
    const model = await startModel(api, [DONE]);
    onTestFinished(model.close);
    const { say } = await start(api, [], { url: model.origin + end });
    expect((await say('Go')).kind).toBe('finished');
  });
});

test('malformed arguments reach the guard as they came, and do not spoil the next request', async () => {
  const { model, makeCall, say } = await start('openai', [{ calls: [['refund', '{"amount": 5']] }, DONE]);
  await say('Go');
  expect(makeCall.mock.calls[0][0].arguments).toBe('{"amount": 5');
  expect(model.requests[1].body.messages[2].tool_calls[0].function.arguments).toBe('{}');
});

test('calls as local servers spell them are understood, and reasoning goes back', async () => {
  const tool_calls = [
    { function: { name: 'refund', arguments: { a: 1 } } },
    { function: { name: 'get_order', arguments: '' } },
  ];
  const body = { choices: [{ finish_reason: 'stop', message: { tool_calls, reasoning_details: [{ data: 'x' }] } }] };
  const { model, makeCall, say } = await start('openai', [{ body }, DONE]);
  await say('Go');
  expect(makeCall.mock.calls.map(([call]) => call.arguments)).toEqual([{ a: 1 }, {}]);
  const echo = model.requests[1].body.messages[2];
  expect(echo.reasoning_details).toEqual([{ data: 'x' }]);
  expect(Object.keys(model.requests[1].results)).toEqual(echo.tool_calls.map(({ id }) => id));
});

test('Anthropic is offered `$top` under a plain name, and the guard gets the real one', async () => {
  const schema = { properties: { $top: {}, _top: {} }, required: ['$top'] };
  const offered = [{ name: 's', operations: [{ name: 'list', schema }] }];
  const { model, makeCall, say } = await start('anthropic', [{ calls: [['list', { _top_2: 5, _top: 1 }]] }, DONE], {
    offered,
  });
  await say('Go');
  expect(model.requests[0].body.tools[0].input_schema).toEqual({
    type: 'object',
    properties: { _top_2: {}, _top: {} },
    required: ['_top_2'],
  });
  expect(makeCall.mock.calls[0][0].arguments).toEqual({ $top: 5, _top: 1 });
});

test('reasoning goes back, also when it is empty or sealed', async () => {
  const message = { reasoning_content: '', tool_calls: [{ function: { name: 'refund' } }] };
  const chat = await start('openai', [{ body: { choices: [{ message }] } }, DONE]);
  await chat.say('Go');
  expect(chat.model.requests[1].body.messages[2].reasoning_content).toBe('');
  const responses = await start('responses', [ORDER, DONE]);
  await responses.say('Go');
  expect(responses.model.requests[1].body).toMatchObject({
    store: false,
    input: [{}, { encrypted_content: 'sealed' }, {}, {}],
  });
});

test('a tool that is unticked during a task is no longer offered, and a call to it goes to no service', async () => {
  const withheld = [];
  const reply = () => withheld.push(toolKey('shop', 'get_order')) && { status: 'ok' };
  const { model, makeCall, say } = await start('openai', [ORDER, ORDER, DONE], { withheld, reply });
  await say('Go');
  expect(makeCall.mock.calls.map(([{ service }]) => service)).toEqual(['shop', '(none)']);
  expect(model.requests.map(({ body }) => body.tools.length)).toEqual([2, 1, 1]);
});

test('words that failed to reach the model are taken back, and the rest go once with the next call', async () => {
  const twice = { calls: [...ORDER.calls, ...ORDER.calls] };
  const { model, makeCall, say } = await start('openai', [DONE, { status: 400, body: {} }, twice, DONE]);
  await say('Hello');
  expect(await say('yes')).toMatchObject({ kind: 'failed', takenBack: true });
  await say('yes');
  const said = model.requests[2].body.messages.filter(({ role }) => role === 'user').map(({ content }) => content);
  expect(said).toEqual(['Hello', 'yes']);
  expect(makeCall.mock.calls.map(([{ requests }]) => requests)).toEqual([['Hello', 'yes'], []]);
});
