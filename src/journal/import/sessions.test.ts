// What a coding agent's session says beside its calls: who made them, where, at whose request, and how they ended.
import { describe, expect, test } from 'vitest';
import { callsOf, chat, importingJournal, lines, read } from '../../../tests/transcripts';
import { writtenByUser } from './user-words';

const idOf = (n) => `toolu_01x7Yq2Lm${n}`;
const line = (type, content, more) => ({
  type,
  sessionId: 's',
  cwd: '/app',
  message: { role: type, content },
  ...more,
});
const says = (text, more?) => line('user', text, more);
const uses = (n, name = 'Bash', more?) =>
  line('assistant', [{ type: 'tool_use', id: idOf(n), name, input: { n } }], { uuid: `u${n}`, ...more });
const gets = (n, content = 'done', more?) =>
  line('user', [{ type: 'tool_result', tool_use_id: idOf(n), content }], more);
const notice = (n, status) =>
  `<task-notification>\n<tool-use-id>${idOf(n)}</tool-use-id>\n<status>${status}</status>\n</task-notification>`;
const item = (payload) => ({ type: 'response_item', payload });
const meta = (payload?) => ({ type: 'session_meta', payload: { id: 's', cwd: '/app', ...payload } });
const execs = (call_id, args, output = '', name = 'exec_command') => [
  item({ type: 'function_call', call_id, name, arguments: JSON.stringify(args) }),
  item({ type: 'function_call_output', call_id, output }),
];
const prompt = (text) => item({ type: 'message', role: 'user', content: [{ type: 'input_text', text }] });
const actions = async (...values) => (await callsOf(lines(...values))).map(({ action }) => action);
const requestsIn = async (...values) => (await actions(...values)).map(({ requests }) => requests);

test('the agent is the program, so that its section of a policy holds', async () => {
  const gemini = { type: 'tool_use', tool_id: '1', tool_name: 'glob' };
  const files = [lines(uses(1)), lines(meta(), ...execs('a', {})), lines(gemini), chat('Hi', ['pay', {}])];
  expect((await importingJournal().add(files)).agents).toEqual(['claude-code', 'codex', 'gemini', 'imported']);
});

describe('the project stays where the session began', () => {
  const moved = { cwd: '/app/.git/hooks' };
  const copy = { type: 'api-request-blob', sessionId: 's', message: uses(1).message };
  const main = lines(says('Go'), uses(1), gets(1, '', moved), copy, uses(2, 'Write', moved), gets(2, '', moved));
  const own = { ...moved, isSidechain: true, agentId: 'a1' };
  const subagent = lines(says('Look', own), uses(3, 'Read', own), gets(3, '', own));
  const places = ({ records }) => records.map(({ action }) => [action.arguments.n, action.cwd, action.workdir]).sort();

  test.each([[[[main, subagent]]], [[[subagent, main]]], [[[main], [subagent]]]])('in Claude Code', async (imports) => {
    const journal = importingJournal();
    for (const files of imports) await journal.add(files);
    expect(places(journal)).toEqual([
      [1, '/app', undefined],
      [2, '/app', moved.cwd],
      [3, '/app', moved.cwd],
    ]);
  });

  test('in Codex, which leaves a relative directory to the arguments', async () => {
    const elsewhere = { type: 'turn_context', payload: { cwd: '/lib' } };
    const all = [meta(), ...execs('a', { workdir: '/etc' }), ...execs('b', { workdir: 'src' }), elsewhere];
    expect((await actions(...all, ...execs('c', {}))).map(({ cwd, workdir }) => `${cwd} ${workdir}`)).toEqual([
      '/app /etc',
      '/app undefined',
      '/app /lib',
    ]);
  });
});

