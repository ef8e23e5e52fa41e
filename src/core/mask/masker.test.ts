import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseJson } from '../call/intake';
import { ANSWER_BYTES, pastLimit } from '../call/limits';
import { ANY_INDEX, NO_MASKING } from '../call/path';
import { Finder } from './finder';
import { maskSpans } from './spans';
import { createMasker } from './masker';
import { RunSecrets } from './run-secrets';

const KEY = ['sk', 'proj', 'Zq81'.repeat(8)].join('-');
const answer = (value, masking = {}) => createMasker({ ...NO_MASKING, ...masking }).answer(value);
const action = (args) => ({ service: 'shop', operation: 'create_refund', agent: 'shop', arguments: args });

describe('pointers', () => {
  test('name each masked value, and nothing else', async () => {
    const args = { 'a/b~': [1, { Password: 'x' }], note: `use ${KEY} now`, max_tokens: 5 };
    expect(await createMasker(NO_MASKING).action(action(args))).toEqual({
      value: action({ 'a/b~': [1, { Password: '[masked]' }], note: 'use [masked] now', max_tokens: 5 }),
      masked: ['/arguments/note', '/arguments/a~1b~0/1/Password'],
      cut: [],
    });
  });

  test('do not name a mask that the agent sent itself', async () => {
    expect((await answer({ note: '[masked]' })).masked).toEqual([]);
  });

  test('do not give away a secret that is a key, and two such keys stay two', async () => {
    const { value, masked } = await answer({ [KEY]: { pin: '1234' }, [`${KEY}2`]: 2 });
    expect(value).toEqual({ '[masked]': { pin: '[masked]' }, '[masked] (2)': 2 });
    expect(masked).toEqual(['/[masked]', '/[masked] (2)', '/[masked]/pin']);
  });

  test('give way to one pointer when they would outgrow a line', async () => {
    const value = { ['k'.repeat(100_000)]: Array.from({ length: 5_000 }, () => ({ cvc: 1 })) };
    expect((await answer(value)).masked).toEqual(['']);
  });

  test('keys such as __proto__ and toJSON are ordinary data', async () => {
    const { value } = await answer(parseJson('{"__proto__":{"password":"x"},"toJSON":1,"constructor":2}'));
    expect(JSON.stringify(value)).toBe('{"__proto__":{"password":"[masked]"},"toJSON":1,"constructor":2}');
  });
});

test("a call's origin, directory and labels are masked and cut", async () => {
  const labels = { call: 'toolu_01A09q90qw90lq917835lq9', phone: '555', token: 'abc', long: 'a '.repeat(20_000) };
  const given = { ...action({}), via: 'https://ana:hunter2@example.com', cwd: `/tmp/${KEY}`, labels };
  const { value, masked, cut } = await createMasker({ mask: [['phone']], unmask: [] }).action(given);
  expect(value).toMatchObject({
    via: 'https://ana:[masked]@example.com',
    cwd: '/tmp/[masked]',
    labels: { call: labels.call, phone: '[masked]', token: '[masked]' },
  });
  expect(masked).toEqual(['/via', '/cwd', '/labels/phone', '/labels/token']);
  expect(cut.map(({ path }) => path)).toEqual(['/labels']);
});

