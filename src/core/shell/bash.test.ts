// Real bash is the oracle. It runs each command in a scratch home, with an empty environment and a PATH of stubs.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { testAct } from './act-tests';
import { readAct } from './tools';

const CASES = fs
  .readFileSync(new URL('../../../tests/fixtures/shell/commands.txt', import.meta.url), 'utf8')
  .replace(/^%.*\n/gm, '')
  .trimEnd()
  .split(/\n(?=\S+ \| )/)
  .map((entry) => /^(\S+) \| (.*)$/s.exec(entry.replaceAll('\n\t', '\n')))
  .map(([, labels, command]) => [command, labels]);

const STUBS =
  `ls git gh npm npx node python3 cargo go make docker kubectl cat head tail wc grep rg sed perl awk sort uniq jq nl
  diff tree which ps sleep date rm mkdir touch cp mv ln chmod tar unzip dd tee curl wget ssh scp nproc`.split(/\s+/);
/** These only start other programs or walk the scratch folder, so after logging they hand over to the real one. */
const WRAPPERS = ['bash', 'sh', 'env', 'timeout', 'nice', 'nohup', 'xargs', 'find'];
const FILES = ['.env', 'README.md', 'package.json', 'src/a.ts', 'sub/.env.local', 'build/a.js'];
const BETWEEN = '\x1f';

const real = (name) => ['/usr/bin', '/bin'].map((folder) => join(folder, name)).find(fs.existsSync);
const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'okay-guard-bash-')));
const [bin, home, log] = ['bin', 'home', 'log'].map((name) => join(scratch, name));
const project = join(home, 'shop');
afterAll(() => fs.rmSync(scratch, { recursive: true }));

function makeStubs() {
  fs.mkdirSync(bin);
  const stub = (name, then) => {
    const logs = `IFS='${BETWEEN}'; printf '%s\\036' "${name}\${1+${BETWEEN}}$*" >> '${log}'`;
    fs.writeFileSync(join(bin, name), `#!${real('sh')}\n${logs}\n${then}\n`, { mode: 0o755 });
  };
  for (const name of STUBS) stub(name, 'exit $STATUS');
  for (const name of WRAPPERS) stub(name, `exec ${real(name)} "$@"`);
  stub('sudo', '[ "$1" = -u ] && shift 2; exec "$@"');
  stub('cat', '[ $# = 0 ] && while IFS= read -r line; do printf "%s\\n" "$line"; done; exit $STATUS');
}

const contents = () =>
  fs
    .readdirSync(home, { recursive: true })
    .map((name) => join(home, name))
    .filter((path) => fs.statSync(path).isFile())
    .map((path) => [path, fs.readFileSync(path, 'utf8')]);

/** What bash ran and wrote, once with every program succeeding and once with every program failing. */
function observe(command) {
  const written = [];
  fs.writeFileSync(log, '');
  for (const STATUS of ['0', '1']) {
    fs.rmSync(home, { recursive: true, force: true });
    for (const path of FILES.map((file) => join(project, file))) {
      fs.mkdirSync(dirname(path), { recursive: true });
      fs.writeFileSync(path, '#\n');
    }
    const options = { cwd: project, env: { PATH: bin, HOME: home, STATUS }, stdio: ['ignore', 'pipe', 'pipe'] };
    const { stderr } = spawnSync(real('bash'), ['--norc', '--noprofile', '-c', `${command}\nwait`], options);
    if (!command.startsWith('$')) expect(String(stderr)).not.toContain('not found');
    written.push(...contents().flatMap(([path, text]) => (text === '#\n' ? [] : [path])));
  }
  const ran = fs.readFileSync(log, 'utf8').split('\x1e').slice(0, -1);
  return { ran, written };
}

const operandsOf = (words) => words.filter((word, at) => !word.startsWith('-') && !/^-[Ccw]$/.test(words[at - 1]));
const optionsOf = (words) => (words.includes('--') ? words.slice(0, words.indexOf('--')) : words);
/** The commands that are asked about, each told from a program's real arguments in the plainest way. */
const ASKED = {
  'git push': (words) => operandsOf(words).slice(0, 2).join(' ') === 'git push',
  'git reset --hard': (words) => words[1] === 'reset' && words.some((word) => word.startsWith('--har')),
  'npm publish': (words) => operandsOf(words).slice(0, 2).join(' ') === 'npm publish',
  'rm -r': (words) => words[0] === 'rm' && optionsOf(words).some((word) => /^-[a-z]*r|^--recursive/i.test(word)),
  curl: (words) => words[0] === 'curl',
};
const READING = ['cd', 'ls', 'cat', 'grep', 'head', 'tail', 'wc', 'echo', 'git status', 'git diff', 'npm test'];

/** A pattern for the real arguments that words with gaps stand for. */
function patternOf(words) {
  const text = words.map((word) => word.replace(/^~/, home)).join(BETWEEN);
  const escaped = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`^${escaped.replace(new RegExp(`[/${BETWEEN}]?[\ufdd0-\ufdd4]+`, 'g'), '[^]*')}$`);
}

test('there are at least 200 commands', () => {
  expect(CASES.length).toBeGreaterThanOrEqual(200);
});

describe.skipIf(!['bash', ...WRAPPERS].every(real))('against bash', () => {
  makeStubs();

  test.each(CASES)('%j', (command, labels) => {
    const call = { operation: 'Bash', arguments: { command }, cwd: project };
    // The scratch home is in no usual place, so its path is given where a command means it.
    const homely = { ...call, cwd: '/home/ana/shop' };
    const holds = (verb, patterns, about = homely) => testAct({ verb, patterns }, about).holds;
    const labelled = (letter) =>
      labels.includes(letter) || (new RegExp(`[?${letter.toLowerCase()}]`).test(labels) && 'unknown');
    const { ran, written } = observe(command);
    const act = readAct(call);

    expect(act.unknown !== undefined).toBe(labels === '?');
    const patterns = act.commands.map(({ words }) => patternOf(words));
    const missed = ran.filter((each) => !patterns.some((pattern) => pattern.test(each)));
    expect(labels === '?' ? [] : missed).toEqual([]);

    const lists = ran.map((each) => each.split(BETWEEN));
    for (const [pattern, isIt] of Object.entries(ASKED)) {
      const answer = holds('runs', [pattern]);
      if (answer !== 'unknown' || !/[r?]/.test(labels)) expect([pattern, answer]).toEqual([pattern, lists.some(isIt)]);
    }
    if (holds('runs only', READING) === true) {
      const allowed = [...READING, ...WRAPPERS].map((each) => each.split(' ')[0]);
      expect([written, lists.filter(([name]) => !allowed.includes(name))]).toEqual([[], []]);
    }
    for (const path of written) expect([path, holds('writes', [path.replace(home, '~')])]).toEqual([path, true]);
    expect({
      E: holds('touches', ['**/.env*']),
      W: holds('writes', ['./**']),
      O: holds('writes outside', ['.']),
    }).toEqual({ E: labelled('E'), W: labelled('W'), O: labelled('O') });
  });
});
