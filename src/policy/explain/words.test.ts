import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryGuard } from '../../../tests/memory-guard';
import { callWords } from './call-words';
import { concernTexts } from './concern-words';

const PLACE = { cwd: '/home/ana/app', home: '/home/ana' };

test.each([
  ['Bash', { command: 'npm test &&\n  git push', description: 'x' }, 'run npm test && ↵ git push'],
  ['shell', { command: ['ls', '-l'] }, 'run ls -l'],
  ['Edit', { file_path: '/home/ana/app/src/a.ts' }, 'edit src/a.ts'],
  ['write_file', { file_path: '/home/ana/app-2/a.ts' }, 'write ~/app-2/a.ts'],
  ['Read', { file_path: '/home/ana/app/../.netrc' }, 'read /home/ana/app/../.netrc'],
  ['apply_patch', { input: '*** Update File: /home/ana/app/a\n+x\n*** Delete File: b' }, 'patch a, b'],
  ['WebFetch', { url: 'https://a.io' }, 'fetch https://a.io'],
  ['Bash', { command: 'ls', cmd: 'rm a' }, 'call Bash command: "ls", cmd: "rm a"'],
  ['create_refund', { order_id: 'o-1', amount: 5 }, 'call create_refund order_id: "o-1", amount: 5'],
])('%s with %j is told as %j', (operation, args, words) => {
  const { verb, object } = callWords({ operation, arguments: args, ...PLACE });
  expect(`${verb} ${object}`).toBe(words);
});

async function concernsOf(policy, operation, args) {
  const world = await memoryGuard(policy);
  await world.start(operation, args, PLACE);
  return concernTexts(world.pending()[0].draft.decision);
}

test('each concern has its words', async () => {
  expect(await concernsOf('default ask', 'pay', {})).toEqual(['No rule decides this call, so the policy asks']);
  const policy = 'ask pay when n > 1\nask pay because "Money."\nask *\nblock pay when n > 2';
  expect(await concernsOf(policy, 'pay', { n: 3 })).toEqual([
    'The policy asks when n > 1 (n is 3)',
    'Money.',
    'The policy always asks for this tool',
    'A later rule would block it: The policy blocks when n > 2',
  ]);
});

test('a push behind a write elsewhere is shown, and all that cannot be told is one concern', async () => {
  const policy = 'ask * when writes outside "."\nask * when runs "git push"\nask * when runs "pkill"';
  const command = 'touch ../lib/a && git push --force origin main';
  expect(await concernsOf(policy, 'Bash', { command })).toEqual([
    expect.stringContaining('lib'),
    expect.stringContaining('git push'),
  ]);
  expect(await concernsOf(policy, 'Bash', { command: 'eval "$x"' })).toEqual([
    expect.stringMatching(/^Cannot tell what this runs/),
  ]);
});

test('a damaged record still has words', () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const concern = fc.record(
    { effect: any, rule: any, because: any, when: any, error: any, targets: any, values: any },
    { requiredKeys: [] },
  );
  const hasWords = (value, concerns) => {
    expect(callWords({ operation: 'Edit', arguments: { path: value }, cwd: value }).object).toBeTypeOf('string');
    expect(concernTexts({ effect: 'ask', concerns, values: value })).toBeInstanceOf(Array);
  };
  fc.assert(fc.property(any, fc.oneof(any, fc.array(concern)), hasWords), { seed: 21 });
});
