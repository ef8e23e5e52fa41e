import { expect, test } from 'vitest';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { decide } from '../../core/policy/decide';
import { History } from '../../core/policy/history';
import { parseOrThrow } from '../../core/syntax/parse';
import { explainDecision } from '../../policy/explain/explain';
import { tallyActs } from './act-tally';
import { derive } from './derive';
import { parseFilter } from './filter';
import { matchLines } from './match-lines';
import { matchSummary } from './match-summary';
import { indexQuery, narrowByIndex } from './text-index';

const SHOP = '/home/dev/shop';
const made = (operation, args, more = {}) => ({ operation, arguments: args, cwd: SHOP, ...more });
const bash = (command, more) => made('Bash', { command }, more);

const records = [
  bash('cd api && git -C . push origin main', { requests: ['Ship the Straße fix'] }),
  bash('echo git push', { requests: [] }),
  bash('sed -i s/a/b/ src/cart.ts'),
  made('Edit', { file_path: `${SHOP}/src/ui/app.tsx`, old_string: 'a', new_string: 'b' }),
  made('Read', { file_path: '/srv/Blog/.env' }, { cwd: '/srv/Blog' }),
  bash('git reset --hard', { cwd: 'C:\\work\\shop' }),
  bash('eval "$NEXT"'),
  made('get_order', { runs: 3, note: 'ship' }, { cwd: undefined }),
].map((action, at) => sampleRecord(at + 1, { action }));

function find(text, among = records) {
  const { filter, problems } = parseFilter(text, 0);
  expect(problems).toEqual([]);
  const bytes = bytesOf(among);
  const { summary, index } = derive(bytes);
  const rows = narrowByIndex(matchSummary(summary, filter.summary), summary, indexQuery(filter.line), index);
  return Array.from(matchLines(bytes, summary, rows, filter.line), (row) => summary.seqs[row]);
}

test.each([
  ['surely runs:"git push"', [1]],
  ['runs:"git push"', [1, 7]],
  ['-surely runs:git', [2, 3, 4, 5, 7, 8]],
  ['surely writes:src/**', [3, 4]],
  ['surely writes:**/*.{ts,tsx},README.md', [3, 4]],
  ['surely touches:**/.env', [5]],
  ['surely does:lose-work,"publish a branch"', [1, 6]],
  ['args.runs:3', [8]],
  ['project:shop', [1, 2, 3, 4, 6, 7]],
  ['project:blog project:/home/*', [1, 2, 3, 4, 5, 7]],
  ['request:ship', [1]],
  ['request:"the strasse",nothing', [1]],
  ['-request:*', [2, 3, 4, 5, 6, 7, 8]],
  ['ship', [1, 8]],
  ['requests', []],
])('%s finds %j', (text, seqs) => expect(find(text)).toEqual(seqs));

test.each(
  [
    ['runs', 'git push'],
    ['writes', 'src/**'],
    ['touches', '**/.env'],
    ['does', 'lose work'],
    ['does', 'hide what it runs'],
  ].flatMap(([verb, pattern]) => [verb, `surely ${verb}`].map((test) => [test, pattern])),
)('%s:"%s" finds the calls that a rule of those words blocks', (words, pattern) => {
  const policy = parseOrThrow(`block * when ${words} "${pattern}"\nallow *`);
  const past = { history: new History(policy), seen: 0, time: '2026-01-01T00:00:00.000Z', imported: false };
  const blocked = records.filter(({ action }) => {
    const subject = { action, stored: { value: action, masked: [], cut: [] } };
    return decide(policy, subject, past, explainDecision).value.effect === 'block';
  });
  expect(blocked).not.toEqual([]);
  expect(find(`${words}:"${pattern}"`)).toEqual(blocked.map(({ seq }) => seq));
});

test('a command that the approver changed is found as it was asked for and as it ran', () => {
  const person = { verdict: 'approved', arguments: { command: 'git status' } };
  const changed = [sampleRecord(1, { action: bash('git push'), person })];
  expect([find('runs:"git push"', changed), find('runs:"git status"', changed)]).toEqual([[1], [1]]);
});

test('each value that is offered finds a call', () => {
  expect([...tallyActs(records, 'writes').keys()]).toEqual(['src/**', 'src/cart.ts', 'src/ui/**', 'src/ui/app.tsx']);
  expect(tallyActs(records, 'runs').get('git reset')).toBe(1);
  for (const field of ['runs', 'writes', 'touches'])
    for (const value of tallyActs(records, field).keys()) expect(find(`${field}:"${value}"`)).not.toEqual([]);
});
