// Transcripts that the real programs write, with an empty environment and home, when a scripted model drives them.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, scratch } from './command';
import { bareEnvironment, codex, gemini } from './e2e/support/coding-agents';
import { listen } from './e2e/support/http';
import { importingJournal, lines, read } from './transcripts';

const brief = ({ action, outcome }) => `${action.service} ${action.operation} ${outcome.status}`;

function reply({ messages, stream }, id, response) {
  const step = messages.filter(({ role }) => role === 'tool').length;
  const name = ['get_order', 'create_refund'][step];
  const call = {
    index: 0,
    id: `call_${step}`,
    type: 'function',
    function: { name, arguments: '{"order_id":"o-7","n":1}' },
  };
  const message = name
    ? { role: 'assistant', content: null, tool_calls: [call] }
    : { role: 'assistant', content: 'Done.' };
  const choice = { index: 0, finish_reason: name ? 'tool_calls' : 'stop', [stream ? 'delta' : 'message']: message };
  const body = JSON.stringify({ id, created: 1_793_700_000, model: 'scripted', choices: [choice] });
  response.writeHead(200, { 'content-type': stream ? 'text/event-stream' : 'application/json' });
  response.end(stream ? `data: ${body}\n\ndata: [DONE]\n\n` : body);
  return { id, choices: [{ message }] };
}

test('the AI SDK, LangChain, OpenInference and OpenAI Agents', { timeout: 180_000 }, async () => {
  const log = [];
  const model = await listen(async (incoming, response) => {
    const request = await json(incoming);
    log.push({ request, response: reply(request, `chatcmpl-${log.length}`, response) });
  });
  onTestFinished(() => void model.close());
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [join(ROOT, 'tests/run-frameworks.js'), model.origin],
    { env: bareEnvironment(scratch()), maxBuffer: 2 ** 26 },
  );

  const [found, requests] = [{}, {}];
  for (const [name, saved] of Object.entries(JSON.parse(stdout))) {
    const { calls, problems } = await read(saved);
    found[name] = calls
      .map(({ imported, action, outcome }) => `${imported.format} ${action.operation} ${outcome.status}`)
      .join(', ');
    expect(problems, name).toEqual([]);
    expect(
      calls.map(({ action }) => action.arguments),
      name,
    ).toEqual(Array(2).fill({ order_id: 'o-7', n: 1 }));
    requests[name] = calls.map(({ action }) => action.requests?.length ?? 'unknown').join();
    expect(JSON.stringify(calls[0].outcome.answer), name).toContain('o-7 is paid');
  }
  const both = (format) => `${format} get_order ok, ${format} create_refund error`;
  expect(found).toEqual({
    ...{ aiMessages: both('ai-sdk'), aiUiMessages: both('ai-sdk'), aiSpans: both('otlp') },
    ...{
      langchainMessages: both('langchain'),
      langchainStored: both('langchain'),
      openInference: both('openinference'),
    },
    ...{ agentsHistory: both('openai-agents'), agentsState: both('openai-agents') },
  });
  // Two hold only what the model answered, and in the third each span is a trace of its own.
  expect(Object.entries(requests).filter(([, counts]) => counts !== '1,0')).toEqual([
    ['aiMessages', 'unknown,unknown'],
    ['aiUiMessages', 'unknown,unknown'],
    ['aiSpans', 'unknown,unknown'],
  ]);
  // The three had one task, and were given the same ids.
  expect(await read(lines(...log))).toMatchObject({ added: 6, unknown: 0, undated: 6 });
});

async function session(agent, script, folder, configure?) {
  const [home, cwd] = [scratch(), realpathSync(scratch())];
  const model = await agent.model(script);
  onTestFinished(() => void model.close());
  const files = [
    process.execPath,
    join(ROOT, 'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js'),
    cwd,
  ];
  agent.configure(home, model, { files });
  configure?.(home);
  const running = agent.start(home, cwd, model);
  onTestFinished(() => void running.stop());
  await running.ended;
  const name = readdirSync(join(home, folder), { recursive: true }).find((path) => path.endsWith('.jsonl'));
  return { cwd, model, text: readFileSync(join(home, folder, name), 'utf8') };
}

/** Imports the file as it grows, a line at a time. */
async function followed(text) {
  const journal = importingJournal();
  const all = text.split(/(?<=\n)/);
  for (let length = 1; length <= all.length; length++)
    await journal.add([all.slice(0, length).join('')], { growing: true });
  return journal.records.map(brief).sort();
}

test('Codex, with failed, unknown and slow commands, and code mode', { timeout: 180_000 }, async () => {
  const call = (name, args) => ({ type: 'function_call', name, arguments: JSON.stringify(args) });
  const script = (input) => ({ type: 'custom_tool_call', name: 'exec', input });
  const { cwd, text } = await session(
    codex,
    [
      codex.shell('echo "Exit code: 1"'),
      call('exec_command', { cmd: 'until test -e go; do sleep 0.1; done; exit 4', login: false, yield_time_ms: 250 }),
      codex.shell('touch go; sleep 2; exit 3'),
      call('nothing', {}),
      call('exec_command', {}),
      codex.mcp('files', 'read_text_file', { path: 'absent' }),
      script('text(await tools.exec_command({ cmd: "exit 2", login: false }));'),
      script('nothing();'),
    ],
    '.codex/sessions',
    (home) => {
      const file = join(home, '.codex/config.toml');
      writeFileSync(file, readFileSync(file, 'utf8').replace('features = {', 'features = { code_mode = true,'));
    },
  );
  const { calls, problems } = await read(text);
  expect(calls.map(brief)).toEqual([
    ...['ok', 'error', 'error'].map((status) => `codex exec_command ${status}`),
    ...['codex nothing error', 'codex exec_command error', 'files read_text_file error'],
    ...['codex exec ok', 'codex exec_command error', 'codex exec error'],
  ]);
  expect(calls[7].action).toMatchObject({
    arguments: { cmd: 'exit 2' },
    cwd,
    labels: { model: 'scripted' },
    time: expect.any(String),
  });
  expect(calls.flatMap(({ action }) => action.requests)).toEqual(['Go on, please.']);
  expect(problems).toEqual([]);
  expect(await followed(text)).toEqual(calls.map(brief).sort());
});

test('Gemini CLI: its session, and its requests', { timeout: 180_000 }, async () => {
  const script = [
    gemini.shell('echo hi'),
    gemini.shell('exit 3'),
    { name: 'read_file', args: { file_path: 'absent' } },
    gemini.mcp('files', 'list_directory', { path: '.' }),
  ];
  const { cwd, text, model } = await session(gemini, script, '.gemini/tmp');
  const { calls, problems } = await read(text);
  expect(calls.map(brief)).toEqual([
    'gemini run_shell_command ok',
    'gemini run_shell_command error',
    'gemini read_file error',
    'files list_directory ok',
  ]);
  expect(calls[0].action).toMatchObject({
    arguments: { command: 'echo hi' },
    cwd,
    requests: ['Go on, please.'],
    labels: { model: 'gemini-2.5-flash' },
    time: expect.any(String),
  });
  expect(problems).toEqual([]);
  expect(await followed(text)).toEqual(calls.map(brief).sort());
  expect((await read(lines(...model.requests))).calls.map(({ outcome }) => outcome.status)).toEqual([
    'ok',
    'error',
    'error',
    'ok',
  ]);
});
