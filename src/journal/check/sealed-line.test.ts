// The byte reader against `readLine`. FUZZ_LINES=5000000 makes a long run, and FUZZ_SEED another one.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryGuard } from '../../../tests/memory-guard';
import { hashOf, POLICY, sealLine, smallLines } from '../../../tests/small-journal';
import { hasProof } from '../../core/certificate/check-proofs';
import { checkRecord, readLine } from '../../core/journal/verify';
import { SealedLines } from './sealed-line';

const LINES = Number(process.env.FUZZ_LINES ?? 40_000);
const seed = Number(process.env.FUZZ_SEED ?? 1);

const GOALS = `allow pay when may(amount)
ask refund
allow look
default block
for clerk
allow file
may(N) if argument("amount", N), N <= 100
`;
const evidence = { policies: { sound: new Map([POLICY, GOALS].map((text) => [hashOf(text), text])) } };

const world = await memoryGuard(GOALS);
await world.call('pay', { amount: 90 });
await world.call('pay', { amount: 900.5 });
await world.call('look', { password: 'hunter2', text: 'é张😀\n\u0001"\\', list: [1e21, -1.5e-7, true, null, [], {}] });
await world.call('file', { a: 1, ab: 2, 'a b': 3, 'a"': 4, '\u{1F600}': 5, '\uFB33': 6, 10: 7, 9: 8, '': 9 });
const records = [...smallLines(1), ...world.sealed.map(({ line }) => line)].map((line) => JSON.parse(line));
const [, proved, , looked] = records;
records.push(
  { ...looked, person: { verdict: 'approved', arguments: { amount: 90 }, decision: proved.decision } },
  { ...looked, person: { verdict: 'approved', decision: looked.decision } },
  { ...looked, action: { ...looked.action, agent: 'clérk', operation: 'other' }, masked: ['/action/operation'] },
  {
    ...looked,
    action: { ...looked.action, operation: 'lo' },
    cut: [{ path: '/action/operation', bytes: 9, hash: '' }],
  },
);
const SEALED = records.map((record) => Buffer.from(sealLine(record)));

/** All that the check takes from a line. */
const taken = (record, body) =>
  JSON.stringify([
    body,
    record.seq,
    record.prev,
    record.hash,
    record.policy.hash,
    hasProof(record),
    checkRecord(record, evidence),
  ]);

const BEFORE = Buffer.from(SEALED.map((line) => `${line}\n`).join(''));

/**
 * Whether the byte reader takes the line. It fails if that reader then says anything else than the plain one, or if the
 * names and texts that it has met before, in sound lines and in this very line, make any difference.
 */
function agrees(bytes) {
  const quick = new SealedLines(bytes).read(0);
  const all = Buffer.concat([BEFORE, bytes, Buffer.from('\n'), bytes]);
  const reader = new SealedLines(all);
  for (let start = 0; start < BEFORE.length;) start = reader.read(start).end + 1;
  for (const start of [BEFORE.length, all.length - bytes.length]) {
    const later = reader.read(start);
    const moved = later && { record: later.record, comma: later.comma - start, end: later.end - start };
    if (JSON.stringify(moved) !== JSON.stringify(quick)) expect(moved, bytes.toString('base64')).toEqual(quick);
  }
  if (!quick) return false;
  const line = bytes.subarray(0, bytes.includes(10) ? bytes.indexOf(10) : undefined);
  const plain = readLine(line);
  const said = [quick.end, taken(quick.record, `${bytes.toString('utf8', 0, quick.comma)}}`)].join();
  const right = plain.kind === 'record' ? [line.length, taken(plain.record, plain.body)].join() : plain.kind;
  if (said !== right) expect(said, bytes.toString('base64')).toBe(right);
  return true;
}

test('it takes every line as it was sealed, with any ending and any values', () => {
  for (const ending of ['', '\n', '\r\n']) {
    for (const line of SEALED) expect(agrees(Buffer.concat([line, Buffer.from(ending)]))).toBe(true);
  }
  const name = fc.constantFrom(
    'a',
    'b',
    '9',
    '10',
    '',
    'hash',
    'seq',
    '__proto__',
    'toJSON',
    '\u{1F600}',
    '\uFB33',
    '\n',
  );
  const value = fc.oneof(name, fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }));
  const members = fc.array(fc.tuple(name, value), { maxLength: 4 }).map(Object.fromEntries);
  const property = fc.property(fc.constantFrom(...records), members, members, (record, inner, outer) =>
    agrees(Buffer.from(sealLine({ ...outer, ...record, zz: inner }))),
  );
  fc.assert(property, { seed, numRuns: LINES / 100 });
});

