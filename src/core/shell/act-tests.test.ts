import fc from 'fast-check';
import { expect, test } from 'vitest';
import { testAct } from './act-tests';

const cwd = '/home/ana/shop';
const KINDS = ['runs', 'runs only', 'touches', 'writes', 'writes outside'];
const bash = (command) => ({ operation: 'Bash', arguments: { command }, cwd });
const holds = (verb, pattern, call) => testAct({ verb, patterns: [pattern].flat() }, call).holds;
const patch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

test.each([
  ['git push --force', 'git push origin main -f', true],
  ['git push -f', 'git push origin +main', true],
  ['git push --force', 'git push -u origin main', false],
  ['git push origin main', 'git push -u origin main', true],
  ['git push origin main', 'git push origin "$branch"', 'unknown'],
  ['git branch -D', 'git branch --delete --force old', true],
  ['git branch -D', 'git branch -d old', false],
  ['git commit --no-verify', 'git commit -m "--no-verify"', false],
  ['git commit --no-verify', 'git commit -anm x', true],
  ['git push', '/usr/bin/git push', true],
  ['git push', 'git rebase --exec "git push" main', true],
  ['git push', 'git -c alias.p=push p', 'unknown'],
  ['rm -rf', 'rm -r --force a', true],
  ['rm -rf', 'rm -r a', false],
  ['rm -r', 'cat $f', false],
  ['find -delete', 'find . -depth -name a', false],
  ['find -delete', 'find . -name a -delete', true],
  ['curl -X POST', 'curl -sXPOST a', true],
  ['curl -X POST', 'curl --request GET a', false],
  ['kubectl delete', 'kubectl -n prod delete pod a', true],
  ['kubectl delete', 'kubectl --cluster prod delete pod a', 'unknown'],
  ['prettier --write', 'npx -y prettier@3 --write .', true],
  ['pkill *okay*', 'pkill -f "okay-guard relay"', true],
  ['rm', "x='a[$(rm b)]'; echo $((x))", 'unknown'],
  ['rm', 'env -S "rm a"', 'unknown'],
  ['rm', 'c=ls; read c; $c', 'unknown'],
  ['rm', 'c=ls; while true; do $c; c=rm; done', 'unknown'],
])('runs %j, in %j: %s', (pattern, command, truth) => {
  expect(holds('runs', pattern, bash(command))).toBe(truth);
});

test.each([
  ['cd a && git -C b --no-pager log | cat 2>/dev/null', true],
  ['timeout 5 bash -lc "ls $(ls)"', 'unknown'],
  ['timeout 5 bash -lc "ls -l"', true],
  ['npx tsc --noEmit', true],
  ['cat $f', true],
  ['git $what', 'unknown'],
  ['git -c core.pager=evil log', false],
  ['git logs', false],
  ['ls > out', false],
  ['PATH=.; ls', false],
  ['env A=1 ls', false],
  ['./ls', false],
  ['sudo ls', false],
  ['bash run.sh', false],
  ['ls $(rm a)', false],
  ['ls() { rm a; }; ls', false],
])('runs only, in %j: %s', (command, truth) => {
  expect(holds('runs only', ['cd', 'ls', 'cat', 'git log', 'npx tsc'], bash(command))).toBe(truth);
});

test.each([
  ['Edit', { file_path: '/home/ana/shop/api/.env' }],
  ['NotebookEdit', { notebook_path: 'api/.env' }],
  ['replace', { file_path: 'api/.env' }],
  ['mcp__files__edit_file', { Path: 'api/.env' }],
  ['move_file', { source: 'a', destination: 'api/.env' }],
  [
    'apply_patch',
    { command: patch('*** Update File: a.ts', '*** Add File: api/.env', '+A=1', '*** Delete File: b.ts') },
  ],
  ['apply_patch', { input: patch('*** Update File: a.ts', '*** Move to: api/.env').replaceAll('\n', '\r\n') }],
  ['file_change', { changes: [{ path: 'a.ts' }, { path: 'api/.env' }] }],
  ['exec_command', { cmd: 'touch .env', workdir: '/home/ana/shop/api' }],
  ['shell', { command: ['bash', '-lc', 'touch .env'], workdir: 'api' }],
  ['shell', { command: ['apply_patch', patch('*** Add File: .env')], workdir: 'api' }],
  ['Bash', { command: `cd api && apply_patch <<'EOF'\n${patch('*** Add File: .env')}\nEOF` }],
  ['run_shell_command', { command: 'touch .env', dir_path: 'api' }],
  ['Bash', { command: 'rm -r api' }],
  ['Bash', { command: 'touch api/.env', action: { command: 'ls' } }],
  ['local_shell', { action: { command: ['touch', 'api/.env'] } }],
  ['apply_patch', { input: patch('*** Add File: api/.env'), path: 'a.ts' }],
  ['write_file', { path: 'file:///home/ana/shop/src/%2e%2e/api/%2Eenv' }],
  ['Bash', { command: 'cp ../.env api/' }],
])('%s with %j writes api/.env', (operation, args) => {
  const call = { operation, arguments: args, cwd };
  expect([holds('writes', 'api/.env', call), holds('writes outside', '.', call)]).toEqual([true, false]);
});

