import { type Chain, EMPTY_CHAIN } from '../../core/journal/chain';
import type { Origin } from '../../core/journal/source';
import type { Span } from '../../core/journal/state';
import type { Evidence, Verdict } from '../../core/journal/verify';
import { type BadPolicy, checkpointFinding, type Context, describe, policySentence } from './describe';
import { type Fault, faultsIn } from './faults';
import { blameLinks } from './links';
import type { ChunkNotes, PolicyUse } from './notes';
import { numberRows } from './numbering';
import { type Order, orderRows } from './order';
import { type ChainResult, type Finding, numbersOf } from './result';
import { at, type Columns, isAsSealed, isUnreadable, isUntrusted, RowFlag, Rows } from './rows';

/** The faults that say nothing against what a record holds. */
const OF_PLACE: ReadonlySet<Fault['kind']> = new Set(['missing', 'moved', 'swapped', 'repeated', 'policy']);

/** A result holds this many findings, and counts the rest. */
export const MOST_FINDINGS = 1000;

const UNEXPLAINED: Finding = {
  kind: 'changed',
  text: 'The records do not form one chain, though no one of them can be blamed.',
  place: '',
};

export interface Conclusion {
  result: ChainResult;
  /** Every finding, made as it is asked for. */
  everyFinding: () => Generator<Finding>;
}

/** Takes the notes on a journal's chunks in order, then says where and how it is broken. */
export class Blame {
  readonly #evidence: Evidence;
  readonly #chunks: { origin: Origin; firstRow: number; columns: Columns; follows: boolean }[] = [];
  readonly #policies = new Map<string, PolicyUse>();
  readonly #whyWrong = new Map<number, string>();
  readonly #proofs = { proved: 0, uncheckedSteps: 0 };
  #count = 0;
  #lastHash: string | undefined;

  constructor(evidence: Evidence) {
    this.#evidence = evidence;
    this.#lastHash = (evidence.chain ?? EMPTY_CHAIN).start.prev;
  }

