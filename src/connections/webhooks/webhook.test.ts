import { expect, test } from 'vitest';
import { hintOf } from './webhook';

test.each([
  ['https://hooks.example.test/services/a/b?c', 'hooks.example.test/…'],
  ['https://abcdefghijklmno.m.example.test', 'abc….m.example.test/…'],
  ['http://127.0.0.1:8080/a', '127.0.0.1:8080/…'],
])('%s is shown as %s', (url, hint) => expect(hintOf(url)).toBe(hint));
