// Every figure of the Log against a plain computation that shares no code with it.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findSeqs } from '../../../tests/finding';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { hasShared, shared } from '../../../tests/shared-files';
import { importingJournal } from '../../../tests/transcripts';
import { narrowTime } from '../../journal/search/edit';
import { facetOf } from '../../journal/search/facet';
import { parseFilter, timeRangeOf } from '../../journal/search/filter';
import { barsToDraw, LAYERS } from '../../journal/search/histogram';
import { readPlace } from '../../journal/search/place';
import { summarize } from '../../journal/search/summary';
import { formatTotal } from '../../journal/search/total';
import { overviewOf } from './overview';
import { Search } from './search';
import { totalsOf } from './totals';

const control = { signal: new AbortController().signal, progress() {} };
const NOW = Date.parse('2026-12-26T12:00Z');

async function figuresOf(records, text, zone) {
  const chunks = [records.slice(0, 5), records.slice(5)].map((some, id) => {
    const bytes = bytesOf(some);
    const summary = summarize(bytes);
    return { ...summary, id: String(id), blob: new Blob([bytes]), summary: async () => summary };
  });
  const { filter, problems } = parseFilter(text, NOW, zone);
  expect(problems).toEqual([]);
  const search = new Search(filter);
  await search.run(chunks, control);
  const matches = search.matches(chunks);
  const { facets, histogram } = await overviewOf(matches, control.signal, zone);
  return {
    count: matches.reduce((sum, { rows }) => sum + rows.length, 0),
    facets,
    step: histogram?.scale.step,
    bars: histogram ? barsToDraw(histogram.bars, histogram.scale, timeRangeOf(filter), 0) : [],
    totals: await totalsOf(matches, ['amount', 'answer.paid'].map(readPlace), control),
  };
}

const call = fc.record({
  share: fc.integer({ min: -1000, max: 1000 }),
  effect: fc.constantFrom('allow', 'ask', 'block'),
  second: fc.constantFrom(undefined, 'allow', 'ask', 'block'),
  imported: fc.boolean(),
  agent: fc.constantFrom('ana', 'Ana', 'bo'),
  cents: fc.integer({ min: 0, max: 99_999 }),
  asText: fc.boolean(),
});

const isApproved = ({ effect, second, imported }) => effect === 'ask' && second && !imported;
const effectOf = (each) => (isApproved(each) && each.second === 'block' ? 'block' : each.effect);
const layerOf = (each) => (each.imported && each.effect !== 'allow' ? `would ${each.effect}` : effectOf(each));

function recordOf(each, index) {
  const { time, effect, second, imported, agent, cents, asText } = each;
  const amount = asText ? (cents / 100).toFixed(2) : cents / 100;
  return sampleRecord(index + 1, {
    action: { agent, time: new Date(time).toISOString(), arguments: { amount } },
    decision: { effect },
    outcome: { status: 'ok', answer: asText ? JSON.stringify({ paid: amount }) : { paid: amount } },
    ...(imported && { imported: { format: 'x', file: 'f' } }),
    ...(isApproved(each) && { person: { verdict: 'approved', decision: { effect: second } } }),
  });
}

// Each zone at a change of its clocks: by an hour, by half an hour, at midnight, and not at all.
test.each([
  ['America/New_York', '2026-11-01T06:00Z'],
  ['Europe/Kyiv', '2026-03-29T01:00Z'],
  ['Australia/Lord_Howe', '2026-10-03T15:30Z'],
  ['America/Santiago', '2026-09-06T04:00Z'],
  ['Asia/Kathmandu', '2026-06-01T00:00Z'],
  ['UTC', '2026-06-01T00:00Z'],
])('count, facets, histogram and totals are right in %s', { timeout: 60_000 }, async (zone, change) => {
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone: zone, dateStyle: 'short' });
  const dayOf = (time) => format.format(time);
  const calls = fc.array(call, { minLength: 1, maxLength: 14 });
  const property = fc.asyncProperty(
    calls,
    fc.constantFrom(3, 40, 200, 900),
    fc.nat(400),
    async (some, hours, least) => {
      const all = some.map((each) => ({ ...each, time: Date.parse(change) + each.share * hours * 3600 }));
      const records = all.map(recordOf);
      const since = dayOf(all[0].time);
      const text = `since:${since} amount:>=${least}`;
      const kept = all.filter(({ time, cents }) => dayOf(time) >= since && cents >= least * 100);
      const { count, facets, step, bars, totals } = await figuresOf(records, text, zone);
      const found = (filter) => findSeqs(filter, records, NOW, zone).length;
      const sum = (counts) => counts.reduce((total, each) => total + each, 0);

      expect(count).toBe(kept.length);
      const total = (sum(kept.map(({ cents }) => cents)) / 100).toLocaleString('en-US');
      expect(totals.map(formatTotal)).toEqual([total, total]);

      for (const [column, valueOf] of Object.entries({ decision: effectOf, agent: ({ agent }) => agent })) {
        const { counts, termFor } = facetOf(column, facets.get(column));
        expect(sum([...counts.values()])).toBe(count);
        for (const [value, calls] of counts) {
          const plain = kept.filter((each) => valueOf(each) === value).length;
          expect([calls, found(`${text} ${termFor(value)}`)]).toEqual([plain, plain]);
        }
      }

      expect(sum(bars.flatMap(({ counts }) => counts))).toBe(count);
      for (const { start, end, counts } of bars.filter(({ counts }) => counts.length > 0)) {
        const inside = kept.filter(({ time }) => time >= start && time < end);
        expect(counts).toEqual(LAYERS.map((layer) => inside.filter((each) => layerOf(each) === layer).length));
        expect(found(narrowTime(text, { start, end }, NOW, zone))).toBe(inside.length);
        if (step <= 86_400_000) expect(dayOf(end - 1)).toBe(dayOf(start));
        if (step >= 86_400_000) expect(dayOf(start - 1)).not.toBe(dayOf(start));
      }
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 25 });
});

describe.skipIf(!hasShared)('the shared cases', () => {
  async function imported(name) {
    const journal = importingJournal();
    await journal.add([readFileSync(shared(`cases/search/${name}`))]);
    return journal.records;
  }

  test('escaped-unicode', async () => {
    const records = await imported('escaped-unicode.jsonl');
    expect(['東京', 'Київ', '大阪'].map((text) => findSeqs(text, records))).toEqual([[1], [2], [3]]);
  });

  test('clock-change', async () => {
    const { bars } = await figuresOf(await imported('clock-change.json'), '', 'America/New_York');
    const callsOn = (day) => {
      const start = Date.parse(`2026-10-${day}T00:00-04:00`);
      const those = bars.filter((bar) => bar.start >= start && bar.end <= start + 86_400_000);
      return those.flatMap(({ counts }) => counts).reduce((sum, calls) => sum + calls, 0);
    };
    expect([19, 20, 21].map(callsOn)).toEqual([0, 2, 2]);
  });

  test.each([
    [1, ['until:<2026-12-02', 'since:<2026-12-02']],
    [2, ['since:>2026-12-02', 'until:>2026-12-02']],
    [3, ['since:2026-12-02 14:30', 'date:2026-12-02..2026-12-03', 'amount:400..200']],
    [4, ['amount:200..', 'amount:..400', 'amount:100..200,400..500']],
    [5, ['since:"Dec 1" until:"Dec 31"']],
  ])('four-days has %i calls for %j', async (calls, filters) => {
    const records = await imported('four-days.json');
    for (const text of filters) expect(findSeqs(text, records, NOW, 'UTC')).toHaveLength(calls);
  });
});
