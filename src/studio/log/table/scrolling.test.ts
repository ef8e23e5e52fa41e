import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ROW_HEIGHT, scrolling } from './scrolling';

test('any row of up to ten million can be brought wholly into view, from anywhere', () => {
  const size = fc.oneof(fc.integer({ min: 1, max: 100 }), fc.integer({ min: 1, max: 10_000_000 }));
  const part = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(size, fc.integer({ min: 100, max: 2000 }), part, part, (rows, room, from, to) => {
      const row = Math.round(to * (rows - 1));
      const { height } = scrolling(rows, room, 0);
      const scrollTop = scrolling(rows, room, Math.floor(from * height)).scrollTopFor(row);
      const { start, end, topOf } = scrolling(rows, room, scrollTop);
      expect(height).toBeLessThan(16_000_000);
      expect(scrollTop).toBeLessThanOrEqual(Math.max(0, height - room) + 1);
      expect([start <= row, row < end, end - start < room / ROW_HEIGHT + 32]).toEqual([true, true, true]);
      expect(topOf(row)).toBeGreaterThanOrEqual(scrollTop - 1);
      expect(topOf(row) + ROW_HEIGHT).toBeLessThanOrEqual(scrollTop + room + 1);
    }),
    { seed: 4, numRuns: 500 },
  );
});
