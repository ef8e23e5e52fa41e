import { expect, test } from 'vitest';
import { heldJson } from './held-json';

test('a text that spells an object or a list is read', () => {
  expect(heldJson(' {"id": "12345678901234567890", "seats": [1]}')).toEqual({ id: '12345678901234567890', seats: [1] });
});

test.each(['100', '"quoted"', '[masked]', '{"cut": "sho', '{"id": 12345678901234567890}', { a: 1 }])(
  '%j is left as it is',
  (value) => expect(heldJson(value)).toBeUndefined(),
);
