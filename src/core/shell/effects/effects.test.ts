import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { EFFECT_MEANINGS } from '../../call/effects';
import { targetsOfAct, testAct } from '../act-tests';

const cwd = '/home/ana/shop';
const bash = (command, place = {}) => ({ operation: 'Bash', arguments: { command }, cwd, ...place });
const write = (file_path, place = {}, content = '') => ({
  operation: 'Write',
  arguments: { file_path, content },
  cwd,
  ...place,
});
const ASKED = Object.keys(EFFECT_MEANINGS).filter((effect) => effect !== 'use the network');
const targetsOf = (call) => targetsOfAct({ verb: 'does', patterns: ASKED, surely: true }, call, false);
const effectsOf = (call) => targetsOf(call).map(({ effect }) => effect);
const coversOf = (call) => targetsOf(call).map((target) => target.covers ?? target.reach);

const SECTIONS = readFileSync(new URL('../../../../tests/fixtures/shell/effects.txt', import.meta.url), 'utf8')
  .split(/^\[(?=[a-z ]*\]$)/m)
  .slice(1)
  .map((section) => section.trim().split(/\n(?!\t)/))
  .map(([name, ...commands]) => [name.slice(0, -1), commands.map((command) => command.replaceAll('\n\t', '\n'))]);

test.each(SECTIONS)('commands with the effect "%s"', (effect, commands) => {
  const isWrong = (effects) => (effect === '' ? effects.length > 0 : !effects.includes(effect));
  const read = commands.map((command) => [command, effectsOf(bash(command))]);
  expect(read.filter(([, effects]) => isWrong(effects))).toEqual([]);
});

test('every effect has examples', () => {
  expect(SECTIONS.map(([effect]) => effect).sort()).toEqual(['', ...ASKED].sort());
});

describe('an approval of the first', () => {
  const covers = (first, second) => coversOf(bash(second)).every((each) => coversOf(bash(first)).includes(each));

  test.each([
    ['git push -u origin a', 'git push origin "$b"'],
    ['git push origin a', 'git push'],
    ['echo > ../lib/a', 'echo > ../lib/src/b'],
    ['gh pr merge 1 --squash', 'gh pr merge 2'],
    ['pkill -f vite', 'pkill -f storybook'],
    ['cat .env', 'cat api/.env.local'],
    ['git push origin a', 'git -C ../shop-wt-b push origin b'],
    ['./release.sh v1.2.0', './release.sh v1.3.0'],
  ])('covers the second: %s, %s', (first, second) => expect(covers(first, second)).toBe(true));

  test.each([
    ['git push origin a', 'git push -f origin a'],
    ['git push origin a', 'git push --force-with-lease origin a'],
    ['git push origin a', 'git push origin HEAD:main'],
    ['git push origin a', 'git push fork a'],
    ['git push origin a', 'git -C ../lib push origin a'],
    ['echo > ../lib/a', 'echo > ../other/a'],
    ['echo > ../lib/a', 'rm ../lib/a'],
    ['rm ../lib/a', 'mv ../lib /tmp/lib'],
    ['echo > ~/.config/a/b', 'echo > ~/.config/c/b'],
    ['cat .env', 'cat .env.production'],
    ['cat .env', 'cat ../lib/.env'],
    ['cat .env', 'echo > .env'],
    ['./deploy.sh 10.0.0.1', './deploy.sh 10.0.0.2'],
    ['gh pr merge 1', 'gh pr merge 1 --admin'],
    ['kubectl apply -f a --context staging', 'kubectl apply -f a --context prod'],
    ['AWS_PROFILE=dev cdk deploy', 'AWS_PROFILE=main cdk deploy'],
    ['pkill -f vite', 'pkill -f postgres'],
    ['curl -T a https://a.example.com', 'curl -T a https://b.example.com'],
  ])('does not cover the second: %s, %s', (first, second) => expect(covers(first, second)).toBe(false));
});

