import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chat, importingJournal, lines, read } from '../../../../tests/transcripts';

const asked = ({ id, name, args }) => ({
  role: 'assistant',
  tool_calls: [{ id, function: { name, arguments: args } }],
});
const answered = ({ id, answer }) => ({ role: 'tool', tool_call_id: id, content: answer });
const messagesOf = ({ task }, calls) => [
  { role: 'user', content: task },
  ...calls.flatMap((call) => [asked(call), answered(call)]),
];
const named = ({ name }) => (name ? { conversation_id: name } : {});
const stamp = (call) => new Date(1.79e12 + call.serial * 1000).toISOString();
const claudeLine = (talk, call, type, block) => ({
  type,
  sessionId: talk.task,
  uuid: `${type}${call.serial}`,
  timestamp: stamp(call),
  message: { role: type, content: [block] },
});

function exchange(talk, step, from) {
  const next = talk.calls[step];
  const request = { model: 'm', messages: messagesOf(talk, talk.calls.slice(from, step)) };
  const message = next ? asked(next) : { role: 'assistant', content: 'Done' };
  return { ...named(talk), request, response: { id: `${talk.task} ${step}`, choices: [{ message }] } };
}

const steps = (talk) => Array.from({ length: talk.calls.length + 1 }, (_, step) => step);

/** Each gives the pieces of a conversation: lines that stay together, and may go into any file, any number of times. */
const TELLINGS = {
  growing: (talk) =>
    talk.calls.map((_, at) => [{ ...named(talk), messages: messagesOf(talk, talk.calls.slice(0, at + 1)) }]),
  requests: (talk) => steps(talk).map((step) => [exchange(talk, step, 0)]),
  trimmed: (talk) => steps(talk).map((step) => [exchange(talk, step, Math.max(0, step - 1))]),
  claude: (talk) =>
    talk.calls.map((call) => [
      claudeLine(talk, call, 'assistant', { type: 'tool_use', id: call.id, name: call.name, input: call.args }),
      claudeLine(talk, call, 'user', { type: 'tool_result', tool_use_id: call.id, content: call.answer }),
    ]),
  mcp: (talk) =>
    talk.calls.map((call, id) => [
      {
        time: stamp(call),
        message: { jsonrpc: '2.0', id, method: 'tools/call', params: { name: call.name, arguments: call.args } },
      },
      { time: stamp(call), message: { jsonrpc: '2.0', id, result: { content: [{ text: call.answer }] } } },
    ]),
};

// Few names, arguments and answers, so that many calls look alike.
const call = fc.record({
  name: fc.constantFrom('look', 'pay'),
  args: fc.constantFrom({}, { n: 1 }, { n: 1, password: 'made-up-word' }),
  answer: fc.constantFrom('ok', 'no', '{"left": 1, "api_key": "made-up-key"}'),
});
const talk = fc.record({
  telling: fc.constantFrom(...Object.keys(TELLINGS)),
  ids: fc.constantFrom('random', 'counted', 'same'),
  isNamed: fc.boolean(),
  calls: fc.array(call, { minLength: 1, maxLength: 4 }),
});

function filled({ telling, ids, isNamed, calls }, at) {
  // A trimmed request holds too little to tell equal calls of one id apart.
  const idOf = (index) =>
    ids === 'random'
      ? `call_x7Yq2Lm${at}k${index}`
      : ids === 'counted' || telling === 'trimmed'
        ? `call_${index}`
        : 'c';
  return {
    telling,
    task: `Task ${at}`,
    name: isNamed && `run-${at}`,
    calls: calls.map((each, index) => ({ ...each, id: idOf(index), serial: at * 10 + index })),
  };
}

