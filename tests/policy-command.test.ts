import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { homeWith, journal, run, scratch } from './command';
import { bytesOf, sampleRecord } from './sample-records';

function fileOf(content) {
  const file = join(scratch(), 'a.policy');
  writeFileSync(file, content);
  return file;
}
const tested = (content) => run(['policy', 'test', fileOf(content)]);

const POLICY = 'block pay when count(get in this run) = 0\nallow *\nexpect block pay\nexpect allow pay\n  after get\n';

test.each([POLICY, `\uFEFF${POLICY.replaceAll('\n', '\r\n')}`])('policy test passes %j', (text) => {
  expect(tested(text)).toEqual({ code: 0, out: '2 of 2 expectations passed.\n', err: '' });
});

test('policy test exits 1 on a failure, and says where and why', () => {
  const { code, out, err } = tested(`${POLICY.replace('this run', '1M')}expect block pay after get`);
  expect(code).toBe(1);
  expect(out).toMatch(
    /a\.policy:6: expect block pay after get\n {2}got: Allowed by line 2.*\n {2}line 1 did not apply: .*\n1 of 3 expectations failed\.\n$/,
  );
  expect(err).toMatch(/^warning: .*Line 1.*"1M" is 1 minute/);
});

test.each([
  ['allow pay when', /Line 1, column/],
  [Buffer.from('allow café', 'latin1'), /is not UTF-8/],
  [Buffer.from('allow *', 'utf16le'), /is not UTF-8/],
])('a file that is no policy is refused with exit 2: %#', (content, why) => {
  const refused = { code: 2, out: '', err: expect.stringMatching(why) };
  expect(tested(content)).toEqual(refused);
  expect(journal(homeWith({ 'a.jsonl': bytesOf([sampleRecord(1)]) }), 'replay', '--policy', fileOf(content))).toEqual(
    refused,
  );
});

test('replay compares with another policy, takes a filter, and says when a duration met calls with no time', () => {
  const records = ['get', 'pay', 'pay'].map((operation, at) =>
    sampleRecord(at + 1, { action: { operation, arguments: { n: at } } }),
  );
  const home = homeWith({ 'a.jsonl': bytesOf(records) });
  const replay = (...flags) =>
    journal(home, 'replay', '--policy', fileOf('ask pay when count(pay in 1d) < 9'), ...flags);

  expect(replay()).toMatchObject({
    code: 1,
    out: expect.stringMatching(/^3 of 3 calls/),
    err: expect.stringMatching(/2 calls with no time/),
  });
  expect(replay('--against', fileOf('ask pay'))).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^0 of 3 calls.*\nCompared with /),
  });
  expect(replay('--only', 'n:>1').out).toMatch(/^1 of 1 call would change.*\n#3 /);
  expect(replay('--only', 'decision:maybe')).toMatchObject({ code: 2, out: '' });
});

test('an empty file does not pass policy test', () => {
  expect(tested('\n')).toEqual({ code: 2, out: '', err: expect.stringMatching(/is empty/) });
});

test('policy test warns of decomposed accents, and gives the composed form', () => {
  const { code, err } = tested(
    'block pay when name matches "Jose\u0301"\nallow *\nexpect block pay with {"name": "José"}',
  );
  expect(code).toBe(1);
  expect(err).toMatch(/^warning: .*Line 1, column 29: .*decomposed.*composed form.*"Jos\u00e9"\.\n$/);
});

/** A Claude Code session in `cwd`, with a call of Bash for each `[minute, command]`. */
function session(sessionId, cwd, calls) {
  const lines = calls.flatMap(([minute, command]) => {
    const [id, timestamp] = [`toolu_${sessionId}${minute}`, new Date(Date.UTC(2026, 0, 1, 0, minute)).toISOString()];
    const line = (type, block) => ({
      type,
      sessionId,
      cwd,
      timestamp,
      uuid: type + id,
      message: { role: type, content: [block] },
    });
    return [
      line('assistant', { type: 'tool_use', id, name: 'Bash', input: { command } }),
      line('user', { type: 'tool_result', tool_use_id: id, content: 'done' }),
    ];
  });
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

function sessions() {
  const folder = scratch();
  const late = [
    [9, 'git push origin late'],
    [10, 'ls'],
    [11, 'sudo ls'],
    [31 * 24 * 60, 'git push origin next-month'],
  ];
  writeFileSync(join(folder, 'a.jsonl'), session('a', '/srv/app', late));
  writeFileSync(join(folder, 'b.jsonl'), session('b', '/srv/app', [[1, 'git push origin early']]));
  writeFileSync(join(folder, 'c.jsonl'), session('c', '/srv/other', [[20, 'git push origin elsewhere']]));
  writeFileSync(join(folder, 'settings.json'), '{}');
  return folder;
}

const PUSHES = 'block * when runs "sudo"\nask * when does "publish a branch" remember\nallow *\n';

test('policy try counts the questions by rule', () => {
  const { code, out, err } = run(['policy', 'try', fileOf(PUSHES), sessions()]);
  expect({ code, err }).toEqual({ code: 0, err: '' });
  expect(out).toContain('6 calls in 3 runs: 4 questions and 1 block.\n66.7 questions per 100 calls');
  expect(out).toMatch(/66\.7 +4 {2}line 2: ask/);
});

test('policy try --remember approves for the project, in the order of the times, for 30 days', () => {
  const { out } = run(['policy', 'try', fileOf(PUSHES), sessions(), '--remember', '--json']);
  const calls = out
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(
    Object.fromEntries(calls.map((call) => [call.arguments.command, [call.run, call.effect, call.asked]])),
  ).toEqual({
    'git push origin early': ['b', 'ask', true],
    'git push origin late': ['a', 'ask', false],
    ls: ['a', 'allow', false],
    'sudo ls': ['a', 'block', false],
    'git push origin elsewhere': ['c', 'ask', true],
    'git push origin next-month': ['a', 'ask', true],
  });
});

test('policy try says what it could not read', () => {
  const tried = (path) => run(['policy', 'try', fileOf(PUSHES), path]);
  expect(tried(join(scratch(), 'none'))).toMatchObject({
    code: 2,
    err: expect.stringContaining('There is no file or folder'),
  });
  expect(tried(fileOf('{}'))).toMatchObject({ code: 2, out: '', err: expect.stringContaining('not a transcript') });
});

test('policy recipe prints a policy that passes its own tests', () => {
  expect(tested(run(['policy', 'recipe', 'coding']).out)).toMatchObject({ code: 0, err: '' });
  expect(run(['policy', 'recipe', 'other'])).toMatchObject({ code: 2, err: expect.stringContaining('coding') });
});
