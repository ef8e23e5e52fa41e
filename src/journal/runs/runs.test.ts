import { describe, expect, test } from 'vitest';
import { findSeqs } from '../../../tests/finding';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { narrowTime } from '../search/edit';
import { allRows } from '../search/match-summary';
import { summarize } from '../search/summary';
import { ANSWERED, glanceOf, glanceShare } from './glance';
import { reviewOf } from './review';
import { QUESTIONS, RunTally } from './run-figures';
import { foldReads, inOrderMade, narrowStory, storyOf } from './story';

const numbered = (calls) =>
  calls.map(({ action, ...rest }, index) => sampleRecord(index + 1, { action: { run: 'r', ...action }, ...rest }));
const call = (operation, args = {}, rest = {}, action = {}) => ({
  action: { operation, arguments: args, ...action },
  ...rest,
});
const tool = (operation, args, rest?, action?) =>
  call(operation, args, rest, { service: 'claude-code', cwd: '/home/u/app', ...action });
const shell = (command, rest?, action?) => tool('Bash', { command }, rest, action);
const failed = (answer) => ({ outcome: { status: 'error', answer } });
const BLOCKED = { decision: { effect: 'block' }, outcome: { status: 'not-sent' } };

describe('the files that a run changed', () => {
  const files = (...calls) =>
    reviewOf(numbered(calls)).files.map(({ path, changes, added, removed }) => {
      const how = changes.map((change) => change.how + (change.isSure ? '' : '?'));
      return `${path} ${how.join()} +${added} -${removed}`;
    });

  test('one file is one file however it is spelled, with the arguments that the approver left', () => {
    const person = { verdict: 'approved', ms: 1, arguments: { file_path: 'c.ts', content: 'c' } };
    expect(
      files(
        tool('Write', { file_path: '/home/u/app/src/a.ts', content: 'one\ntwo\n' }),
        tool('Edit', { file_path: 'src/../src/a.ts', old_string: 'one\ntwo', new_string: 'one\n2' }),
        shell('cd src && sed -i s/2/3/ a.ts'),
        tool('Write', { file_path: 'b.ts', content: 'b' }, { person }),
        shell('rm ../notes.txt'),
      ),
    ).toEqual(['c.ts written +1 -0', 'src/a.ts written,edited,changed +3 -1', '~/notes.txt removed +0 -0']);
  });

  test('a call that was blocked, a failed edit, a read and a new folder change none; a failed command may have', () => {
    expect(
      files(
        shell('rm a', BLOCKED),
        tool('Edit', { file_path: 'b', old_string: 'x', new_string: 'y' }, failed('not found')),
        shell('cat c > /dev/null; mkdir d; git checkout main'),
        shell('echo x > e && npm test', failed('')),
      ),
    ).toEqual(['e changed? +0 -0']);
  });

  const PATCH = `*** Begin Patch
*** Add File: new.txt
+a
+b
*** Update File: old.txt
*** Move to: moved.txt
@@
 same
-x
+y
*** Delete File: gone.txt
*** End Patch`;
  test.each([
    ['a tool', tool('apply_patch', { command: PATCH })],
    ['a command', shell(`apply_patch <<'EOF'\n${PATCH}\nEOF`)],
  ])('a patch by %s is split among its files', (_, patch) => {
    expect(files(patch)).toEqual([
      'gone.txt removed +0 -0',
      'moved.txt edited +1 -1',
      'new.txt written +2 -0',
      'old.txt removed +0 -0',
    ]);
  });

  test('a here-document goes to its own file', () => {
    expect(files(shell("cat > a <<'E'\n1\n2\nE\ncat > ba <<'E'\n3\nE"))).toEqual([
      'a changed +2 -0',
      'ba changed +1 -0',
    ]);
  });
});

test("npm's notices do not crowd out a failure's error", () => {
  const notices = 'npm notice\nnpm notice New minor version of npm available!\n'.repeat(9);
  const { failures } = reviewOf(numbered([shell('npm test', failed(`Exit code 1\n1 test failed\n${notices}`))]));
  expect(failures[0].error).toBe('Exit code 1 ↵ 1 test failed');
});

