import { ANY_INDEX } from '../../core/call/path';
import { isErrorAnswer } from '../../policy/error-answers';
import { parseRecord } from '../../core/journal/lines';
import type { JournalRecord } from '../../core/journal/record';
import { type ActTest, testAct } from '../../core/shell/act-tests';
import { requestsIn } from '../requests';
import { summarize, type Summary } from './summary';
import type { LineTest } from './filter';
import { cannotBeSyntax, textTest } from './free-text';
import { foldCase, overlap } from './letter-case';
import { keepRows, type Rows } from './match-summary';
import { allValues, isCut, lastValues, type Place, readingsOf, spellPlace } from './place';
import { Probe } from './byte-search';
import { PathTally } from './summary-paths';
import { countIn, type Tally } from './tally';
import { type Total, totalOf } from './total';
import { spelledOut } from './text-index';
import { satisfies } from './wanted';
import type { Json } from '../../core/call/json';

/** Where a summary's rows are in their bytes. */
export type Layout = Pick<Summary, 'size' | 'seqs' | 'offsets' | 'escaped' | 'unusual'>;

const BACKSLASH = 92;
const LONGEST_TALLIED = 100;
const decoder = new TextDecoder();

/** The rows that pass every test. A line is parsed only when its bytes cannot settle it. */
export function matchLines(bytes: Uint8Array, layout: Layout, rows: Rows, tests: LineTest[]): Rows {
  const checks = tests.map(prepare);
  const { offsets, unsure } = fitForProbes(
    layout,
    bytes,
    checks.flatMap(({ probes }) => probes),
  );
  return keepRows(rows, (row) => {
    const [start = 0, end = 0] = [offsets[2 * row], offsets[2 * row + 1]];
    let parse = unsure.has(row);
    for (const { probes, settles, negated } of parse ? [] : checks) {
      let at = -1;
      for (const probe of probes) if (at === -1) at = probe.find(bytes, start, end);
      if (at !== -1 && (!settles || bytes[at - 1] === BACKSLASH)) parse = true;
      else if ((at !== -1) === negated) return false;
    }
    if (!parse) return true;
    const record = parseRecord(decoder.decode(bytes.subarray(start, end)));
    return record !== undefined && checks.every(({ holds, negated }) => holds(record) !== negated);
  });
}

/** The total of the numbers at each place. */
export function totalLines(bytes: Uint8Array, layout: Layout, rows: Rows, places: Place[]): Total[] {
  const columns = places.map((place) => ({ place, found: new Array<Json>(), cut: 0, errorAnswers: 0 }));
  for (const record of recordsWith([...places.map(lastKey), 'cut'], bytes, layout, rows)) {
    for (const column of columns) {
      const values = lastValues(record, column.place).flat();
      for (const value of values) column.found.push(value);
      if (values.length === 0 && isCut(record, column.place)) column.cut++;
      if (values.length > 0 && isErrorAnswer(record.outcome)) column.errorAnswers++;
    }
  }
  return columns.map(({ found, cut, errorAnswers }) => totalOf(found, cut, errorAnswers));
}

/** How many of the rows have each short value at any of the places. */
export function tallyLines(bytes: Uint8Array, layout: Layout, rows: Rows, places: Place[]): Tally {
  const tally: Tally = new Map();
  for (const record of recordsWith(places.map(lastKey), bytes, layout, rows)) {
    const values = places.flatMap((place) => allValues(record, place).flat());
    for (const text of new Set(values.flatMap((value) => (typeof value === 'object' ? [] : String(value))))) {
      if (text.length <= LONGEST_TALLIED) countIn(tally, text);
    }
  }
  return tally;
}

