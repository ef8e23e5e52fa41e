import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, sampleRecord } from '../../../tests/sample-records';
import { summarize } from './summary';
import { argumentTerm, columnTerm, narrowTime, toggleTerm } from './edit';
import { parseFilter } from './filter';
import { textTest } from './free-text';
import { matchLines, totalLines } from './match-lines';
import { allRows, matchSummary } from './match-summary';
import { quoted } from '../../core/call/visible';
import { formatTotal } from './total';

const NOW = Date.UTC(2026, 11, 1, 6);
const refund = (args) => ({ operation: 'create_refund', run: 'Ticket 7', arguments: args });
const records = [
  sampleRecord(1, {
    action: { arguments: { order_id: 'o-1', url: 'https://a.example/x', date: '2026-05-20T10:00' } },
    outcome: { status: 'ok', answer: { name: 'Zoë 张', says: 'line\none "quoted" C:\\dir' } },
  }),
  sampleRecord(2, { action: refund({ order_id: 'o-10', amount: 100, tags: ['a', 'b'], items: [{ price: 5 }] }) }),
  sampleRecord(3, {
    action: refund({ amount: 30000, 'odd key': true, agent: 'inner' }),
    decision: { effect: 'ask', rule: { line: 9, text: 'ask create_refund when amount > 0' } },
    person: {
      verdict: 'approved',
      name: 'ana',
      arguments: { amount: 250 },
      decision: { effect: 'block', by: 'default' },
    },
    outcome: { status: 'not-sent' },
    webhooks: ['ops', 'security'],
  }),
  sampleRecord(4, {
    action: { agent: 'Mailer', service: 'mail', operation: 'send', arguments: { amount: '5000', status: 'ΟΔΟΣ' } },
    policy: { name: 'other', hash: 'ab12'.repeat(16) },
    decision: { rule: { line: 4, text: 'allow * when true' } },
    imported: { format: 'x', file: 'f.json' },
  }),
];

function find(text, bytes = bytesOf(records), summary = summarize(bytes)) {
  const { filter, problems } = parseFilter(text, NOW);
  expect(problems).toEqual([]);
  const rows = matchLines(bytes, summary, matchSummary(summary, filter.summary), filter.line);
  return Array.from(rows, (row) => summary.seqs[row]);
}

test.each([
  ['', [1, 2, 3, 4]],
  ['decision:ask', [3]],
  ['Decision:Blocked', [3]],
  ['-decision:block', [1, 2, 4]],
  ['by:default', [3]],
  ['agent:mailer', [4]],
  ['agent:"mailer"', []],
  ['operation:get_order operation:send', [1, 4]],
  ['operation:get_*,*fund -service:mail', [1, 2, 3]],
  ['run:“Ticket 7”', [2, 3]],
  ['-run:*', [1, 4]],
  ['rule:9', [3]],
  ['rule:"allow *"', [1, 2, 4]],
  ['rule:="allow *"', [1, 2]],
  ['policy:other', [4]],
  ['policy:ab12ab', [4]],
  ['policy:support@ec62a3ed', [1, 2, 3]],
  ['verdict:approved approver:ana outcome:not_sent webhook:security is:changed is:live', [3]],
  ['is:imported', [4]],
  ['since:3h', [3, 4]],
  ['until:2026-12-01T02:00Z', [1, 2]],
  ['#2', [2]],
  ['seq:2..3', [2, 3]],
  ['amount:>100', [3, 4]],
  ['amount>=100 amount<1,000', [2, 3]],
  ['amount:100.0', [2]],
  ['amount:!=100', [1, 3, 4]],
  ['order_id:O-1', [1]],
  ['order_id:o-1*', [1, 2]],
  ['tags:b items[*].price:5 items[0].price:5 items.price:5', [2]],
  ['args["odd key"]:true args.agent:inner', [3]],
  ['date:>=2026-05-20 date:<=2026-05-20', [1]],
  ['-has:amount', [1]],
  ['has:constructor', []],
  ['REFUND -ana', [2]],
  ['https://a.example/x', [1]],
  ['"zoË 张"', [1]],
  ['οδος', [4]],
  ['"one \\"quoted\\" C:\\dir"', [1]],
  ['none', []],
  ['status', [4]],
  ['effect', []],
  ['cafe', []],
  ['0003cafe1', [3]],
  ['30000', [3]],
])('%s finds %j', (text, seqs) => expect(find(text)).toEqual(seqs));