test.each([
  ['Read', { file_path: '.env' }, true],
  ['Grep', { pattern: 'KEY', glob: '.env' }, true],
  ['Grep', { pattern: '.env', path: 'src' }, false],
  ['glob', { pattern: '**/*.ts' }, false],
  ['read_many_files', { include: ['a.ts', '.{env,npmrc}'] }, true],
  ['read_multiple_files', { paths: ['a.ts', '.env'] }, true],
  ['read_file', { path: { odd: 1 } }, 'unknown'],
  ['Read', { filePath: '.env' }, 'unknown'],
  ['Read', { file_path: null }, 'unknown'],
  ['read_multiple_files', { paths: [] }, 'unknown'],
  ['read_file', { path: 'file:///a/%ff' }, 'unknown'],
  ['read_file', { path: 'FILE:/a/%2eenv' }, true],
  ['Bash', { command: null }, 'unknown'],
  ['shell', { command: [] }, 'unknown'],
  ['Bash', '{"command": "cat', 'unknown'],
  ['Bash', { command: 'cat [masked]' }, 'unknown'],
  ['write_stdin', { chars: '' }, false],
  ['write_stdin', { chars: 'cat a\n' }, 'unknown'],
  ['PowerShell', { command: 'gc (Join-Path . a)' }, 'unknown'],
])('%s with %j touches .env: %s, and surely writes nothing', (operation, args, truth) => {
  const call = { operation, arguments: args, cwd };
  expect(holds('touches', '**/.env', call)).toBe(truth);
  expect(testAct({ verb: 'writes', patterns: ['**'], surely: true }, call).holds).toBe(false);
});

test('every test is false for a call that is no shell or file tool', () => {
  const call = { operation: 'create_refund', arguments: { command: 'ls', path: '/a' }, cwd };
  expect(KINDS.map((kind) => holds(kind, ['ls', '**'], call))).toEqual(KINDS.map(() => false));
});

test('the evidence is the command that settled it', () => {
  const { evidence } = testAct({ verb: 'runs', patterns: ['git push'] }, bash('npm test && git push -u origin; ls'));
  expect(evidence).toBe('git push -u origin');
});

test.each([
  `${'$('.repeat(5_000)}rm a${')'.repeat(5_000)}`,
  `${'ls; '.repeat(30_000)}rm a`,
  `${'sudo '.repeat(20_000)}rm a`,
  'f() { f; f; }; f; rm a',
  `${'for a in 1 2 3 4 5 6 7 8; do '.repeat(30)}ls${'; done'.repeat(30)}; rm a`,
])('what is too long to follow is unknown (%#)', (command) => {
  expect(holds('runs', 'rm', bash(command))).toBe('unknown');
});

test('no text throws, and a command on the line before it is always seen', () => {
  const scraps =
    '" \' ` $( ) ( { } ; && | > << $x ${ \\ * for in do done if then fi cd find -exec xargs sh -c git tar cp constructor \n'.split(
      ' ',
    );
  const seen = fc.property(fc.array(fc.constantFrom(...scraps), { maxLength: 12 }), (pieces) => {
    const call = bash(`rm -r ../a\n${pieces.join(' ')}`);
    expect([holds('runs', 'rm -r', call), holds('writes outside', '.', call)]).toEqual([true, true]);
  });
  fc.assert(seen, { seed: 1, numRuns: 1_000 });
});