describe('paths', () => {
  const order = { customer: { name: 'Zoë', phone: '555-0100' }, items: [{ code: 1 }, { code: 2 }], token: 'abc' };

  test('mask more and exempt what was masked by mistake', async () => {
    const masking = {
      mask: [
        ['customer', 'phone'],
        ['items', ANY_INDEX, 'code'],
      ],
      unmask: [['token']],
    };
    expect((await answer(order, masking)).value).toEqual({
      customer: { name: 'Zoë', phone: '[masked]' },
      items: [{ code: '[masked]' }, { code: '[masked]' }],
      token: 'abc',
    });
  });

  test('the longer path wins', async () => {
    const { value } = await answer(order, { mask: [['customer']], unmask: [['customer', 'name']] });
    expect(value.customer).toEqual({ name: 'Zoë', phone: '[masked]' });
  });

  test('reach into an answer that is JSON text, or wrapped by MCP', async () => {
    const inner = { customer: { phone: '555' } };
    const wrapped = { content: [{ type: 'text', text: JSON.stringify(inner) }], structuredContent: inner };
    const { value, masked } = await answer(wrapped, { mask: [['customer', 'phone']] });
    expect(JSON.stringify(value)).not.toContain('555');
    expect(masked.toSorted()).toEqual(['/content/0/text', '/structuredContent/customer/phone']);
  });

  test('reach under the `result` that MCP wraps a list in', async () => {
    const { masked } = await answer({ structuredContent: { result: [{ phone: '555' }] } }, { mask: [['phone']] });
    expect(masked).toEqual(['/structuredContent/result/0/phone']);
  });

  test.each([
    '[{"customer":{"phone":"«555»"}},{"customer":[{"phone":"«556»"}]}]',
    '{"customer":{"phone":"«555»"},"rate":NaN}',
    '{"phone":"shop", "customer":{"phone":"«555 01»',
    'Found: {"customer": {"phone": «555», "name": "Zoë"}}',
    "{'customer': {'phone': '«555»'}}",
    'Found: {"customer": {"phone": «["555", "556"]}}»',
    JSON.stringify('{"customer":{"phone":"«555»"}}'),
  ])('reach into lists, and text that only resembles JSON: %s', async (text) => {
    const { value } = await answer(text.replace(/[«»]/g, ''), { mask: [['customer', 'phone']] });
    expect(value).toBe(text.replace(/«[^»]*»/g, '[masked]'));
  });
});

test.each([
  ...['privateKey: Uint8Array', 'token: Ed25519PrivateKey', 'password: Base64String | null', 'secret: X509Certificate'],
  ...['privateKey: u8', 'privateKey Uint8Array', "pass ? 'pass' : 'fail'", "ok?'password':'text'", 'a ? token : other'],
  ...[
    'git checkout -b sk-77-fix-login-redirect',
    'origin/sk-1234-Add-OAuth2-to-the_API-v2',
    'sk-77-2fa-for-all-admins',
  ],
  ...['# or set SHOP_API_KEY in the shell', 'echo ${TOKEN:0:12} ${API_KEY::4}', 'The --password option is optional.'],
  ...['Build-Session: 2026-02-03-5d1c0b7e-22aa-4c61-9d0e-7f3a41c2b9e8', ':root {\n  --pass: #1a9c4b;\n}'],
])('code and names that only look like secrets stay: %s', async (text) => {
  expect((await answer(text)).value).toBe(text);
});

test.each([
  ...['password: Hunter2Secret', 'password: Summer2024', "hasKey ? apiKey : 'Plum7tree9'", "What? password: 'plum'"],
  ...['sk-77-Zx81kQLm20pWa9d8f7Gh', 'sk-77-fix-a9d8f7c6b5e4d3c2b1a0', `a ? {"password" : "plum"} : b`],
  ...['set API_KEY plum', '${DB_PASSWORD:1234}', '--password plum', 'pass: #1a9c4b'],
])('what resembles those is still masked: %s', async (text) => {
  expect((await answer(text)).value).toContain('[masked]');
});