test('a failure has its error, and says whether the same call succeeded later', () => {
  const { failures } = reviewOf(
    numbered([
      shell('npm test', failed({ stdout: '', stderr: '2 failing\nexit 1' })),
      shell('npm run lint', failed('bad')),
      call('book', {}, { outcome: { status: 'ok', answer: 'Error: no seats' } }),
      tool('Bash', { command: 'npm test', description: 'again' }),
    ]),
  );
  expect(failures.map(({ error, passedAt }) => [error, passedAt])).toEqual([
    ['2 failing ↵ exit 1', 4],
    ['bad', undefined],
    ['Error: no seats', undefined],
  ]);
});

test('effects and totals are of the calls that went through, each after the user’s last words', () => {
  const { effects, totals, blocked } = reviewOf(
    numbered([
      call('get_order', { amount: 7 }, {}, { requests: ['Refund me', 'Yes'] }),
      call('refund', { amount: 0.1, currency: 'usd' }),
      call('refund', { amount: 0.2, currency: 'usd' }, {}, { requests: [], requestsLost: 'last' }),
      call('refund', { amount: 5, currency: 'eur' }),
      call('refund', { amount: 900, currency: 'usd' }, BLOCKED),
      call('refund', { amount: 80, currency: 'usd' }, { outcome: { status: 'ok', answer: 'Error: too much' } }),
      shell('npm test && git push origin fix', {}, { requests: ['Ship it'] }),
      shell('npm publish', BLOCKED),
    ]),
  );
  expect(Array.from(effects, ([name, deeds]) => [name, ...deeds.map(({ request }) => request)])).toEqual([
    ['refund', 'Yes', undefined, undefined],
    ['publish a branch', 'Ship it'],
  ]);
  expect(totals.map(({ total, currency, end }) => `${total.sum} ${currency} ${end}`)).toEqual([
    '0.3 usd ok',
    '5 eur ok',
    '900 usd not-sent',
    '80 usd failed',
  ]);
  expect(blocked.map(({ seq }) => seq)).toEqual([5, 8]);
});

describe('the story', () => {
  const brief = (lines) =>
    lines.map(({ kind, depth, text, record, records }) => {
      const what =
        kind === 'call' ? record.seq : kind === 'reads' ? `[${records.map(({ seq }) => seq)}]` : (text ?? kind);
      return '>'.repeat(depth) + what;
    });

  test('a call that waited for a person stays before the words that came meanwhile', () => {
    const records = numbered([
      call('send', {}, {}, { time: '2026-12-01T10:00:09Z', requests: ['Yes'] }),
      call('cancel', {}, {}, { time: '2026-12-01T10:00:00Z', requests: ['Maybe'] }),
    ]);
    expect(brief(storyOf(inOrderMade(records)))).toEqual(['Maybe', '2', 'Yes', '1']);
  });

  test.each([
    ['an import', {}, { launched: 's' }, {}],
    ['Claude Code', {}, { call: 't' }, { parent: 't' }],
    ['Codex', { outcome: { status: 'unknown', answer: '{"agent_id":"s"}' } }, {}, {}],
  ])('a subagent of %s is under its launch, and a request stays where it came', (_, rest, labels, own) => {
    const inside = { labels: { subagent_id: 's', ...own } };
    const records = numbered([
      call('launch', {}, rest, { labels }),
      call('main'),
      call('a', {}, {}, inside),
      call('b', {}, {}, { ...inside, requests: ['Stop'] }),
      call('main'),
    ]);
    expect(brief(storyOf(records))).toEqual(['1', '>subagent', '>3', '>4', '2', 'Stop', '5']);
  });

  test('subagents with no launch, or that name each other, lose no call', () => {
    const labels = (index) => ({ subagent_id: `s${index % 30}`, launched: `s${(index + 1) % 30}` });
    const records = numbered(Array.from({ length: 90 }, (_, index) => call('x', {}, {}, { labels: labels(index) })));
    const told = storyOf(records).flatMap(({ kind, record }) => (kind === 'call' ? record.seq : []));
    expect(told.sort((a, b) => a - b)).toEqual(records.map(({ seq }) => seq));
  });

  test.each(['git branch -d old', 'git tag v1', 'curl -X POST localhost:3000/reset', 'ls && npm test'])(
    '%s is no read',
    (command) => {
      expect(brief(foldReads(storyOf(numbered([shell(command)])), () => false))).toEqual(['1']);
    },
  );

  test('only reads that went quietly are folded', () => {
    const lost = { requests: [], requestsLost: 'last' };
    const lines = storyOf(
      numbered([
        tool('Read', { file_path: 'a' }, {}, lost),
        shell('git status | head', {}, lost),
        shell('sed -i s/a/b/ a'),
        shell('cat .env'),
        call('get_order', {}, failed('')),
        call('get_order', {}, BLOCKED),
        call('get_order', {}, {}, { requests: ['Hi'] }),
        call('get_order'),
      ]),
    );
    expect(brief(foldReads(lines, ({ seq }) => seq === 8))).toEqual([
      'lost request',
      '[1,2]',
      '3',
      '4',
      '5',
      '6',
      'Hi',
      '[7]',
      '8',
    ]);
    expect(brief(narrowStory(lines, ({ seq }) => seq === 8))).toEqual(['Hi', '8']);
  });
});

