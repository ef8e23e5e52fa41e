import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { COMMAND, FIXTURE, freePort, homeWith, journal, ROOT, run, scratch, serveStudio } from './command';
import { datedJournal, daysAgo } from './dated-journal';
import { hasShared, shared } from './shared-files';
import { chainLines, chainOf, draft, hashOf, POLICY, rehash, smallLines, textOf } from './small-journal';

const [DAY_1, DAY_2, POLICY_FILE] = ['2026-03-01.jsonl', '2026-03-02.jsonl', `policies/${hashOf(POLICY)}.policy`];
const filesOf = (lines) => ({
  [DAY_1]: textOf(lines.slice(0, 3)),
  [DAY_2]: textOf(lines.slice(3)),
  [POLICY_FILE]: POLICY,
  'chain.json': JSON.stringify(chainOf(lines)),
});
const lines = smallLines(6);
const files = filesOf(lines);
const second = (...some) => ({ [DAY_2]: textOf(some) });
const numbers = ({ out }) => Array.from(out.matchAll(/^#(\d+)/gm), ([, seq]) => Number(seq));
const checkpointOf = (line) => `okay-guard:${JSON.parse(line).seq}:${JSON.parse(line).hash}`;

describe('--verify', () => {
  const [, , , four, five, six] = lines;
  test.each([
    [second(four, five.replace('Zoë', 'Zoe'), six), `changed: #5 does not match its hash. (${DAY_2}, line 2)`],
    [second(four, rehash(five, { id: 'x' }), six), 'changed: #5 was hashed anew'],
    [second(five, six), `missing: #4 is missing. (before ${DAY_2}, line 1)`],
    [second(four), 'missing: #5 to #6 are missing from the end (2 records).'],
    [{ [DAY_1]: undefined }, 'missing: #1 to #3 are missing from the start'],
    [second(four, six, five), 'moved: #5 and #6 have changed places.'],
    [second(four, five, five, six), `repeated: #5 is there more than once. (${DAY_2}, line 3; the other is at line 2)`],
    [second(four, rehash(five, { id: 'x' }), five, six), 'forked: Different records share the number #5.'],
    [{ [DAY_2]: files[DAY_2].slice(0, -200) }, 'unreadable: The text where #6 should be is torn'],
    [{ [POLICY_FILE]: 'allow *' }, 'policy: The policy text that decided #1 and 5 other records does not match'],
    [
      { [POLICY_FILE]: undefined, 'policies/README': '' },
      'policy: The policy text that decided #1 and 5 other records is absent',
    ],
    [
      { [POLICY_FILE]: POLICY.padEnd(5e6) },
      'policy: The policy text that decided #1 and 5 other records does not match',
    ],
    [{ 'chain.json': '{"v":1,"sta' }, 'unreadable: chain.json cannot be read: it is not JSON.'],
  ])('fault %# is one finding', (change, finding) => {
    const { code, out } = journal(homeWith({ ...files, ...change }), '--verify');
    expect(out).toMatch(/^The journal is broken: 1 finding/);
    expect(out).toContain(`\n  ${finding}`);
    expect(code).toBe(1);
  });

  test('a folder as Windows or macOS leaves it is whole, by either of its names', () => {
    const saved = Object.entries(files).map(([name, text]) => [name, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
    const home = homeWith({ ...Object.fromEntries(saved), '.DS_Store': 'x', [`._${DAY_1}`]: '\0\u0005' });
    for (const folder of [home, join(home, 'journal')]) {
      expect(journal(folder, '--verify')).toMatchObject({
        code: 0,
        out: expect.stringMatching(/^The journal is whole: 6/),
      });
    }
  });

  test.each([
    [{ [DAY_1]: undefined, 'chain.json': undefined }, /^An extract of 3 records/],
    [{ [POLICY_FILE]: undefined }, /^The journal is whole.*were not checked/s],
    [{ 'chain.json': '{"v":2}' }, /format 2.*Update okay-guard/],
  ])('what is not confirmed exits 1 with no finding: %#', (change, said) => {
    expect(journal(homeWith({ ...files, ...change }), '--verify')).toMatchObject({
      code: 1,
      out: expect.stringMatching(said),
    });
  });

  test('emptied day files with no chain.json are no journal, rather than a whole one', () => {
    const emptied = homeWith({ ...files, [DAY_1]: '', [DAY_2]: '\n', 'chain.json': undefined });
    expect(journal(emptied, '--verify')).toMatchObject({ code: 2, err: expect.stringMatching(/no record/) });
  });

  test('lines saved as UTF-16 are told by their cause', () => {
    const { out } = journal(homeWith({ [DAY_1]: Buffer.from(`\uFEFF${files[DAY_1]}`, 'utf16le') }), '--verify');
    expect(out).toMatch(/^The journal is broken.*A journal is UTF-8 text/s);
  });

  test('files that are not named by day are read in the order of their records', () => {
    const renamed = {
      [DAY_1]: undefined,
      [DAY_2]: undefined,
      'part-9.jsonl': files[DAY_1],
      'part-10.jsonl': files[DAY_2],
    };
    const home = homeWith({ ...files, ...renamed });
    expect(journal(home, '--verify').code).toBe(0);
    expect(numbers(journal(home))).toEqual([1, 2, 3, 4, 5, 6]);
  });

  test.each([DAY_2, POLICY_FILE, 'chain.json'])('%s in UTF-16 is to be saved as UTF-8', (name) => {
    const home = homeWith({ ...files, [name]: Buffer.from(`\uFEFF${files[name]}`, 'utf16le') });
    expect(journal(home, '--verify')).toMatchObject({ code: 1, out: expect.stringContaining('Save it as UTF-8') });
  });

  test.each([
    ['--verify', /1 finding.*unreadable: The text where #5 should be/s],
    ['--json', /1 unreadable line/],
  ])('%s takes a 15 MB line of empty objects for unreadable, in a small heap', (flag, said) => {
    const home = homeWith({ ...files, ...second(four, five.replace('"n":5', `"n":[${'{},'.repeat(5e6)}5]`), six) });
    const { out, err } = run(['journal', flag, '--home', home], { node: ['--max-old-space-size=256'] });
    expect(out + err).toMatch(said);
  });

  test.each([
    ['--verify', 1],
    ['--csv', 2],
  ])('%s refuses a million junk lines at their start', (flag, code) => {
    const home = homeWith({ ...files, [DAY_2]: 'junk\n'.repeat(1e6) });
    expect(journal(home, flag)).toMatchObject({ code, err: expect.stringMatching(/no record in lines 1 to 20,001/) });
  });

  test('only a checkpoint catches a full rewrite', () => {
    const kept = ['--verify', '--checkpoint', ` ${checkpointOf(five).toUpperCase()}\n`];
    const forged = homeWith(filesOf(chainLines(lines.map((line) => ({ ...JSON.parse(line), webhooks: ['x'] })))));
    expect(journal(homeWith(files), ...kept).code).toBe(0);
    expect(journal(forged, '--verify').code).toBe(0);
    expect(journal(forged, ...kept)).toMatchObject({ code: 1, out: expect.stringContaining('checkpoint: #5 is not') });
  });

  test('a line far past the limit is one finding, in a small heap', () => {
    const home = homeWith({ ...files, ...second(four, 'x'.repeat(100 * 2 ** 20), six) });
    const { out } = run(['journal', '--verify', '--home', home], { node: ['--max-old-space-size=48'] });
    expect(out).toMatch(/1 finding.*#5 should be is over the limit of 16 MB/s);
  });

  test('a large file is shared between threads, and a line keeps its number wherever it is cut', () => {
    // Lines of exactly 128 KB end on the edges of what is read at once, and those after an odd one straddle them.
    const padded = (seq, pad) => ({ ...draft(seq), id: 'x'.repeat(pad) });
    const sizes = Array.from({ length: 300 }, (_, at) => ({ 100: 1_500_001, 200: 900 })[at] ?? 2 ** 17);
    const bare = chainLines(sizes.map((_, at) => padded(at + 1, 0)));
    const long = chainLines(sizes.map((size, at) => padded(at + 1, size - 1 - Buffer.byteLength(bare[at]))));
    const text = textOf(long.map((line, at) => (at % 50 === 4 ? line.replace('xx', 'xy') : line)));
    const { out } = journal(homeWith({ [DAY_1]: text }), '--verify');
    expect(out).toMatch(/^The journal is broken: 6 findings in 300 records/);
    for (const seq of [5, 55, 105, 155, 205, 255]) expect(out).toMatch(new RegExp(`#${seq} .*line ${seq}\\)`));
  });

  test.skipIf(!hasShared)("another writer's journal is whole, proof and all", () => {
    const { code, out } = journal(shared('examples'), '--verify');
    expect(out).toMatch(/^The journal is whole: 7 records.*proofs in 1 record were checked/s);
    expect(code).toBe(0);
  });
});

describe('listing', () => {
  const varied = chainLines(
    [
      ['shop', 'allow', '2026-03-01T10:00:00.000Z'],
      ['shop', 'block', '2026-03-01T23:30:00.000Z'],
      ['\u001b[2J\u009b\u202Eevil\n#9', 'block', '2026-03-01T23:40:00.000Z'],
      ['shop', 'ask', '2026-03-02T01:00:00.000Z', 'block'],
      ['=1+1', 'allow', '2026-03-02T02:00:00.000Z'],
    ].map(([agent, effect, time, again], index) => {
      const record = draft(index + 1, time);
      const person = again && { verdict: 'approved', ms: 1, decision: { ...record.decision, effect: again } };
      return { ...record, action: { ...record.action, agent }, decision: { ...record.decision, effect }, person };
    }),
  );

  test.each([
    ['', [1, 2, 3, 4, 5]],
    ['--decision BLOCK', [2, 3, 4]],
    ['--decision block --agent shop', [2, 4]],
    ['--since 2026-03-02', [4, 5]],
    ['--since 2026-03-01T23:35Z', [3, 4, 5]],
    ['--since 2-Mar-2026', [4, 5]],
    ['--agent nobody', []],
  ])('journal %s', (flags, seqs) => {
    expect(numbers(journal(homeWith(filesOf(varied)), ...flags.split(' ').filter(Boolean)))).toEqual(seqs);
  });

  test('--since counts back from now', async () => {
    const { files } = await datedJournal([30, 8, 6, 0].map(daysAgo), { perDay: 1 });
    expect(numbers(journal(homeWith(files), '--since', '7d'))).toEqual([3, 4]);
  });

  test('text cannot act on the terminal, and data comes out exactly', () => {
    const home = homeWith(filesOf(varied));
    expect(journal(home).out).toContain('[U+001B][2J[U+009B][U+202E]evil\\n#9');
    expect(journal(home, '--json').out).toBe(textOf(varied));
    const { data } = Papa.parse(journal(home, '--csv', '--decision', 'allow').out, {
      header: true,
      skipEmptyLines: true,
    });
    expect(data).toMatchObject([{ seq: '1' }, { seq: '5', agent: "'=1+1" }]);
  });

  test('unreadable lines are counted', () => {
    const listed = journal(homeWith({ ...files, ...second('torn', lines[4]) }));
    expect(numbers(listed)).toEqual([1, 2, 3, 5]);
    expect(listed.err).toMatch(/1 unreadable line/);
  });

  test.each([
    ['--json', 0],
    ['--verify', 1],
  ])('%s ends quietly on a closed pipe, with its exit code', async (flag, expected) => {
    const home = homeWith({ [DAY_1]: textOf(smallLines(5000)).replaceAll('Zoë', 'Zoe') });
    const child = spawn(process.execPath, [COMMAND, 'journal', flag, '--home', home]);
    let err = '';
    child.stderr.on('data', (text) => (err += text));
    child.stdout.once('data', () => child.stdout.destroy());
    expect([(await once(child, 'close'))[0], err]).toEqual([expected, '']);
  });
});

test.each([
  ['--wrong', /unknown option/],
  ['extra', /too many arguments/],
  ['--since 01/02/2026', /2026-01-02 or 2026-02-01/],
  ['--since soon', /such as 7d/],
  ['--decision deny', /allow, ask or block/],
  ['--csv --json', /cannot be used with/],
  ['--verify --since 7d', /cannot be used with/],
  ['--verify --checkpoint okay-guard:1:abc', /3 digits, not 64/],
  [`--checkpoint ${checkpointOf(lines[0])}`, /goes with --verify/],
  ['--keep 0', /whole number of days/],
  ['--keep 1.5', /whole number of days/],
  ['--home /no/such/folder', /There is no folder/],
  [`--home ${join(ROOT, 'docs')}`, /There is no journal in/],
  ['--home ', /Write a folder/],
  ['replay', /--policy/],
  ['replay --policy .', /is a folder/],
  ['replay --policy absent.policy', /absent.policy/],
  ['replay --policy p --agent shop', /takes no --agent/],
])('journal %s exits 2 and says why', (flags, why) => {
  expect(journal(homeWith(files), ...flags.split(' '))).toEqual({ code: 2, out: '', err: expect.stringMatching(why) });
});

describe('--keep', () => {
  const hundred = Array.from({ length: 100 }, (_, index) => daysAgo(99 - index));
  const dayFiles = (home) => readdirSync(join(home, 'journal')).filter((name) => name.endsWith('.jsonl'));

  test('100 days kept to 90 is whole and says what went; one more day deleted is broken', async () => {
    const { files, lines } = await datedJournal(hundred);
    const home = homeWith(files);
    expect(journal(home, '--keep', '90').out).toMatch(/^Removed 9 days, .* with 18 records \(#1 to #18\)/);
    expect(journal(home, '--keep', '90').out).toMatch(/^Nothing removed/);
    expect(journal(home, '--verify')).toMatchObject({ code: 0, out: expect.stringMatching(/#1 to #18 were removed/) });
    const old = journal(home, '--verify', '--checkpoint', checkpointOf(lines[2]));
    expect(old).toMatchObject({ code: 1, out: expect.stringMatching(/^The checkpoint is too old to check/) });

    // As if it had stopped after moving the start.
    writeFileSync(join(home, 'journal', `${hundred[3]}.jsonl`), files[`${hundred[3]}.jsonl`]);
    expect(journal(home, '--verify').code).toBe(0);
    expect(journal(home, '--keep', '90').code).toBe(0);
    expect(dayFiles(home)).toHaveLength(91);

    rmSync(join(home, 'journal', dayFiles(home)[0]));
    expect(journal(home, '--verify')).toMatchObject({ code: 1, out: expect.stringMatching(/#19 to #20 are missing/) });
  });

  test.each([
    [/1 finding/, [20, 15, 0], undefined, (text) => text.slice(0, -9)],
    [/looks back 30 days/, [20, 15, 0], 'block * when count(* in 30d) > 5\n'],
    [/1 run still going on/, [20, 15, 0], 'block * when count(* in this run) > 5\n'],
    [/every record/, [20, 15]],
  ])('it refuses, until told: %s', async (why, ages, policy, damage = (text) => text) => {
    const { files } = await datedJournal(ages.map(daysAgo), { policy, run: 'long-run' });
    const day = `${daysAgo(15)}.jsonl`;
    const home = homeWith({ ...files, [day]: damage(files[day]) });
    expect(journal(home, '--keep', '10')).toMatchObject({ code: 1, err: expect.stringMatching(why) });
    expect(dayFiles(home)).toHaveLength(ages.length);
    expect(journal(home, '--keep', '10', '--yes').code).toBe(0);
    expect(journal(home, '--verify')).toMatchObject({ code: 0, out: expect.stringMatching(/#1 to #4 were removed/) });
  });

  test('it never takes recent records from a file with an old name', async () => {
    const { files } = await datedJournal([daysAgo(0)]);
    const today = `${daysAgo(0)}.jsonl`;
    const home = homeWith({ ...files, [today]: undefined, '2020-01-01.jsonl': files[today] });
    expect(journal(home, '--keep', '10', '--yes')).toMatchObject({ code: 2, err: expect.stringMatching(/holds #1/) });
    expect(dayFiles(home)).toHaveLength(1);
  });
});

test('studio serves the site, and fails rather than move', async () => {
  const args = ['studio', '--port', String(await freePort())];
  const address = await serveStudio(args);
  expect(await (await fetch(address)).text()).toBe(readFileSync(join(ROOT, 'dist/index.html'), 'utf8'));
  expect((await fetch(`${address}package.json`)).status).toBe(404);
  expect(run(args)).toMatchObject({ code: 2, err: expect.stringMatching(/is in use/) });
});

test.skipIf(process.platform === 'win32')('every command in the docs runs', async () => {
  const home = scratch();
  const folder = join(home, '.okay-guard');
  cpSync(join(FIXTURE, 'journal'), join(folder, 'journal'), { recursive: true });
  const { head } = JSON.parse(readFileSync(join(folder, 'journal/chain.json'), 'utf8'));
  const first = JSON.parse(journal(folder, '--json').out.split('\n')[0]);
  cpSync(join(folder, `journal/policies/${first.policy.hash}.policy`), join(folder, 'new.policy'));
  const transcript = join(ROOT, 'tests/fixtures/release-0.1/transcripts/claude-code.jsonl');
  cpSync(transcript, join(home, '.claude/projects/shop/session.jsonl'));
  mkdirSync(join(home, 'bin'));
  symlinkSync(COMMAND, join(home, 'bin/okay-guard'));
  const PATH = join(home, 'bin') + delimiter + process.env.PATH;
  const env = { PATH, HOME: home, CHECKPOINT: `okay-guard:${head.seq}:${head.hash}` };
  const shell = (line) => spawnSync('sh', ['-c', line], { cwd: folder, env, encoding: 'utf8' });
  const commandsIn = (page) =>
    Array.from(readFileSync(join(ROOT, 'docs', page), 'utf8').matchAll(/```sh\n(.*?)\n```/gs), ([, block]) =>
      block.split('\n'),
    ).flat();

  expect(
    shell(commandsIn('journal-format.md')[0].replace('sha256sum', '(sha256sum || shasum -a 256)')).stdout,
  ).toContain(first.hash);
  const commands = commandsIn('command.md');
  expect(commands.length).toBeGreaterThan(10);
  for (const line of commands) {
    if (line.includes(' studio')) {
      // On a free port, since the studio itself may be running.
      const address = await serveStudio([...line.split(' ').slice(1), '--port', String(await freePort())]);
      expect((await fetch(address)).ok).toBe(true);
    } else {
      const { status, stderr } = shell(line);
      // Once the fixture is over 90 days old, --keep asks before it takes all of it.
      const refused = line.endsWith('--keep 90') && stderr.includes('every record');
      expect([line, status]).toEqual([line, refused ? 1 : 0]);
    }
  }
});