describe('repeats', () => {
  const secret = `p@ss "wörd"/<1> & 'x'`;

  test.each([
    secret,
    JSON.stringify(secret).slice(1, -1),
    JSON.stringify(JSON.stringify(secret).slice(1, -1)).slice(1, -1),
    String.raw`p@ss \"w\u00f6rd\"/<1> & 'x'`,
    encodeURIComponent(secret),
    new URLSearchParams({ a: secret }).toString().slice(2),
    'p@ss &quot;wörd&quot;/&lt;1&gt; &amp; &#39;x&#39;',
  ])('a service quotes it as %s', async (quoted) => {
    const masker = createMasker(NO_MASKING);
    await masker.action(action({ password: secret }));
    expect((await masker.answer({ error: `No ${quoted} here` })).value).toEqual({ error: 'No [masked] here' });
    expect(await masker.text(`It was ${quoted}`)).toEqual({ value: 'It was [masked]', masked: [''], cut: [] });
  });

  test('are masked before the secret, without its scheme or cookie name, and as a number', async () => {
    const { value } = await answer({
      seen: ['opensesame', 'abcdefghij', 12345678, 'short'],
      later: { authorization: 'Bearer opensesame', cookie: 'a=1; sid=abcdefghij', pin: '12345678', pwd: 'short' },
    });
    expect(value.seen).toEqual(['[masked]', '[masked]', '[masked]', 'short']);
  });

  test('are masked in the later calls of a run, if they are surely secrets', async () => {
    const runs = new RunSecrets();
    const masker = (run) => createMasker(NO_MASKING, runs.of({ run }));
    await masker('a').answer({ text: 'ADMIN_PASSWORD=Plum7tree', token: 'order-1234' });
    const later = async (run) =>
      (await masker(run).arguments({ command: './login Plum7tree order-1234' })).value.command;
    expect(await later('a')).toBe('./login [masked] order-1234');
    expect(await later('b')).toBe('./login Plum7tree order-1234');
  });

  test('are masked after a reload as they are before it, by fingerprints alone', async () => {
    const secret = fc.stringMatching(/^Plum7[\w!"é]{3,20}$/);
    const property = fc.asyncProperty(secret, fc.string(), fc.string(), async (password, before, after) => {
      const saved = new Map();
      const store = { load: async (run) => saved.get(run) ?? [], save: async (run, all) => void saved.set(run, all) };
      const masker = (runs, run = 'a') => createMasker(NO_MASKING, runs.of({ run }));
      const first = new RunSecrets(store);
      await masker(first).answer({ password });
      await masker(new RunSecrets(store)).answer({ password: 'Another9one' });
      const text = before + password + after;
      const later = { text, json: JSON.stringify({ text }), [password]: 1 };
      expect(await masker(new RunSecrets(store)).arguments(later)).toEqual(await masker(first).arguments(later));
      expect((await masker(new RunSecrets(store)).text(text)).value).not.toContain(password);
      expect((await masker(new RunSecrets(store), 'b').text(password)).value).toBe(password);
      expect(JSON.stringify([...saved])).not.toContain('Plum7');
    });
    await fc.assert(property, { seed: 20, numRuns: 200 });
  });

  test('stay in the arguments that history reads, and only there', async () => {
    const masker = createMasker({ ...NO_MASKING, keys: [['order'], ['pin']] });
    const stored = await masker.action(action({ order: 'order-1234', note: 'order-1234', pin: '4321' }));
    const answered = await masker.answer({ token: 'order-1234', order: 'order-1234' });
    expect(masker.sweep(stored).value.arguments).toEqual({ order: 'order-1234', note: '[masked]', pin: '[masked]' });
    expect(answered.value).toEqual({ token: '[masked]', order: '[masked]' });
  });

  test('never hide the operation, or the key that names the secret', async () => {
    const { value } = await createMasker(NO_MASKING).action(action({ password: 'password', api_key: 'create_refund' }));
    expect(value).toEqual(action({ password: '[masked]', api_key: '[masked]' }));
  });

  test('the finder agrees with a plain search', () => {
    const word = (minLength, maxLength) => fc.string({ unit: fc.constantFrom('a', 'b'), minLength, maxLength });
    const agrees = fc.property(fc.array(word(1, 6)), word(0, 40), (needles, text) => {
      const found = [];
      new Finder(needles).find(text, found);
      const plain = needles.flatMap((needle) =>
        [...text].flatMap((_, at) => (text.startsWith(needle, at) ? [[at, at + needle.length]] : [])),
      );
      expect(maskSpans(text, found)).toBe(maskSpans(text, plain));
    });
    fc.assert(agrees, { seed: 1, numRuns: 500 });
  });
});

describe('sweep', () => {
  test('masks a secret that only the answer showed, and moves pointers that led through it', async () => {
    const masker = createMasker(NO_MASKING);
    const stored = await masker.action(action({ opensesame: { cvc: 1 }, note: 'try opensesame' }));
    await masker.answer({ password: 'opensesame' });
    const swept = masker.sweep(stored);
    expect(swept.value.arguments).toEqual({ '[masked]': { cvc: '[masked]' }, note: 'try [masked]' });
    expect(swept.masked).toEqual(['/arguments/[masked]/cvc', '/arguments/[masked]', '/arguments/note']);
  });

  test("leaves the record's own words alone, even when they are the secret", async () => {
    const time = '2026-12-01T23:50:00.000Z';
    const masker = createMasker(NO_MASKING);
    await masker.answer({ passwords: ['approved', 'decision', 'may_refund', 'order_id', 'certificate', time] });
    const person = (word) => ({
      verdict: 'approved',
      note: word,
      name: undefined,
      decision: {
        time,
        rule: { line: 1, text: 'allow a when may_refund(order_id)' },
        values: { order_id: word },
        tried: [{ line: 1, why: `x = "${word}"` }],
        proofs: [{ facts: [['may_refund', word]], certificate: [{ holds: ['may_refund', word] }] }],
      },
    });
    const swept = masker.sweep({ value: person('approved'), masked: [], cut: [] });
    expect(swept.value).toEqual(person('[masked]'));
    expect(swept.masked).toHaveLength(5);
  });
});

describe('cutting', () => {
  test('keeps the shape and the short values, and hashes the whole masked value', async () => {
    const whole = { log: '😀'.repeat(200_000), id: 7, password: 'x', end: `${'a '.repeat(200_000)}${KEY}` };
    const { value, masked, cut } = await answer(whole);
    const text = canonicalize({ ...whole, password: '[masked]', end: whole.end.replace(KEY, '[masked]') });
    const hash = createHash('sha256').update(text).digest('hex');
    expect(cut).toEqual([{ path: '', bytes: Buffer.byteLength(text), hash }]);
    expect(value).toMatchObject({ id: 7, log: expect.stringMatching(/^😀+… [\d,]+ more characters$/u) });
    expect(masked).toEqual(['/password']);
    expect(Buffer.byteLength(JSON.stringify(value))).toBeLessThanOrEqual(ANSWER_BYTES);
  });

  test('starts just past the limit', async () => {
    expect((await answer('a'.repeat(256 * 1024 - 2))).cut).toEqual([]);
    expect((await answer('a'.repeat(256 * 1024 - 1))).cut).toHaveLength(1);
  });

  test('a long note is listed as cut', async () => {
    expect(await createMasker(NO_MASKING).text('a '.repeat(20_000))).toMatchObject({
      value: expect.stringMatching(/more characters$/),
      cut: [{ path: '', bytes: 40_002 }],
    });
  });

  test('a long list keeps its first items', async () => {
    const { value } = await answer(Array.from({ length: 50_000 }, (_, id) => ({ id })));
    expect([value[0], value.at(-1)]).toEqual([{ id: 0 }, '… 33,616 more']);
  });

  test('100,000 levels are masked and cut, also inside JSON text', async () => {
    const text = `${'{"pin":"1234","a":'.repeat(100_000)}1${'}'.repeat(100_000)}`;
    for (const given of [parseJson(text), text]) {
      const { value, cut } = await answer(given);
      expect(cut).toHaveLength(1);
      expect(pastLimit(value, ANSWER_BYTES)).toBeUndefined();
      expect(JSON.stringify(value)).not.toContain('1234');
    }
  });
});