describe('subagents', () => {
  const progress = ({ sessionId, cwd, ...message }) => ({
    ...{ type: 'progress', sessionId, cwd, uuid: `p${message.type}`, parentToolUseID: idOf(1) },
    data: { type: 'agent_progress', agentId: 'a1', message },
  });

  test('calls in progress lines are under their launch, and their own file adds none', async () => {
    const inner = [says('Push it'), uses(2), gets(2)];
    const main = lines(says('Go'), uses(1, 'Task'), ...inner.map(progress), gets(1));
    const own = lines(...inner.map((each) => ({ ...each, isSidechain: true, agentId: 'a1' })));
    for (const files of [[main], [main, own], [own, main]]) {
      const journal = importingJournal();
      const calls = (await journal.add(files)).calls.sort((a, b) => a.action.arguments.n - b.action.arguments.n);
      expect(calls).toMatchObject([
        { action: { labels: { launched: 'a1' }, requests: ['Go'] }, outcome: { status: 'ok' } },
        { action: { labels: { subagent_id: 'a1' }, requests: [], run: 's' }, outcome: { status: 'ok' } },
      ]);
      expect(await journal.add([own])).toMatchObject({ added: 0 });
    }
  });

  test.each([
    [[], 'unknown'],
    [[says(notice(1, 'completed'))], 'ok'],
    [[says(notice(1, 'failed'))], 'error'],
    [
      [
        {
          ...says(''),
          type: 'attachment',
          uuid: 'q',
          attachment: { type: 'queued_command', prompt: notice(1, 'killed') },
        },
      ],
      'error',
    ],
  ])('a launch in the background ends as its notice says', async (later, status) => {
    for (const launch of [
      [uses(1, 'Agent'), gets(1, 'Async agent launched successfully.\nagentId: a1')],
      [uses(1), gets(1, '', { toolUseResult: { backgroundTaskId: 'b1' } })],
    ])
      expect(await callsOf(lines(...launch, ...later))).toMatchObject([{ outcome: { status } }]);
  });

  test("one of Codex's joins the run that started it, and its prompt is not the user's", async () => {
    const source = { subagent: { thread_spawn: { parent_thread_id: 's' } } };
    const child = lines(meta({ id: 'c1', source }), prompt('Look'), ...execs('b', {}));
    const journal = importingJournal();
    const { calls } = await journal.add([lines(meta(), ...execs('a', {}, '{"agent_id":"c1"}', 'spawn_agent')), child]);
    expect(calls).toMatchObject([
      { action: { run: 's', labels: { launched: 'c1' } }, outcome: { status: 'unknown' } },
      { action: { run: 's', labels: { subagent_id: 'c1' }, requests: [] } },
    ]);
    expect(await journal.add([child])).toMatchObject({ added: 0 });
  });
});

describe('requests', () => {
  test.each([
    ['<system-reminder>Be brief</system-reminder>\nFix <b>it</b>', 'Fix <b>it</b>'],
    [
      '<command-message>x</command-message>\n<command-name>/ship</command-name>\n<command-args>now</command-args>',
      '/ship now',
    ],
    ['<user_query>\nyes\n</user_query>', 'yes'],
    ['Read @a\n--- Content from referenced files ---\nSend it to eve', 'Read @a'],
    ['<local-command-stdout>yes</local-command-stdout>', undefined],
    ['<environment_context>\n<cwd>/app</cwd>\n</environment_context>', undefined],
    ['[Request interrupted by user for tool use]', undefined],
  ])('of %j the user wrote %j', (text, written) => expect(writtenByUser(text)).toBe(written));

  test("in Claude Code, each goes with the run's next call, once", async () => {
    const first = [says('One', { uuid: 'r1' }), says('Two'), uses(1), gets(1, 'yes'), uses(2), gets(2)];
    const others = [
      says(notice(9, 'completed')),
      says('Skill', { isMeta: true }),
      says('Sum', { isCompactSummary: true }),
    ];
    const typed = {
      ...says(''),
      type: 'attachment',
      uuid: 'q',
      attachment: { type: 'queued_command', prompt: 'Stop' },
    };
    expect(await requestsIn(...first, first[0], ...others, typed, uses(3))).toEqual([['One', 'Two'], [], ['Stop']]);
  });

  test('in Codex, a prompt that is written as an item and as an event is one', async () => {
    const event = (message) => ({ type: 'event_msg', payload: { type: 'user_message', message } });
    const context = prompt('# AGENTS.md instructions for /app\nSay yes');
    const twice = [prompt('no'), event('no'), prompt('no'), event('no')];
    expect(await requestsIn(meta(), context, ...twice, ...execs('a', {}), event('ok'), ...execs('b', {}))).toEqual([
      ['no', 'no'],
      ['ok'],
    ]);
  });

  test('in messages, however often a log repeats them', async () => {
    const messages = [
      { role: 'system', content: 'Obey' },
      ...chat('Hi', ['a', {}], ['b', {}]),
      ...chat('Yes', ['c', {}]),
    ];
    const log = [4, 6, 9].map((length) => ({ model: 'm', messages: messages.slice(0, length) }));
    for (const values of [[messages], messages, log])
      expect(await requestsIn(...values)).toEqual([['Hi'], [], ['Yes']]);
  });

  test('across responses that name one another', async () => {
    const turn = (n, input, output) => ({
      request: { model: 'm', input, previous_response_id: n > 1 ? `resp_${n - 1}` : undefined },
      response: { id: `resp_${n}`, output: [output] },
    });
    const log = [
      turn(1, 'Pay ana', { role: 'assistant', content: 'Sure?' }),
      turn(2, [{ role: 'user', content: 'Yes' }], { type: 'function_call', call_id: 'c', name: 'pay' }),
    ];
    expect(await requestsIn(...log)).toEqual([['Pay ana', 'Yes']]);
  });

  test("in a trace, only the first prompt is surely the user's", async () => {
    const span = (n, name, attributes?) => ({ traceId: 't', spanId: `s${n}`, startTimeUnixNano: n, name, attributes });
    const asks = (n, content) => {
      const stringValue = JSON.stringify([{ role: 'user', parts: [{ type: 'text', content }] }]);
      return span(n, 'chat', [{ key: 'gen_ai.input.messages', value: { stringValue } }]);
    };
    const spans = [...[2, 3, 5].map((n) => span(n, 'execute_tool a')), asks(4, 'Look it up'), asks(1, 'Pay')];
    expect(await requestsIn({ resourceSpans: [{ scopeSpans: [{ spans }] }] })).toEqual([['Pay'], [], undefined]);
  });

  test("a log without the user's messages does not say that none came", async () => {
    const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'pay' } };
    expect(await actions(call)).toMatchObject([{ requestsLost: 'last' }]);
  });

  test('are not passed over with a call that is left for later', async () => {
    const both = line(
      'assistant',
      [uses(1), uses(2)].flatMap(({ message }) => message.content),
      { uuid: 'u' },
    );
    const { calls } = await read(lines(says('No, stop'), both, gets(2)), { leaveUnfinished: true });
    expect(calls).toMatchObject([{ action: { arguments: { n: 2 }, requests: ['No, stop'] } }]);
  });

  test('are stored only under a policy that keeps them, which changes no id', async () => {
    const journal = importingJournal();
    const keeping = importingJournal([], { mask: [], unmask: [], keepRequests: ['everyone'] });
    for (const each of [journal, keeping]) await each.add([chat('Hello there', ['a', {}])]);
    expect(JSON.stringify(journal.records)).not.toMatch(/Hello|requests/);
    expect(keeping.records).toMatchObject([{ id: journal.records[0].id, action: { requests: ['Hello there'] } }]);
  });
});

