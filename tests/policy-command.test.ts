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