  add(notes: ChunkNotes, origin: Origin): void {
    const { columns, firstPrev } = notes;
    if (columns.line.length === 0) return;
    for (const [hash, { row, count }] of notes.policies) {
      const use = this.#policies.get(hash);
      if (use) use.count += count;
      else this.#policies.set(hash, { row: this.#count + row, count });
    }
    for (const [row, why] of notes.whyWrong) {
      if (this.#whyWrong.size < MOST_FINDINGS) this.#whyWrong.set(this.#count + row, why);
    }
    this.#proofs.proved += notes.proved;
    this.#proofs.uncheckedSteps += notes.uncheckedSteps;
    const follows = firstPrev !== undefined && firstPrev === this.#lastHash;
    this.#chunks.push({ origin, firstRow: this.#count, columns, follows });
    this.#count += columns.line.length;
    this.#lastHash = notes.lastHash;
  }

  /** The result has the verdict that it is given. `newer` is a kind of `broken`, with a remedy. */
  explain(verdict: Verdict): Conclusion {
    const { chain, checkpoint, policies, filtered } = this.#evidence;
    const rows = new Rows(this.#chunks.map(({ columns }) => columns));
    for (const { firstRow, follows } of this.#chunks) if (follows) rows.flag(firstRow, RowFlag.follows);
    // A whole journal has no row to blame.
    const order = verdict === 'whole' ? undefined : blameRows(rows, chain);
    const partner = order?.partner ?? new Uint32Array();

    const locate = (row: number) => this.#locate(rows, row);
    const badPolicies = this.#badPolicies(rows);
    const sameFile = (row: number, other: number) => locate(row).file === locate(other).file;
    const faults = () => (order ? faultsIn({ rows, sorted: order.sorted, chain, badPolicies, sameFile }) : []);
    const context: Context = { rows, partner, badPolicies, whyWrong: this.#whyWrong, locate };
    const isGap = ({ kind }: Fault) => filtered === true && kind === 'missing';

    const ofFiles = this.#findingsOfFiles();
    const result: ChainResult = {
      verdict,
      ...extentOf(rows, (chain ?? EMPTY_CHAIN).start.seq),
      ...this.#proofs,
      gaps: 0,
      total: ofFiles.length,
      missing: 0,
      findings: ofFiles.slice(0, MOST_FINDINGS),
      changed: [],
    };
    if (chain) {
      result.start = chain.start.seq;
      result.started = chain.started;
      result.period = chain.period;
      result.head = { seq: chain.head.seq, held: holds(rows, RowFlag.holdsHead) };
    }
    if (policies) result.policies = [...this.#policies.keys()].filter((hash) => policies.sound.has(hash)).length;

    // A table shows each line as it describes itself, so lines are named by that.
    const named = { claimed: new Array<number>(), hash: new Array<number>(), finding: new Array<number>() };
    const name = (row: number) => {
      const claimed = rows.claimed(row);
      if (claimed === undefined) return;
      named.claimed.push(claimed);
      named.hash.push(rows.hash(row));
      named.finding.push(result.total);
    };
    let newer = 0;
    let checkpointNamed = false;
    for (const fault of faults()) {
      if (isGap(fault)) {
        result.gaps++;
        continue;
      }
      if (fault.kind === 'missing') result.missing++;
      else fault.rows.forEach(name);
      if (fault.kind === 'swapped') name(at(partner, at(fault.rows, 0)));
      if (++result.total <= MOST_FINDINGS) result.findings.push(describe(fault, context));
      if (fault.kind === 'newer') newer++;
      if (checkpoint) checkpointNamed ||= saysNotAsSealed(fault, checkpoint.seq);
      if (fault.kind === 'missing' || OF_PLACE.has(fault.kind)) continue;
      for (const row of fault.rows) {
        for (const seq of [fault.numbers && rows.seq(row), rows.claimed(row)]) if (seq) addTo(result.changed, seq);
      }
    }
    result.named = {
      claimed: new Float64Array(named.claimed),
      hash: new Uint32Array(named.hash),
      finding: new Uint32Array(named.finding),
    };

    const last: Finding[] = [];
    if (checkpoint) {
      const { seq } = checkpoint;
      const row = rows.find((each) => rows.seq(each) === seq && !rows.has(each, RowFlag.stray));
      const isLastRemoved = row === undefined && chain?.start.seq === seq + 1;
      const tooOld = row === undefined && !isLastRemoved && seq < (chain?.start.seq ?? result.first);
      const held = isLastRemoved ? chain.start.prev === checkpoint.hash : holds(rows, RowFlag.holdsCheckpoint);
      const state = held ? 'held' : tooOld ? 'too-old' : 'not-held';
      result.checkpoint = { seq, state };
      if (state === 'not-held' && !checkpointNamed) {
        last.push(checkpointFinding(seq, numbersOf(result), row === undefined ? undefined : locate(row)));
      }
    }
    if (verdict === 'broken' && result.total + last.length === 0) last.push(UNEXPLAINED);
    result.total += last.length;
    result.findings.push(...last);
    if (verdict === 'broken' && newer === result.total) result.verdict = 'newer';

    function* everyFinding(): Generator<Finding> {
      yield* ofFiles;
      for (const fault of faults()) if (!isGap(fault)) yield describe(fault, context);
      yield* last;
    }
    return { result, everyFinding };
  }

  /** Those that name no record: an unreadable `chain.json`, and altered policies that no record uses. */
  #findingsOfFiles(): Finding[] {
    const { chainProblem, policies } = this.#evidence;
    const findings: Finding[] =
      chainProblem === undefined ? [] : [{ kind: 'unreadable', text: chainProblem, place: '' }];
    for (const hash of policies?.altered ?? []) {
      if (this.#policies.has(hash)) continue;
      const text = policySentence({ hash, count: 0, problem: this.#problemOf(hash) }, 'none of these records');
      findings.push({ kind: 'policy', text, place: '' });
    }
    return findings;
  }

  /** An absent policy that only one rewritten record names is part of that record's fault. */
  #badPolicies(rows: Rows): Map<number, BadPolicy> {
    const { policies } = this.#evidence;
    const bad = new Map<number, BadPolicy>();
    for (const [hash, { row, count }] of this.#policies) {
      if (!policies || policies.sound.has(hash)) continue;
      const problem = this.#problemOf(hash);
      if (problem !== 'absent' || count > 1 || isAsSealed(rows.condition(row))) bad.set(row, { hash, count, problem });
    }
    return bad;
  }

  #problemOf(hash: string): BadPolicy['problem'] {
    if (this.#evidence.policiesNotUtf8?.includes(hash)) return 'not-utf8';
    return this.#evidence.policies?.altered.has(hash) ? 'altered' : 'absent';
  }

  #locate(rows: Rows, row: number): Origin & { line: number } {
    let [low, high] = [0, this.#chunks.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (at(this.#chunks, middle).firstRow <= row) low = middle;
      else high = middle - 1;
    }
    const { day, file, line = 1 } = at(this.#chunks, low).origin;
    return { day, file, line: line + rows.line(row) };
  }
}

function blameRows(rows: Rows, chain: Chain | undefined): Order {
  numberRows(rows, chain);
  const order = orderRows(rows);
  blameLinks(rows, order.chosen, chain);
  return order;
}

function extentOf(rows: Rows, start: number): Pick<ChainResult, 'records' | 'first' | 'last' | 'early'> {
  let [records, first, last, early] = [0, Infinity, 0, 0];
  for (let row = 0; row < rows.count; row++) {
    if (isUnreadable(rows.condition(row)) || rows.has(row, RowFlag.stray)) continue;
    const seq = rows.seq(row);
    if (seq < start) {
      early++;
      continue;
    }
    records++;
    first = Math.min(first, seq);
    last = Math.max(last, seq);
  }
  return { records, first: Math.min(first, last), last, early };
}

function holds(rows: Rows, anchor: typeof RowFlag.holdsHead | typeof RowFlag.holdsCheckpoint): boolean {
  return rows.find((row) => rows.has(row, anchor) && rows.isTrusted(row)) !== undefined;
}

/** Whether the fault already says that this record is gone, or is not as it was sealed. */
function saysNotAsSealed({ kind, numbers }: Fault, seq: number): boolean {
  const says = kind === 'missing' || kind === 'rehashed' || kind === 'relinked' || isUntrusted(kind);
  return says && numbers !== undefined && numbers.first <= seq && seq <= numbers.last;
}

function addTo(spans: Span[], seq: number): void {
  const open = spans.at(-1);
  if (open && open[0] <= seq && seq <= open[1] + 1) open[1] = Math.max(open[1], seq);
  else spans.push([seq, seq]);
}