test('any way of splitting, growing, reordering and repeating transcripts gives each call once', async () => {
  const places = fc.infiniteStream(
    fc.array(fc.record({ file: fc.nat(5), rank: fc.nat(99) }), { minLength: 1, maxLength: 2 }),
  );
  const property = fc.asyncProperty(
    fc.array(talk, { minLength: 1, maxLength: 4 }),
    places,
    fc.array(fc.nat(2), { minLength: 6, maxLength: 6 }),
    async (given, placing, rounds) => {
      const talks = given.map(filled);
      const files = rounds.map(() => []);
      for (const each of talks) {
        for (const piece of TELLINGS[each.telling](each)) {
          for (const { file, rank } of placing.next().value) {
            // Two lists of one file that nothing else tells apart are two runs.
            const shares = each.telling === 'growing' && !each.name && files[file].some(({ of }) => of === each);
            (shares ? files[files.push([]) - 1] : files[file]).push({ rank, piece, of: each });
          }
        }
      }
      const texts = files.map((pieces) =>
        lines(...pieces.sort((a, b) => a.rank - b.rank).flatMap(({ piece }) => piece)),
      );
      const expected = talks
        .flatMap(({ calls }) => calls.map(({ name, args }) => `${name} ${Object.keys(args)}`))
        .sort();
      const held = ({ records }) =>
        records.map(({ action }) => `${action.operation} ${Object.keys(action.arguments)}`).sort();

      const together = importingJournal();
      expect(await together.add(texts)).toMatchObject({ unknown: 0 });
      expect(held(together)).toEqual(expected);

      const inTurns = importingJournal();
      for (const round of [0, 1, 2]) await inTurns.add(texts.filter((_, at) => (rounds[at] ?? 0) === round));
      await inTurns.add(texts.toReversed());
      expect(held(inTurns)).toEqual(expected);
      expect(new Set(inTurns.records.map(({ id }) => id)).size).toBe(expected.length);
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 200 });
});

test('a request log of any number of interleaved conversations gives each call once', async () => {
  const talks = Array.from({ length: 300 }, (_, n) => chat(`Order ${n}`, ['a', {}], ['b', {}], ['c', {}]));
  const log = [1, 3, 5, 7].flatMap((length) =>
    talks.map((messages) => ({ model: 'm', messages: messages.slice(0, length) })),
  );
  expect(await read(lines(...log))).toMatchObject({ added: 900, twins: 0, unknown: 0 });
});

test('a client may trim away even what the user said', async () => {
  const talk = filled(
    { telling: 'trimmed', calls: ['a', 'b', 'c'].map((name) => ({ name, args: {}, answer: name })) },
    1,
  );
  const log = TELLINGS.trimmed(talk).flat();
  for (const { request } of log.slice(1)) request.messages.shift();
  expect(await read(lines(...log))).toMatchObject({ added: 3, unknown: 0 });
});

test('where a request with counted ids changes what the user first said, both calls are kept and reported', async () => {
  const log = TELLINGS.requests(filled({ ids: 'counted', calls: [{ name: 'pay', args: {}, answer: 'ok' }] }, 1)).flat();
  log[1].request.messages[0].content = 'Something else';
  expect(await read(lines(...log))).toMatchObject({ added: 2, twins: 1 });
});

test('equal calls keep their order, whichever part of the journal is read first', async () => {
  const others = Array.from({ length: 8 }, (_, n) => [`other${n}`, {}]);
  const messages = chat('Hi', ['pay', {}, 'r-1'], ...others, ['pay', {}, 'r-2']);
  const journal = importingJournal();
  await journal.add([{ run: 'r', messages: messages.slice(0, -1) }]);
  const files = [chat('Hi', others[7]), messages].map((some) => ({ run: 'r', messages: some }));
  expect(await journal.add(files)).toMatchObject({ added: 0, answeredSince: 1 });
});

test('conversations that only begin alike stay two, and equal ones in a file are kept and reported', async () => {
  const journal = importingJournal();
  await journal.add([chat('Hi', ['look', {}], ['pay', {}, 'r-1'])]);
  expect(await journal.add([chat('Hi', ['look', {}], ['pay', {}, 'r-2'])])).toMatchObject({ added: 2 });
  expect(await read([chat('Hi', ['pay', {}]), chat('Hi', ['pay', {}])])).toMatchObject({ added: 2, twins: 1 });
});

test('a long session with no name, ids or times is recognised when it has grown', async () => {
  const session = (length) => lines(...chat('Hi', ...Array.from({ length }, (_, n) => ['poll', { n: n % 3 }])));
  const journal = importingJournal();
  await journal.add([session(2100)]);
  expect(await journal.add([session(2200)])).toMatchObject({ added: 100, found: 2200 });
  expect(new Set(journal.records.map(({ action }) => action.run)).size).toBe(1);
});