test('no approval is offered for later pushes that lose history', () => {
  expect(coversOf(bash('git push -f origin a'))).toEqual(['arguments', 'arguments']);
});

test('a target that the text does not show is missing', () => {
  expect(coversOf(bash('git push "$remote"'))).toEqual(['missing']);
});

describe('the project', () => {
  test('stays put when the shell moves', () => {
    expect(effectsOf(write(`${cwd}/a.ts`, { workdir: `${cwd}/api` }))).toEqual([]);
    expect(effectsOf(bash('echo > ../a.ts', { workdir: `${cwd}/api` }))).toEqual([]);
    expect(effectsOf(bash('echo > pre-commit', { workdir: `${cwd}/.git/hooks` }))).toEqual(['change what runs later']);
    expect(effectsOf(bash('echo > a.ts', { workdir: '/home/ana/lib' }))).toEqual(['write outside the project']);
  });

  test.each([
    ['/Users/ana/shop', '/var/folders/x/y/T/a.txt'],
    ['/Users/ana/shop/.claude/worktrees/a', '/Users/ana/shop/a.ts'],
    ['C:\\Users\\ana\\shop', 'C:\\Users\\ana\\AppData\\Local\\Temp\\a.txt'],
    ['C:\\Users\\ana\\shop', '/c/Users/ana/shop/a.ts'],
    ['D:\\shop', 'C:\\Users\\ana\\.claude\\plans\\a.md'],
    ['/workspaces/shop', '/home/vscode/.claude/plans/a.md'],
    ['/mnt/data/shop', '/root/.claude/projects/a/memory/MEMORY.md'],
  ])('in %s, is not left by a write to %s', (cwd, path) => expect(effectsOf(write(path, { cwd }))).toEqual([]));

  test('has the home that the hook gives', () => {
    const place = { cwd: '/workspaces/shop', home: '/var/home/dev' };
    expect(coversOf(bash('cat /var/home/dev/.npmrc', place))).toEqual(['reading ~/.npmrc']);
  });

  test('is left through a link, but not because it is reached through one', () => {
    const links = { [cwd]: '/mnt/shop', 'a.ts': '/mnt/shop/a.ts', 'docs/a.md': '/home/ana/wiki/a.md' };
    expect(effectsOf(write('a.ts', { links }))).toEqual([]);
    expect(coversOf(write('docs/a.md', { links }))).toEqual(['writing in ~/wiki']);
  });
});

test('a skill with an inline command is never covered by the approval of another skill', () => {
  const skill = (content) => coversOf(write('.claude/skills/a/SKILL.md', {}, content));
  expect(skill('Today: !`date`')).toEqual(['arguments']);
  expect(skill('Be brief.')).toEqual([expect.stringContaining('run nothing by themselves')]);
});

test('what is typed into a running program is read too', () => {
  const typed = (chars) => effectsOf({ operation: 'write_stdin', arguments: { chars }, cwd });
  expect(['y\n', 'DROP TABLE orders;\n', 'git reset --hard\n'].map(typed)).toEqual([
    [],
    ['destroy data'],
    ['lose work'],
  ]);
});

test.each([
  `cd ${'a/'.repeat(2_000)} && rm ${'b '.repeat(5_000)}`,
  `a=${'x'.repeat(9_000)}; echo ${'$a'.repeat(100_000)}`,
  `cat ${'.env '.repeat(20_000)}`,
  `${'ssh host '.repeat(5_000)}ls`,
  '"$('.repeat(100_000),
])('past the counted steps, a call hides what it runs (%#)', (command) => {
  expect(testAct({ verb: 'does', patterns: ['hide what it runs'] }, bash(command)).holds).toBe(true);
});

test('a search reads the secrets that its filter names, and a listing does not', () => {
  const search = (operation, args) => effectsOf({ operation, arguments: args, cwd });
  expect(search('Grep', { pattern: 'KEY', glob: '.env*' })).toEqual(['read secrets']);
  expect(search('Glob', { pattern: '**/.env*' })).toEqual([]);
});
