import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonText } from '../journal/canonical';
import { fitsDouble } from './doubles';
import { parseJson, takeArguments, takeValue } from './intake';

const nested = (depth) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`;

test.each([
  [
    '[9007199254740991, -9007199254740993, 1e999, 1E+30 ,0.12345678901234567]',
    [9007199254740991, '-9007199254740993', '1e999', '1E+30', 0.12345678901234566],
  ],
  [
    String.raw`{"a\\":"12345678901234567890 \" 12345678901234567890"}`,
    { 'a\\': '12345678901234567890 " 12345678901234567890' },
  ],
  [String.raw`{"\uD800":["\ud83d\uDE00","\\ud800","\udc00x"]}`, { '\uFFFD': ['😀', '\\ud800', '\uFFFDx'] }],
  ['"\uD800"', '\uFFFD'],
])('parseJson(%j)', (text, value) => {
  expect(parseJson(text)).toEqual(value);
});

test.each([
  '0.1',
  '100.0',
  '0.30000000000000004',
  '0.10000000000000001',
  '19.989999999999998',
  '-0',
  '1.5e-7',
  '5e-324',
  '100.000000000000000000000',
])('%s is a number', (written) => {
  expect(parseJson(`[${written}]`)).toEqual([Number(written)]);
  expect(takeArguments(`{"n":${written}}`).arguments).toEqual({ n: Number(written) });
});

test('so is any double, in its shortest spelling and with 16 or 17 digits', () => {
  const stays = fc.property(fc.double({ min: -1e15, max: 1e15, noNaN: true }), (value) => {
    const written = `[${value},${value.toPrecision(16)},${value.toPrecision(17)}]`;
    expect(parseJson(written)).toEqual(JSON.parse(written));
  });
  fc.assert(stays, { seed: 1, numRuns: 2000 });
});

test.each(['100.00000000000000001', '50.000000000000001', '0.99999999999999999', '-3.14159265358979323846', '1e-400'])(
  '%s keeps its digits, as text',
  (written) => {
    expect(parseJson(`[${written}]`)).toEqual([written]);
    expect(takeArguments(`{"n":${written}}`).arguments).toEqual({ n: written });
  },
);

test('quoting a huge number does not make bad JSON good', () => {
  expect(() => parseJson('{12345678901234567890:1}')).toThrow(SyntaxError);
});

test('takeValue makes JSON of anything', () => {
  const twice = { n: 1 };
  const given = {
    nan: NaN,
    big: 2n ** 64n,
    small: 2n,
    gone: undefined,
    list: [undefined, twice, twice],
    when: new Date(0),
  };
  expect(takeValue(Object.assign(given, { self: given }))).toEqual({
    nan: 'NaN',
    big: '18446744073709551616',
    small: 2,
    list: [null, { n: 1 }, { n: 1 }],
    when: '1970-01-01T00:00:00.000Z',
    self: '[circular]',
  });
});

test('a value and its text are taken alike, and written canonically', () => {
  const alike = fc.property(fc.jsonValue(), (value) => {
    expect(jsonText(takeValue(value))).toBe(canonicalize(parseJson(JSON.stringify(value))));
  });
  fc.assert(alike, { seed: 1, numRuns: 300 });
});

test.each([undefined, '', ' \n', '\uFEFF{}', {}])('%j means no arguments', (given) => {
  expect(takeArguments(given)).toEqual({ arguments: {} });
});

test.each([
  ['{"a":', '{"a":', 'not valid JSON'],
  [' [1]', ' [1]', 'a list'],
  [null, 'null', 'null'],
])('%j is kept as text, and blocked', (given, kept, problem) => {
  expect(takeArguments(given)).toEqual({ arguments: kept, problem: expect.stringContaining(problem) });
});

test('the limits are exact', () => {
  expect(takeArguments(nested(100)).problem).toBeUndefined();
  expect(takeArguments(nested(101)).problem).toContain('100 deep');
  expect(takeArguments(JSON.parse(nested(100_000))).problem).toContain('100 deep');
  expect(takeArguments({ a: 'é'.repeat(524_284) }).problem).toBeUndefined();
  expect(takeArguments({ a: 'é'.repeat(524_285) }).problem).toContain('1 MB');
});

test('a long number is found wherever it stands, whatever the strings around it hold', () => {
  const text = fc.string({ unit: fc.constantFrom('"', '\\', '1e9', '12345678901234567890', ',', '→') });
  const number = fc.constantFrom('7', '0.5', '1e2', '1e-5', '1e99', '2E+400', '1e-400', '-12345678901234567890');
  const item = fc.oneof(
    text.map((value) => [JSON.stringify(value), value]),
    number.map((digits) => [digits, fitsDouble(digits) ? Number(digits) : digits]),
  );
  const found = fc.property(fc.array(item), fc.constantFrom(',', ' ,\n'), (items, between) => {
    expect(parseJson(`[${items.map(([json]) => json).join(between)}]`)).toEqual(items.map(([, value]) => value));
    for (const [json, value] of items) expect(parseJson(json)).toBe(value);
  });
  fc.assert(found, { seed: 1, numRuns: 500 });
});