describe('from summaries', () => {
  const asked = (verdict, ms, text = 'ask refund') =>
    call('refund', { amount: ms }, { decision: { effect: 'ask', rule: { line: 1, text } }, person: { verdict, ms } });
  const DAY = [
    call('get_order', {}, failed('')),
    call('get_order', {}, { outcome: { status: 'ok', answer: 'Error: none' } }),
    asked('approved', 1000),
    asked('approved', 3000, 'ask * when "a b" = x'),
    asked('refused', 8000),
    asked('approved-earlier', 0),
    asked('timed-out', 60_000),
    call(
      'mail',
      {},
      { decision: { effect: 'ask', by: 'default', rule: undefined }, person: { verdict: 'handed-over', ms: 0 } },
    ),
    call('delete', {}, BLOCKED),
    call('delete', {}, { decision: { effect: 'block' }, imported: { format: 'x', file: 'x' } }),
  ];
  const records = numbered(Array.from({ length: 10 }, () => DAY).flat());
  const summaries = [records.slice(45), records.slice(0, 45)].map((some) => summarize(bytesOf(some)));

  test('a run is added up over its chunks', () => {
    const tally = new RunTally(new Set(['r']));
    summaries.forEach((summary, index) => tally.add(summary, index));
    expect(tally.figures.get('r')).toMatchObject({
      calls: 100,
      counts: { failed: 20, asked: 50, wouldAsk: 0, blocked: 10, wouldBlock: 10 },
      firstCall: { chunk: 1, row: 0 },
      start: Date.parse(records[0].time),
    });
  });

  test.each(['UTC', 'Asia/Kolkata'])('each figure is the number of calls that its terms list, in %s', (zone) => {
    const shares = summaries.map((summary) => glanceShare(summary, allRows(summary.count), zone));
    const { series, answers, rules } = glanceOf(shares, { start: -Infinity, end: Infinity }, zone);
    const listed = (terms) => findSeqs(terms, records, Date.UTC(2027, 0), zone).length;
    expect(series.map(({ total }) => total)).toEqual([100, 20, 50]);
    for (const { terms, total, bars } of series) {
      expect(listed(terms)).toBe(total);
      for (const bar of bars) expect(listed(narrowTime(terms, bar, 0, zone))).toBe(bar.count);
    }
    // A remembered approval, a timeout and a question that was handed over are nobody's answer.
    expect(answers).toEqual({ count: listed(ANSWERED), median: 3000, nineInTen: 8000, longest: 8000 });
    expect(rules).toHaveLength(3);
    expect(rules[0]).toMatchObject({ text: 'ask refund', questions: 30, approved: 10, answered: 20 });
    for (const { terms, questions, approved } of rules) {
      expect([listed(`${terms} ${QUESTIONS}`), listed(`${terms} verdict:approved`)]).toEqual([questions, approved]);
    }
    const [total] = reviewOf(records).totals;
    expect(listed(total.terms)).toBe(total.calls);
  });
});