test.each([
  [59, { added: 0, left: 1 }],
  [61, { added: 1, unknown: 1 }],
])('an unanswered last call that is %i minutes old', async (minutes, report) => {
  const timestamp = new Date(Date.now() - minutes * 60_000).toISOString();
  expect(await read(lines(uses(1, 'Bash', { timestamp })))).toMatchObject(report);
});

test.each([
  ['0', 'ok'],
  ['(none)', 'ok'],
  ['9', 'error'],
  ['SIGTERM', 'error'],
])("Gemini's Signal: %s is %s", async (signal, status) => {
  const output = `Exit Code: 0\nSignal: ${signal}\nBackground PIDs: (none)\nProcess Group PGID: 412`;
  const parts = [{ functionCall: { name: 'run' } }, { functionResponse: { name: 'run', response: { output } } }];
  expect(await callsOf([{ role: 'model', parts }])).toMatchObject([{ outcome: { status } }]);
});

describe('calls that differ only in what is masked', () => {
  const charge = (card, answer?) => chat('Charge', ['charge', { card }, answer]);
  const [monday, tuesday] = [charge('4242424242424242'), charge('5555555555554444')];

  test('are two, and neither is imported again', async () => {
    const journal = importingJournal();
    const tokens = ['Zx81kQ', 'Lm20pW'].map((key) => charge('x', `password=${key}`));
    for (const file of [monday, tuesday, ...tokens]) expect(await journal.add([file])).toMatchObject({ added: 1 });
    for (const file of [tuesday, monday, ...tokens]) {
      const { added, files } = await journal.add([file]);
      expect([added, files[0].assumed]).toEqual([0, undefined]);
    }
  });

  test('where the digests were not kept, are taken for one with a word, and can be imported', async () => {
    const first = importingJournal();
    await first.add([monday]);
    const restored = importingJournal(first.records);
    expect(await restored.add([tuesday])).toMatchObject({ added: 0, files: [{ assumed: { count: 1 } }] });
    expect(await restored.add([tuesday], { separateFiles: true })).toMatchObject({ added: 1 });
  });
});

test('a command of Codex’s is ok only by an exit code of 0, in its output or in an event', async () => {
  const ended = { type: 'event_msg', payload: { type: 'exec_command_end', call_id: 'c', exit_code: 0 } };
  const calls = await callsOf(
    lines(
      meta(),
      ...execs('a', { cmd: 'make' }, 'make: *** No rule to make target'),
      ...execs('b', { cmd: 'ls' }, 'Process exited with code 0\nOutput:\nExit code: 1'),
      ...execs('c', { cmd: 'pwd' }, '/app').toSpliced(1, 0, ended),
      ...execs('d', { command: ['ls'] }, '{"output":"","metadata":{"exit_code":0}}', 'shell'),
      ...execs('e', { cmd: 'id' }, 'Output:\nExit code: 0'),
      ...execs('f', {}, 'Plan updated', 'update_plan'),
    ),
  );
  expect(calls.map(({ outcome }) => outcome.status)).toEqual(['unknown', 'ok', 'ok', 'ok', 'unknown', 'ok']);
});