test('names that are data are read alike, however many there are', () => {
  const named = (name) => sealLine({ ...looked, outcome: { status: 'ok', answer: { a: 1, [name]: 2 } } });
  const lines = Array.from({ length: 100 }, (_, index) => named(`id-${index}`));
  const bytes = Buffer.from([...lines, lines[99].replace('"a":1', '"z":1')].join('\n'));
  const reader = new SealedLines(bytes);
  let start = 0;
  for (const line of lines)
    expect((start = reader.read(start).end + 1)).toBe(bytes.indexOf(line) + Buffer.byteLength(line) + 1);
  expect(reader.read(start)).toBeUndefined();
});

test('a record with any member of another value, or without it, is read alike', () => {
  const paths = (value) =>
    Object.entries(value).flatMap(([name, each]) => [
      [name],
      ...(each && typeof each === 'object' ? paths(each).map((path) => [name, ...path]) : []),
    ]);
  const changed = (value, [name, ...rest], to) =>
    Object.assign(structuredClone(value), { [name]: rest.length > 0 ? changed(value[name], rest, to) : to });
  const VALUES = [
    undefined,
    null,
    0,
    1,
    3,
    1.5,
    -1,
    2 ** 53,
    '',
    'allow',
    'proof',
    'default',
    'é',
    [],
    ['/action'],
    {},
  ];
  const results = records.flatMap((record) =>
    paths(record)
      .filter((path) => path.length <= 3)
      .flatMap((path) => VALUES.map((to) => agrees(Buffer.from(sealLine(changed(record, path, to)))))),
  );
  expect(new Set(results).size).toBe(2);
});

const PIECES = [
  ...'"\\,:{}[] \t\r\n019-+.eE/ubz\u007f\u0000\u001fé张😀\uFEFF\u2028',
  ...[
    '\\u0000',
    '\\u001f',
    '\\u001F',
    '\\u000a',
    '\\u0020',
    '\\u007f',
    '\\ud800',
    '\\ud83d\\ude00',
    '\\/',
    '\\n',
    '\\\\',
    '\\"',
  ],
  ...['-0', '00', '1.0', '1e21', '1e+21', '1e999', '9007199254740993', '0.30000000000000004', '123456789012345678'],
  ...['true', 'null', 'nul', 'NaN', 'Infinity', '"v":1,', ',"v":1', '"hash":"",', ',"hash":""', '"a":0,', '{}', '[]'],
].map((text) => Buffer.from(text));
/** Each side of every edge of UTF-8. */
const EDGES =
  'c080 c1bf c280 dfbf e09fbf e0a080 ed9fbf eda080 efbfbf f08fbfbf f0908080 f48fbfbf f4908080 f5808080 80 e4b8 f09f98';
PIECES.push(...EDGES.split(' ').map((hex) => Buffer.from(hex, 'hex')));

test('whatever it takes of lines with changed bytes, the plain reader reads alike', { timeout: 0 }, () => {
  let state = seed;
  const below = (limit) =>
    Math.floor((((state = (Math.imul(state, 1664525) + 1013904223) | 0) >>> 0) / 2 ** 32) * limit);
  const oneOf = (items) => items[below(items.length)];
  const splice = (bytes, from, to, piece) => Buffer.concat([bytes.subarray(0, from), piece, bytes.subarray(to)]);
  const MUTATIONS = [
    (bytes, at) => splice(bytes, at, at, oneOf(PIECES)),
    (bytes, at) => splice(bytes, at, at + 1 + below(3), oneOf(PIECES)),
    (bytes, at) => splice(bytes, at, at + 1, Buffer.of(below(256))),
    (bytes, at) => splice(bytes, at, at + 1 + below(30), Buffer.of()),
    (bytes, at) => bytes.subarray(0, at),
    // What lies between two commas is repeated, and what lies before one is replaced.
    (bytes, at, comma = bytes.indexOf(',', at)) =>
      splice(bytes, comma, comma, bytes.subarray(comma, bytes.indexOf(',', comma + 1))),
    (bytes, at, colon = bytes.indexOf('":', at)) => splice(bytes, colon + 2, bytes.indexOf(',', colon), oneOf(PIECES)),
  ];
  let count = 0;
  for (let run = 0; run < LINES; run++) {
    let bytes = oneOf(SEALED);
    for (let left = oneOf([1, 1, 2, 3]); left > 0; left--) bytes = oneOf(MUTATIONS)(bytes, below(bytes.length + 1));
    if (agrees(bytes)) count++;
  }
  expect(count / LINES).toSatisfy((share) => share > 0.05 && share < 0.5);
});
