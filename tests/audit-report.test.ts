// The figures here were worked out from the story in audited-journal.ts, and not by the report's code.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TextWriter, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import { describe, expect, test } from 'vitest';
import { auditedRecords, FIRST_POLICY, folderOf, HOSTILE, SECOND_POLICY } from './audited-journal';
import { homeWith, journal, run, scratch } from './command';
import { part, rowsOf, wordsIn } from './report-page';
import { signedJournal } from './signed-journal';
import { chainLines, hashOf, textOf } from './small-journal';

const PERIOD = ['--since', '2026-03-29', '--until', '2026-03-31'];
const SHOWN = HOSTILE.replace('\u202e', '[U+202E]');
const records = await auditedRecords();
const files = folderOf(records);
const lines = chainLines(records);

const report = (home, ...flags) =>
  run(['journal', 'report', '--home', home, ...flags], { env: { TZ: 'Europe/Berlin' } });
const numbers = ({ out }) => Array.from(out.matchAll(/^#(\d+)/gm), ([, seq]) => Number(seq));

let made;
const march = () => (made ??= report(homeWith(files), ...PERIOD, '--total', 'amount'));

describe('a report on three days in Berlin, over a change of the clocks', () => {
  test('gives its period, records and kinds of call', () => {
    const { code, out, err } = march();
    expect({ code, err }).toEqual({ code: 0, err: 'The report covers 15 calls.\n' });
    expect(part(out, 1)).toContain(
      'From 2026-03-29 00:00:00 (UTC+01:00) To 2026-03-31 23:59:59 (UTC+02:00) Time zone Europe/Berlin',
    );
    expect(part(out, 1)).toContain('#2 to #17: 16 records. This report covers 15. It leaves out 1 call made outside');
    expect(part(out, 1)).toContain('Gaps None.');
    expect(rowsOf(out, 'calls').map(String)).toEqual([
      'Enforced,13,6,4,3',
      'Imported, with a time,1,0,0,1',
      'Imported, undated,1,1,0,0',
    ]);
    expect(rowsOf(out, 'agents').map(String)).toEqual([
      `${SHOWN},1,0,0`,
      'night shift,1,0,0',
      'old,0,1,1',
      'shop,11,0,0',
    ]);
    expect(part(out, 2)).toContain(`The journal is whole: 18 records, #1 to #18.`);
    expect(part(out, 2)).toContain(`okay-guard:18:${JSON.parse(lines[17]).hash}`);
    expect(part(out, 2)).toContain('The journal is not signed.');
  });

  test('decides each call again by its own policy, and shows what changed between the two', () => {
    const { out } = march();
    const names = [FIRST_POLICY, SECOND_POLICY].map((text) => `refunds ${hashOf(text).slice(0, 12)}`);
    expect(rowsOf(out, 'replay').map(String)).toEqual([`${names[0]},10,10,0,0`, `${names[1]},5,5,0,0`]);
    expect(Array.from(out.matchAll(/<(ins|del)>.*?<\/\1>/gs), ([line]) => wordsIn(line))).toEqual([
      '−allow refund when amount <= 100',
      '6+allow refund when amount <= 50',
    ]);
    expect(part(out, 4)).toContain('Not recorded. Its first record is #12, of 2026-03-31 01:37:38.');
  });

  test('lists every answer, and marks the nameless', () => {
    const { out } = march();
    expect(part(out, 5)).toContain('2 approved, 1 of them with changed arguments. 1 refused. 1 answer has no name.');
    expect(rowsOf(out, 'approvers').map(String)).toEqual([
      'Dana,1,0,0,31 s',
      'No name given,1,1,0,2 min 5 s',
      `${SHOWN},0,0,1,2 s`,
    ]);
    expect(rowsOf(out, 'approvals-each').map((row) => row.toSpliced(1, 1))).toEqual([
      ['#6 2026-03-29 00:30:00', 'Approved Dana', '31 s', '“Photo seen” Sent, and answered.'],
      [
        '#7 2026-03-29 00:30:31',
        'Approved No name given',
        '2 min 5 s',
        'Changed amount: 800 → 400 Sent, and answered.',
      ],
      ['#8 2026-03-29 00:32:36', `Refused ${SHOWN}`, '2 s', `“${SHOWN}” Not sent.`],
    ]);
  });

  test('totals exactly what was sent, with currencies and imports apart', () => {
    const { out } = march();
    expect(rowsOf(out, 'totals-1')).toEqual([
      ['shop/refund in EUR enforced', '80 1 call', '–', '–', '–'],
      ['shop/refund enforced', '1,300.3 4 calls', '30 1 call', '20 1 call', '5,312.5 4 calls'],
      ['shop/wire imported', '1,000 1 call', '–', '–', '–'],
    ]);
  });

  test('charts the days to scale, without the undated call', () => {
    const { out } = march();
    expect(rowsOf(out, 'days').map(String)).toEqual(['2026-03-29,11,4,4,2,1', '2026-03-31,3,2,0,1,0']);
    expect(part(out, 7)).toContain('There is no call on 1 of these 3 days.');
    const bars = out.split('id="bars"')[1].matchAll(/<rect\s+class="(\w+)"[^>]*height="([\d.]+)"/g);
    expect(Array.from(bars, ([, kind, height]) => `${kind} ${height / 10}`).join()).toBe(
      'allow 4,ask 4,block 2,imported 1,allow 2,block 1',
    );
  });

  test('numbers the blocks, time-outs and unknown outcomes', () => {
    const listed = (id) => rowsOf(march().out, id).map((row) => row.slice(2).join(' '));
    expect(['blocked', 'timed-out', 'unknown', 'imported-block'].map(listed)).toEqual([
      ['1 #10', '1 #11', '1 #14'],
      ['1 #9'],
      ['1 #13'],
      ['1 #16'],
    ]);
    expect(wordsIn(march().out)).toContain(
      'Enforced: 3 blocked, 1 timed out, 1 with an unknown outcome. Imported: 1 against the policy, 0',
    );
  });

  test('keeps users’ text as text', () => {
    expect(march().out).not.toMatch(/<script|<img|\u202e/);
  });
});

test('the command that a report prints makes the same report, whatever an agent is called', () => {
  const [home, agent] = [homeWith(files), `-it's $(night) "shift"`];
  const { out, err } = report(home, ...PERIOD, '--agent', 'night shift', `--agent=${agent}`, '--total', 'amout');
  expect(err).toBe(`The report covers 1 call. None is by “${agent}”. None has a number at amout.\n`);
  expect(part(out, 1)).toContain('It leaves out 14 calls by other agents.');
  const printed = /journal report --home \S+ (.*) --out again.html/.exec(part(out, 10))[1];
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${printed}`], { encoding: 'utf8' });
  expect(part(report(home, ...words.trimEnd().split('\n')).out, 1)).toBe(part(out, 1));
});

test('a decision that its policy would not have made is named, though the chain is whole', () => {
  const forged = structuredClone(records);
  forged[2].action.arguments.amount = 101;
  const { code, out } = report(homeWith(folderOf(forged)));
  expect(code).toBe(1);
  expect(part(out, 2)).toContain('The journal is whole');
  expect(rowsOf(out, 'replay-reasons').map((row) => row.slice(1))).toEqual([
    ['Recorded as allow, but the policy says ask.', '1', '#3'],
  ]);
});

test('a broken journal gets a report that warns first, and gives its gaps', () => {
  const day = textOf([...lines.slice(0, 3), 'torn', ...lines.slice(5, 11)]);
  const altered = { [`policies/${hashOf(SECOND_POLICY)}.policy`]: 'policy refunds\nallow *\n' };
  const { code, out } = report(homeWith({ ...files, ...altered, '2026-03-28.jsonl': day }), ...PERIOD);
  expect(code).toBe(1);
  expect(wordsIn(out)).toMatch(/Do not rely on these figures.* Calls 13 calls/);
  expect(part(out, 1)).toContain(
    '2 records are missing, and may be of this period: #4–#5. 1 line of the journal could not be read.',
  );
  expect(rowsOf(out, 'replay-reasons').at(-1).slice(1)).toEqual([
    'The policy’s text is absent or was altered.',
    '5',
    '#12–#14, #16–#17',
  ]);
});

test('a period that begins before the oldest record that was kept says so', () => {
  const chain = { ...JSON.parse(files['chain.json']), start: { seq: 12, prev: JSON.parse(lines[11]).prev } };
  const home = homeWith({ ...files, '2026-03-28.jsonl': undefined, 'chain.json': JSON.stringify(chain) });
  expect(part(report(home, ...PERIOD).out, 1)).toContain('The journal lacks the records before #12');
  expect(part(report(home, '--since', '2026-04-01').out, 1)).toMatch(/Gaps 1 undated call was imported outside/);
});

test('versions are those in force in the period, even one that decided no call', () => {
  const third = `${SECOND_POLICY}allow *\n`;
  const versions = [
    [FIRST_POLICY, '2026-03-01T08:00:00Z', 'Ana', 0],
    [SECOND_POLICY, '2026-03-30T08:00:00Z', 'Ben', 11],
    [third, '2026-04-01T08:00:00Z', undefined, 17],
    [SECOND_POLICY, '2026-04-01T09:00:00Z', 'Ben', 17],
  ].map(([text, time, name, seq]) => JSON.stringify({ hash: hashOf(text), time, name, seq }));
  const home = homeWith({ ...files, versions: textOf(versions), [`policies/${hashOf(third)}.policy`]: third });
  const shown = (...flags) => part(report(home, ...flags).out, 4).match(/(?<=Put in force ).*?(?= SHA-256)/g);
  expect(shown(...PERIOD)).toEqual([
    '2026-03-01 09:00:00, before the first record By Ana',
    '2026-03-30 10:00:00, after record #11 By Ben',
  ]);
  expect(shown('--since', '2026-04-01')).toEqual([
    '2026-03-30 10:00:00, after record #11 By Ben',
    '2026-04-01 10:00:00, after record #17 By No name recorded',
    '2026-04-01 11:00:00, after record #17 By Ben',
  ]);
});

test('a period’s zip verifies on its own, gives the same figures, and fails with a record left out', async () => {
  const { key, signed } = await signedJournal(lines);
  const [home, folder] = [homeWith({ ...files, ...signed }), scratch()];
  const [zip, trusted] = [join(folder, 'march.zip'), ['--key', key.verifier.text]];
  const { code, out } = report(home, ...PERIOD, '--total', 'amount', '--zip', zip, ...trusted);
  expect(code).toBe(0);
  expect(part(out, 2)).toContain(`Key’s fingerprint ${key.verifier.fingerprint}`);
  expect(wordsIn(out)).toContain('Whoever made this report supplied that key.');
  expect(wordsIn(report(home).out)).toContain('The key is unconfirmed.');
  const stranger = report(home, '--key', (await signedJournal(lines)).key.verifier.text);
  expect([stranger.code, wordsIn(stranger.out)]).toEqual([1, expect.stringContaining('That is not the expected key.')]);

  expect(journal(zip, '--verify', ...trusted)).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^The period is whole: 16 records, #2 to #17/),
  });
  expect(journal(zip, '--json').out).toBe(textOf(lines.slice(1, 17)));
  const again = report(zip, ...PERIOD, '--total', 'amount').out;
  for (const number of [5, 6, 7, 8]) expect(part(again, number)).toBe(part(out, number));

  const unpacked = {};
  for (const entry of await new ZipReader(new Uint8ArrayReader(new Uint8Array(readFileSync(zip)))).getEntries())
    if (!entry.directory) unpacked[entry.filename.replace('journal/', '')] = await entry.getData(new TextWriter());
  const short = homeWith({ ...unpacked, '2026-03-28.jsonl': textOf(lines.slice(1, 11).toSpliced(4, 1)) });
  expect(journal(short, '--verify', ...trusted)).toMatchObject({
    code: 1,
    out: expect.stringContaining('missing: #6'),
  });
});

describe('the command', () => {
  test.each([
    [
      ['--until', '2026-03-28'],
      [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 15],
    ],
    [['--since', '2026-03-29', '--until', '2026-03-29'], [16]],
    [
      ['--filter', 'amount:>700 -is:imported'],
      [6, 7, 10],
    ],
    [['--filter', 'is:changed', '--decision', 'ask'], [7]],
    [
      ['--agent', 'old', '--agent', 'night shift'],
      [5, 15, 16, 17],
    ],
  ])('lists by %j', (flags, expected) => {
    expect(numbers(journal(homeWith(files), ...flags))).toEqual(expected);
  });

  test('warns of a name that no call has, and takes a policy’s tests', () => {
    const home = homeWith(files);
    expect(journal(home, '--filter=-outcom:error')).toMatchObject({
      code: 0,
      err: expect.stringMatching(/Did you mean outcome\?/),
    });
    expect(journal(home, '--filter', 'not outcome:error')).toMatchObject({ code: 2, out: '' });
    expect(journal(home, '--filter=-runs:git')).toEqual(journal(home));
  });

  test('reads a file of lines and a zip, and leaves nothing behind', () => {
    const [folder, temporary] = [scratch(), scratch()];
    const [file, zip] = [join(folder, 'calls.txt'), join(folder, 'All.ZIP')];
    writeFileSync(file, `\uFEFF${lines.join('\r\n')}`);
    expect(journal(file, '--json').out).toBe(textOf(lines));
    expect(report(file, '--zip', zip).err).toContain('the zip has no receipt');
    expect(run(['journal', '--home', zip, '--json'], { env: { TMPDIR: temporary } }).out).toBe(textOf(lines));
    expect(readdirSync(temporary)).toEqual([]);
    expect(journal(file, '--keep', '1')).toMatchObject({ code: 2, err: expect.stringContaining('is not a folder') });
    expect(report(file, '--out', file).err).toContain('would be overwritten');
    expect(readFileSync(file, 'utf8')).toContain(lines[0]);
  });

  test.each([
    ['notes.jsonl', '{"role":"user"}\n', /There is no journal record in/],
    ['cut.zip', 'PK\x03\x04', /damaged or cut short/],
  ])('refuses %s', (name, content, why) => {
    const path = join(homeWith({ [name]: content }), 'journal', name);
    expect(journal(path)).toEqual({ code: 2, out: '', err: expect.stringMatching(why) });
  });

  test.each([
    ['--filter decision:maybe', /--filter: “maybe” is not a value/],
    ['--since 2026-04-02 --until 2026-04-01', /--until is not after --since/],
    ['--key k', /--key goes with --verify/],
    ['report --filter is:live', /takes no --filter/],
    ['report --total items[', /--total: .* is not an argument’s name/],
  ])('refuses %s', (flags, why) => {
    expect(journal(homeWith(files), ...flags.split(' '))).toEqual({
      code: 2,
      out: '',
      err: expect.stringMatching(why),
    });
  });
});