/** How many of the rows have each label, and each path in their answer, as the filter spells them. */
export function tallyPlaces(bytes: Uint8Array, layout: Layout, rows: Rows): Tally {
  const roots = { label: new PathTally(), answer: new PathTally() };
  for (const { action, outcome } of recordsWith(['label', 'answer'], bytes, layout, rows)) {
    roots.label.add(action.labels);
    roots.answer.add(...[...readingsOf(outcome.answer)].flat());
  }
  const tally: Tally = new Map();
  for (const root of ['label', 'answer'] as const) {
    for (const [path, calls] of roots[root].result(root).paths) {
      if (path.at(-1) !== ANY_INDEX) tally.set(spellPlace({ root, path }), calls);
    }
  }
  return tally;
}

/** If the lines were edited since their summary was made, each row is found again by its number, or is empty. */
export function fitLayout(layout: Layout, bytes: Uint8Array): Layout {
  if (layout.size === bytes.length) return layout;
  const fresh = summarize(bytes);
  const offsets = new Uint32Array(layout.offsets.length);
  layout.seqs.forEach((seq, row) => {
    const found = fresh.seqs.indexOf(seq);
    if (found !== -1) offsets.set(fresh.offsets.subarray(2 * found, 2 * found + 2), 2 * row);
  });
  return { size: bytes.length, seqs: layout.seqs, offsets, escaped: [...layout.seqs.keys()], unusual: [] };
}

/** `unsure` are the rows in which one of the probes could miss its text. */
function fitForProbes(layout: Layout, bytes: Uint8Array, probes: Probe[]) {
  const { offsets, escaped, unusual } = fitLayout(layout, bytes);
  const met = unusual.filter(([fold]) => probes.some(({ text }) => overlap(foldCase(text), fold)));
  return { offsets, unsure: new Set([...escaped, ...met.flatMap(([, rows]) => rows)]) };
}

/** The rows' records, but for those whose bytes show that they have none of the keys. */
export function* recordsWith(keys: string[], bytes: Uint8Array, layout: Layout, rows: Rows): Generator<JournalRecord> {
  const probes = keys.map((key) => new Probe(key));
  const { offsets, unsure } = fitForProbes(layout, bytes, probes);
  for (const row of rows) {
    const [start = 0, end = 0] = [offsets[2 * row], offsets[2 * row + 1]];
    if (!unsure.has(row) && probes.every((probe) => probe.find(bytes, start, end) === -1)) continue;
    const record = parseRecord(decoder.decode(bytes.subarray(start, end)));
    if (record) yield record;
  }
}

/** `holds` is false wherever the `probes` find nothing, and true wherever they find something if it `settles`. */
function prepare(test: LineTest) {
  const { negated } = test;
  if (test.kind === 'text') {
    const probes = test.any.map((text) => new Probe(foldCase(text)));
    const settles = probes.every(({ exact }) => exact) && test.any.every(cannotBeSyntax);
    return { negated, probes, settles, holds: textTest(...test.any) };
  }
  if (test.kind === 'act') {
    const holds = (record: JournalRecord) => passesAct(test.test, record);
    return { negated, probes: [new Probe('action')], settles: false, holds };
  }
  if (test.kind === 'request') {
    const holds = (record: JournalRecord) => test.any.some((wanted) => satisfies(requestsIn(record), wanted));
    return { negated, probes: [new Probe('requests')], settles: false, holds };
  }
  const { places, any } = test;
  const holds = (record: JournalRecord) =>
    places.some((place) =>
      allValues(record, place).some((value) => any?.some((wanted) => satisfies(value, wanted)) ?? true),
    );
  const spelled = spelledOut(test);
  const probes = [...new Set(places.map((place) => spelled ?? lastKey(place)))].map((text) => new Probe(text));
  return { negated, probes, settles: false, holds };
}

/** As in an `ask` or a `block` rule, what cannot be told counts, unless the test is `surely`. */
function passesAct(test: ActTest, { action, person }: JournalRecord): boolean {
  const calls = person?.arguments === undefined ? [action] : [action, { ...action, arguments: person.arguments }];
  try {
    return calls.some((call) => testAct(test, call).holds !== false);
  } catch {
    // A damaged record does not tell what the call did.
    return !test.surely;
  }
}

export function lastKey({ root, path }: Place): string {
  return path.findLast((step) => typeof step === 'string') ?? root;
}