test.each([
  ['agent:shop decision:blok', 'decision:blok', 'Use allow, ask or block'],
  ['amount:>much', 'amount:>much', 'not a number'],
  ['amount:1,000', 'amount:1,000', 'Write 1000 for one'],
  ['agent: shop', 'agent:', 'needs a value'],
  ['amount > 100', '>', 'no spaces'],
  ['amount >=100', '>=100', 'no spaces'],
  ['agent:a AND amount:1', 'AND', 'every term'],
  ['agent:a or agent:b "or" <b> or', 'or', 'either'],
  ['NOT refund not', 'NOT', '-service:mail'],
  ['NOT agent:a not', 'NOT agent:a', 'write -agent:a'],
  ['not outcome:error', 'not outcome:error', 'write -outcome:error'],
  ['not found without has:amount', 'without has:amount', 'write -has:amount'],
  ['- outcome:error', '- outcome:error', 'write -outcome:error'],
  ['does:"loose work"', 'does:"loose work"', 'Did you mean does:"lose work"?'],
  ['runs:""', 'runs:""', 'empty'],
  ['writes:>5', 'writes:>5', 'args.writes'],
  ['a "b c', '"b c', 'never closed'],
  ['since:01/02/2026', 'since:01/02/2026', '2026-01-02 or 2026-02-01'],
])('%s is refused at its bad term', (text, term, reason) => {
  const [{ from, to, message }, ...others] = parseFilter(text, NOW).problems;
  expect([text.slice(from, to), others]).toEqual([term, []]);
  expect(message).toContain(reason);
});

test('finds text that another writer escaped', () => {
  const line = JSON.stringify(records[0]).replace('ë', '\\u00eb').replaceAll('/', '\\/');
  const bytes = new TextEncoder().encode(line);
  expect([find('zoë', bytes), find('example/x', bytes), find('u00eb', bytes)]).toEqual([[1], [1], []]);
});

test('finds an accented letter whether or not its accent is a character of its own', () => {
  const bytes = new TextEncoder().encode(JSON.stringify(records[0]).normalize('NFD'));
  expect([find('ZOË', bytes), find('zoë'.normalize('NFD'))]).toEqual([[1], [1]]);
});

test('reads lines that were edited after their summary was made', () => {
  expect(find('amount:>0', bytesOf([records[0], records[2], records[3]]), summarize(bytesOf(records)))).toEqual([3, 4]);
});

const tricky = fc.string({
  unit: fc.constantFrom(...'anNtrue1 -*,:."“\\\n/{ßẞİıiΣςσ张😀\u202e'),
  minLength: 1,
  maxLength: 6,
});

test('a search of the bytes finds just what a search of the parsed records does', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(tricky, tricky), { maxLength: 20 }), tricky, (pairs, long) => {
      const some = pairs.map(([key, value], seq) =>
        sampleRecord(seq, { action: { arguments: { [key]: [value, true] } } }),
      );
      for (const text of [long, Array.from(long).slice(0, 2).join('')]) {
        expect(find(quoted(text), bytesOf(some))).toEqual(
          some.filter(textTest(text, quoted(text).slice(1, -1))).map(({ seq }) => seq),
        );
      }
    }),
    { seed: 2, numRuns: 500 },
  );
});

test('a click on any value finds its record, and a second click undoes it', () => {
  fc.assert(
    fc.property(tricky, tricky, (key, value) => {
      const bytes = bytesOf([records[0], sampleRecord(9, { action: { agent: value, arguments: { [key]: value } } })]);
      for (const term of [argumentTerm([key], value), columnTerm('agent', value)]) {
        expect(find(toggleTerm('is:live', term), bytes)).toEqual([9]);
        expect(toggleTerm(toggleTerm('is:live', term), term)).toBe('is:live');
      }
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('a range of time never widens the one before it, and holds its start but not its end', () => {
  const [start, end] = [records[1].time, records[3].time].map(Date.parse);
  expect(find(narrowTime('since:9h is:live', { start, end }, NOW))).toEqual([2, 3]);
  expect(find(narrowTime('since:210m', { start, end }, NOW))).toEqual([3]);
});

test('a total is exact, uses the approver’s arguments and counts what is not a number', () => {
  const more = [0.1, 0.2, 9e15, 1e21, -1e-7, 'none'].map((amount) =>
    sampleRecord(9, { action: { arguments: { amount } } }),
  );
  const bytes = bytesOf([...records, ...more]);
  const [total] = totalLines(bytes, summarize(bytes), allRows(10), [{ root: 'arguments', path: ['amount'] }]);
  expect([formatTotal(total), total.numbers, total.others]).toEqual(['1,000,009,000,000,000,005,350.2999999', 8, 1]);
});
