import { expect, test } from 'vitest';
import { workIn } from './work';

const SIGNS = { added: '+', removed: '-', same: ' ', heading: '#' };
function shown(operation, args) {
  const { work, rest } = workIn(operation, args);
  const lines = work.flatMap((each) =>
    each.kind === 'command'
      ? `$ ${each.text}`
      : [
          [each.does, each.path].join(' ').trim(),
          ...each.lines.map(({ kind, text }) => SIGNS[kind] + text),
          ...Object.keys(each.rest ?? {}),
        ],
  );
  return [...lines, ...Object.keys(rest)];
}
const [before, after] = ['a\nb\nc\n', 'a\nB\nc\n'];
const DIFF = [' a', '-b', '+B', ' c'];

test.each([
  ['Bash', { command: 'npm test', description: 'Runs the tests' }, ['$ npm test', 'description']],
  ['exec_command', { cmd: 'ls', workdir: '/' }, ['$ ls', 'workdir']],
  [
    'Edit',
    { file_path: 'f', old_string: before, new_string: after, replace_all: true },
    ['Edits f', ...DIFF, 'replace_all'],
  ],
  [
    'replace',
    { file_path: 'f', old_string: '', new_string: 'x', instruction: 'Add' },
    ['Edits f', '+x', 'instruction'],
  ],
  [
    'MultiEdit',
    {
      file_path: 'f',
      edits: [
        { old_string: 'a', new_string: '', replace_all: true },
        { old_string: before, new_string: after },
      ],
    },
    ['Edit 1 of 2 in f', '-a', 'replace_all', 'Edit 2 of 2 in f', ...DIFF],
  ],
  [
    'edit_file',
    { path: 'f', edits: [{ oldText: before, newText: after }], dryRun: false },
    ['Edits f', ...DIFF, 'dryRun'],
  ],
  ['Write', { file_path: 'f', content: 'a\r\n\r\nb' }, ['Writes the whole of f', '+a', '+', '+b']],
  ['mcp__files__write_file', { path: 'f', content: '' }, ['Writes the whole of f']],
  [
    'apply_patch',
    { command: '*** Begin Patch\n*** Update File: f\n@@\n a\n-b\n+B\n*** Delete File: g\n*** End Patch\n' },
    [
      'Applies a patch',
      '#*** Begin Patch',
      '#*** Update File: f',
      '#@@',
      ' a',
      '-b',
      '+B',
      '#*** Delete File: g',
      '#*** End Patch',
    ],
  ],
])('%s is shown as what it does, with its other arguments beside it', (operation, args, expected) => {
  expect(shown(operation, args)).toEqual(expected);
});

test.each([
  ['two commands', 'Bash', { command: 'ls', cmd: 'rm -r build' }],
  ['two paths', 'Write', { path: 'a', file_path: 'b', content: '' }],
  [
    'an edit of another shape',
    'MultiEdit',
    { file_path: 'f', edits: [{ old_string: 'a', new_string: 'b' }, { line: 3 }] },
  ],
  ['content that is not written whole', 'append_file', { path: 'f', content: 'x' }],
])('a call with %s is left as plain arguments', (_, operation, args) => {
  expect(workIn(operation, args)).toEqual({ work: [], rest: args });
});

test('a shell command cannot pass for a patch', () => {
  expect(shown('Bash', { command: '*** Begin Patch\n+x; rm -r build' })).toEqual([
    '$ *** Begin Patch\n+x; rm -r build',
  ]);
});

test('texts with nothing in common are shown whole', () => {
  const text = (word) => Array.from({ length: 2000 }, (_, index) => `${word} ${index}`).join('\n');
  expect(workIn('Edit', { path: 'f', old_string: text('old'), new_string: text('new') }).work[0].lines).toHaveLength(
    4000,
  );
});

test('an edit that swaps a secret shows that line as changed', () => {
  const lines = 'A=[masked]\nB=[masked]\nC=1\n';
  const shown = { file_path: '.env', old_string: lines, new_string: lines };
  const real = { file_path: '.env', old_string: 'A=one\nB=two\nC=1\n', new_string: 'A=one\nB=six\nC=1\n' };
  const signs = (known?) => workIn('Edit', shown, known).work[0].lines.map(({ kind, text }) => `${kind} ${text}`);
  expect(signs(real)).toEqual(['same A=[masked]', 'removed B=[masked]', 'added B=[masked]', 'same C=1']);
  // Without the real texts, no masked line is said to be the same.
  expect(signs().filter((line) => line.startsWith('same'))).toEqual(['same C=1']);
});
