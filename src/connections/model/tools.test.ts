import fc from 'fast-check';
import { expect, test } from 'vitest';
import { offerTools } from './tools';

const service = (name, ...names) => ({ name, operations: names.map((name) => ({ name })) });

test('a tool keeps its name unless it is shared or would be refused', () => {
  const tools = offerTools([service('shop', 'search', 'files.read'), service('mail', 'search', 'files_read')]);
  expect(tools.map(({ name, service, operation }) => [name, service, operation])).toEqual([
    ['shop__search', 'shop', 'search'],
    ['files_read_2', 'shop', 'files.read'],
    ['mail__search', 'mail', 'search'],
    ['files_read', 'mail', 'files_read'],
  ]);
});

test('names are always distinct and acceptable', () => {
  const name = fc.string({ unit: fc.constantFrom('a', '_', '.', '2', '😀', 'x'.repeat(62)), maxLength: 3 });
  const services = fc.array(fc.tuple(name, fc.array(name)).map(([name, names]) => service(name, ...names)));
  const holds = (given) => {
    const names = offerTools(given).map(({ name }) => name);
    return new Set(names).size === names.length && names.every((name) => /^[a-zA-Z0-9_-]{1,64}$/.test(name));
  };
  fc.assert(fc.property(services, holds), { seed: 1 });
});

test('a schema is an object with properties, and no alternatives at its top', () => {
  const offered = (schema) => offerTools([{ name: 's', operations: [{ name: 'o', schema }] }])[0].schema;
  expect(offered(undefined)).toEqual({ type: 'object', properties: {} });
  expect(
    offered({ required: ['a'], properties: { a: {} }, oneOf: [{ properties: { b: {} }, required: ['b'] }] }),
  ).toEqual({ type: 'object', required: ['a', 'b'], properties: { a: {}, b: {} } });
});

test('every branch of a oneOf can still be called', () => {
  const branch = (kind, field) => ({ properties: { kind: { const: kind }, [field]: {} }, required: ['kind', field] });
  const schema = {
    $defs: { bank: branch('bank', 'iban') },
    oneOf: [branch('card', 'last4'), { $ref: '#/$defs/bank' }],
  };
  const [tool] = offerTools([{ name: 's', operations: [{ name: 'pay', schema }] }]);
  expect(tool.schema.properties).toEqual({
    kind: { anyOf: [{ const: 'card' }, { const: 'bank' }] },
    last4: {},
    iban: {},
  });
  expect(tool.schema.required).toEqual(['kind']);
  expect(tool.description).toContain('kind = "card", last4; kind = "bank", iban.');
});