test('a result finds its call in another file, before it, or with no id', async () => {
  const pay = { id: 'call_x7Yq2Lm9k', name: 'pay', args: {}, answer: 'paid' };
  const [call, result] = [lines(asked(pay)), lines(answered(pay))];
  for (const files of [[call, result], [result, call], [call + lines({ role: 'tool', content: 'paid' })]]) {
    expect((await importingJournal().add(files)).calls).toMatchObject([{ outcome: { status: 'ok', answer: 'paid' } }]);
  }
});

test('an answer that comes after its call was imported is reported, and such a call can be left for later', async () => {
  const whole = chat('Hi', ['look', {}], ['pay', {}]);
  const [hasty, patient] = [importingJournal(), importingJournal()];
  expect(await hasty.add([whole.slice(0, -1)])).toMatchObject({ added: 2, unfinished: 1 });
  expect(await hasty.add([whole])).toMatchObject({ added: 0, answeredSince: 1 });
  expect(await patient.add([whole.slice(0, -1)], { leaveUnfinished: true })).toMatchObject({ added: 1, left: 1 });
  expect(await patient.add([whole])).toMatchObject({ added: 1, unknown: 0, answeredSince: 0 });
});

test("the client's and the server's spans are one call in any files, and two calls under one parent are two", async () => {
  const span = (spanId, kind, parentSpanId?) => ({ traceId: 't', spanId, parentSpanId, kind, name: 'tools/call pay' });
  const file = (...spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
  const journal = importingJournal();
  for (const each of [span('s', 2, 'c'), span('c', 3, 'agent')]) await journal.add([file(each)]);
  expect(journal.records).toHaveLength(1);
  for (const id of ['s1', 's2', 's1']) await journal.add([file(span(id, 2, 'agent'))]);
  expect(journal.records).toHaveLength(3);
});

test('a call in a shape that is not read is reported, on a line of its own or in a message', async () => {
  const odd = { role: 'assistant', content: [{ kind: 'invoke', tool: 'pay', args: {} }] };
  const { added, problems } = await read(
    lines(chat('Hi', ['a', {}]), { event: { tool_name: 'pay', input: {} } }, [odd]),
  );
  expect([added, problems.map(({ place }) => place)]).toEqual([1, ['line 2', 'line 3, message 1']]);
});

describe('a call that was guarded live', () => {
  async function withLive(...actions) {
    const journal = importingJournal();
    await journal.add([chat('Hi', ...actions.map((_, n) => ['x', { n }]))]);
    for (const [at, record] of journal.records.entries()) {
      Object.assign(record, {
        id: `live-${at}`,
        imported: undefined,
        action: { service: 's', agent: 'a', via: 'relay', ...actions[at] },
      });
    }
    return journal;
  }

  test('is known by its id, though Codex names it otherwise to its hook', async () => {
    const item = (call_id) => ({
      type: 'response_item',
      payload: { type: 'function_call', call_id, name: 'exec_command', arguments: '{"cmd":"ls"}' },
    });
    const journal = await withLive({
      run: 's',
      operation: 'Bash',
      arguments: { command: 'ls' },
      labels: { call: 'call_1' },
    });
    const session = (id) => lines({ type: 'session_meta', payload: { id } }, item('call_1'), item('call_2'));
    expect(await journal.add([session('s')])).toMatchObject({ added: 1, guarded: 1 });
    expect(await journal.add([session('s'), session('other')])).toMatchObject({ added: 2, guarded: 1 });
  });

  test('is known by its run, arguments and order where the hook had no id', async () => {
    const journal = await withLive(...[1, 1].map((n) => ({ run: 'g', operation: 'pay', arguments: { n } })));
    const messages = chat('Hi', ['pay', { n: 2 }], ...Array(3).fill(['pay', { n: 1 }]));
    expect(await journal.add([{ session_id: 'g', messages }])).toMatchObject({ added: 2, guarded: 2 });
    expect(await journal.add([{ session_id: 'g', messages }])).toMatchObject({ added: 0, found: 4 });
  });

  test("is known by a wrapper's id and its content where no run matches", async () => {
    const journal = await withLive({ run: 'r', operation: 'pay', arguments: { n: 1 }, labels: { call: 'c' } });
    const { calls, guarded } = await journal.add([chat('Hi', ['pay', { n: 2 }], ['pay', { n: 1 }])]);
    expect([guarded, calls.map(({ action }) => action.arguments)]).toEqual([1, [{ n: 2 }]]);
  });
});
