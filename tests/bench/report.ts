// The figures beside their targets, as a Markdown table.
import { formatNumber } from '../../src/core/call/wording';

const time = (ms) =>
  ms < 10 ? `${ms.toFixed(1)} ms` : ms < 1000 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(2)} s`;
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;
const rate = (perSecond) => `${formatNumber(Number(perSecond.toPrecision(3)))}/s`;
const ratio = (value, unit) => `${value.toFixed(value < 0.1 ? 3 : 2)}${unit}`;

const atMost = (limit, unit, value, detail) => ({
  target: `≤ ${limit}${unit}`,
  figure: `${ratio(value, unit)} (${detail})`,
  met: value <= limit,
});
const atLeast = (limit, value, detail) => ({
  target: `≥ ${limit}×`,
  figure: `${ratio(value, '×')} (${detail})`,
  met: value >= limit,
});
const under = (limit, value, spell) => ({ target: `< ${spell(limit)}`, figure: spell(value), met: value < limit });
const inR = (limit, ms, { read }) => atMost(limit, ' R', ms / read.ms, time(ms));
const against = (limit, ms, base) => atMost(limit, '×', ms / base, `${time(ms)} to ${time(base)}`);
const during = ({ busy, idle }) => against(2, busy, idle);
const noted = (figure) => ({ target: '', figure });
const alone = ({ ms }, figures) => noted(inR(0, ms, figures).figure);
const peak = (figures, name) => Math.max(...Object.values(figures).map((step) => step[name] ?? 0));

function beside(limit, count, ms, peer) {
  const ours = (count * 1000) / ms;
  return atLeast(limit, ours / peer, `${rate(ours)} to ${rate(peer)}`);
}

/** Each takes one size's figures, and the figures that all sizes are compared with. */
const ROWS = {
  'R: read every segment once': (f) => noted(time(f.read.ms)),
  '… on all cores, into reused memory': (f) => alone(f.reading, f),
  'Cold open, against 1,000 records': (f, base) => against(1.5, f.open.ms, base.open.ms),
  'Cold open of the Runs view, against the Log': (f) => against(1.25, f.runs.ms, f.open.ms),
  '… to the count of runs, and to the figures above them': ({ runs }) =>
    noted(`${time(runs.counted)}, ${time(runs.glance)}`),
  'Filter on a column, to the first rows (slowest of 5)': (f) => inR(0.05, f.filter.first, f),
  'Search for a rare text or id, to the full count (slowest of 5)': (f) => inR(0.2, f.rare.ms, f),
  '… typed as soon as the Log has opened': (f) => alone(f.cold, f),
  '… reading an eighth of every fifth segment, alone': (f) => alone(f.blocks, f),
  'Search for a common word, to the full count': (f) => inR(1.5, f.common.ms, f),
  '… to the first rows': (f) => noted(time(f.common.first)),
  'Indexes, against the lines': (f) =>
    atMost(15, '%', (100 * f.derived.indexes) / f.bytes, megabytes(f.derived.indexes)),
  '… with the summaries': ({ derived: { indexes, summaries }, bytes }) =>
    atMost(15, '%', (100 * (indexes + summaries)) / bytes, megabytes(indexes + summaries)),
  'Reading and a WebCrypto digest of each line, alone': (f) => alone(f.digests, f),
  'Reading and parsing each line, alone': (f) => alone(f.parsing, f),
  'First check with its summaries, against those two together': (f) =>
    against(1.3, f.check.ms, f.digests.ms + f.parsing.ms),
  '… against a bare check, with no summary, index or proof': (f) => noted(against(0, f.check.ms, f.bare.ms).figure),
  '… that bare check, against those two together': (f) =>
    noted(against(0, f.bare.ms, f.digests.ms + f.parsing.ms).figure),
  '… reading, and making the summaries and indexes, alone': (f) =>
    noted(against(0, f.deriving.ms, f.digests.ms + f.parsing.ms).figure),
  'Check again, against `AuditLogger.verify()`': (f) => beside(1.5, f.count, f.again.ms, f.again.audit),
  '… reading and one digest a segment, alone': (f) => noted(beside(0, f.count, f.whole.ms, f.again.audit).figure),
  '… and with its summary and index': (f) => noted(beside(0, f.count, f.wholeAndDerived.ms, f.again.audit).figure),
  'Replay under 20 rules': (f) => inR(5, f.replay.ms, f),
  '… against Cedar': (f) => beside(5, f.count, f.replay.ms, f.replay.cedar),
  '… with `count` and `sum`, against without': (f) => against(2, f.history.ms, f.replay.ms),
  '… after an edit to a rule that 15% of calls meet': (f) => inR(1.3, f.edits.common, f),
  '… that 35% meet': (f) => inR(1.3, f.edits.commonest, f),
  '… that 0.5% meet': (f) => inR(0.5, f.edits.rare, f),
  'Reading all lines and parsing 15% of them, alone': (f) => alone(f.parsing15, f),
  '… and 35%': (f) => alone(f.parsing35, f),
  'Replay of 10,000 under 2,000 history rules, against 200': (_, { budgets }) => against(12, budgets.many, budgets.few),
  '… its heap, and its longest task': (_, { budgets }) => noted(`${megabytes(budgets.heap)}, ${time(budgets.longest)}`),
  'From a key in the editor to the first counts': (f) => noted(time(f.typing.first)),
  '… to those of all calls': (f) => noted(time(f.typing.all)),
  '… from first opening the editor': (f) => noted(`${time(f.typing.coldFirst)}, then ${time(f.typing.coldAll)}`),
  'Download (JSON lines)': (f) => inR(2, f.lines.ms, f),
  '… extra memory': (f) => under(100e6, f.lines.extra, megabytes),
  'Download (CSV)': (f) => inR(8, f.csv.ms, f),
  'One guarded call, against an empty journal': ({ calls }) => against(1.25, calls.one, calls.empty),
  '… under rules on answers': ({ answers }) => against(1.25, answers.one, answers.empty),
  '… during a check, against an idle one': (f) => during(f['busy-check']),
  '… during a replay': (f) => during(f['busy-replay']),
  '… during an import': (f) => during(f['busy-import']),
  '… while another program only loops on one core': (f) => noted(during(f['busy-loop']).figure),
  '100 calls at once, against one at a time': ({ batches }) => beside(5, 100, batches.hundred, 1000 / batches.one),
  'A receipt': (f) => inR(0.1, f.receipts.ms, f),
  '… the first, which builds the tree': (f) => noted(time(f.receipts.tree)),
  'A guarded call while signing, against without': ({ signing }) => against(1.1, signing.one, signing.without),
  'What the relay adds to a call': (_, { relay }) => atMost(5, ' ms', relay.way, `of ${time(relay.whole)}`),
  "A whole hook, against cc-safety-net's": (_, { relay }) => against(0.8, relay.hook, relay.peer),
  'Import of 50,000 calls, against parsing and hashing': (f) => against(4, f.import.ms, f.import.floor),
  '… a bare import, which only seals and stores, against that': (f) =>
    noted(against(0, f.import.bare, f.import.floor).figure),
  'Longest task on the main thread': (f) =>
    under(100, peak(f, 'longest'), (ms) => (ms === 0 ? 'none over 50 ms' : time(ms))),
  'JavaScript heap, with all workers': (f) => under(400e6, peak(f, 'heap'), megabytes),
  '… in every step but an import': (f) => noted(megabytes(peak({ ...f, import: {}, 'busy-import': {} }, 'heap'))),
  '… in an import, without the garbage': (f) => noted(megabytes(f['import-heap'].inUse)),
  '`journal --verify`, against `AuditLogger.verify()`': (f) => beside(1, f.count, f.verify.ms, f.verify.audit),
  '… a bare check in Node': ({ count, verify }) => noted(beside(0, count, verify.floor, verify.audit).figure),
  '… memory of `--verify`': (f) => under(200e6, f.verify.memory, megabytes),
  'Open a journal and check it, then Restore': (f) => noted(`${time(f.restore.open)}, then ${time(f.restore.ms)}`),
};

const SCALED = ['common', 'check', 'again', 'replay', 'history', 'lines', 'csv', 'verify'];

/** The targets are those of the largest size, which comes last. */
export function report(sizes, base) {
  const largest = sizes.at(-1);
  const line = (cells) => `| ${cells.join(' | ')} |`;
  const verdict = ({ met }) => (met === undefined ? '' : met ? 'met' : 'missed');
  const lines = [
    line(['', ...sizes.map(({ count }) => formatNumber(count)), 'target', '']),
    line(Array(sizes.length + 3).fill('---')),
  ];
  for (const [name, row] of Object.entries(ROWS)) {
    const last = row(largest, base);
    lines.push(line([name, ...sizes.map((figures) => row(figures, base).figure), last.target, verdict(last)]));
  }
  if (sizes.length === 2) {
    const growth = (step) => largest[step].ms / sizes[0][step].ms;
    const worst = SCALED.toSorted((a, b) => growth(b) - growth(a))[0];
    const scaled = atMost((1.2 * largest.count) / sizes[0].count, '×', growth(worst), worst);
    lines.push(line(['Time against the smaller size, at worst', '', scaled.figure, scaled.target, verdict(scaled)]));
  }
  return lines.join('\n');
}
