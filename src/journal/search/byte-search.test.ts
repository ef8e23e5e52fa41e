import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Probe } from './byte-search';

const letters = (limits) => fc.string({ unit: fc.constantFrom('a', 'A', 'b'), ...limits });

test('a probe finds the first place that a plain search does, and none outside its bounds', () => {
  const parts = [letters({ minLength: 1, maxLength: 40, size: 'max' }), letters({ maxLength: 70, size: 'max' })];
  const agrees = (text, around, at, start, cut) => {
    const line = around.slice(0, at) + text + around.slice(at);
    const end = Math.max(start, line.length - cut);
    const expected = line.toLowerCase().slice(0, end).indexOf(text.toLowerCase(), start);
    expect(new Probe(text).find(new TextEncoder().encode(line), start, Math.min(end, line.length))).toBe(expected);
  };
  fc.assert(fc.property(...parts, fc.nat(70), fc.nat(5), fc.nat(5), agrees), { seed: 1, numRuns: 3000 });
});
