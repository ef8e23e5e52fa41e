// What a run's row says, from summaries alone.
import { ensure } from '../../core/policy/once';
import type { Rows } from '../search/match-summary';
import { codesOf, columnReader, type Summary } from '../search/summary';
import type { Column } from '../search/summary-columns';

/** What is counted of a run. The policy only `would` have stopped an imported call. */
export type Count = 'failed' | 'blocked' | 'wouldBlock' | 'asked' | 'wouldAsk';

/** Where a call is: the index of its chunk among those given, and its row. */
export interface CallAt {
  chunk: number;
  row: number;
  time: number;
  seq: number;
}

export interface RunFigures {
  run: string;
  calls: number;
  counts: Record<Count, number>;
  agents: Set<string>;
  projects: Set<string>;
  /** When its first and last calls were made. Infinity and -Infinity if none has a time of its own. */
  start: number;
  end: number;
  firstCall?: CallAt;
  firstRequest?: CallAt;
}

/** The calls that these terms match are questions. One that a remembered approval covered was put to nobody. */
export const QUESTIONS = 'decision:ask -verdict:approved-earlier';

export const isQuestion = (decisions: string[], [verdict]: string[]) =>
  decisions.includes('ask') && verdict !== 'approved-earlier';

/** The runs that these rows belong to, the one with the last row first, and how many rows belong to none. */
export function runsIn(summary: Summary, rows: Rows): { runs: string[]; withoutRun: number } {
  const codes = codesOf(summary, 'run');
  const named = rows.map((row) => codes[row] ?? 0).filter((code) => code > 0);
  const runs = Array.from(new Set(named.reverse()), (code) => summary.entries.run[code - 1] ?? '');
  return { runs, withoutRun: rows.length - named.length };
}

const earlier = (known: CallAt | undefined, call: CallAt) =>
  known && (known.time - call.time || known.seq - call.seq) < 0 ? known : call;

/** Adds up some runs from every chunk that has calls of theirs, in any order. */
export class RunTally {
  readonly figures = new Map<string, RunFigures>();

  constructor(private readonly wanted: ReadonlySet<string>) {}

  add(summary: Summary, chunk: number): void {
    if (!summary.entries.run.some((run) => this.wanted.has(run))) return;
    const read = (column: Column) => columnReader(summary, column);
    const [runOf, agentOf, projectOf, kindsOf] = [read('run'), read('agent'), read('cwd'), read('is')];
    const [decisionsOf, verdictOf] = [read('decision'), read('verdict')];
    const requests = new Set(summary.requests);
    for (let row = 0; row < summary.count; row++) {
      const [run] = runOf(row);
      if (run === undefined || !this.wanted.has(run)) continue;
      const figures = ensure(this.figures, run, () => noFigures(run));
      const [{ counts }, imported] = [figures, kindsOf(row).includes('imported')];
      figures.calls++;
      if (kindsOf(row).includes('failure')) counts.failed++;
      if (decisionsOf(row).includes('block')) counts[imported ? 'wouldBlock' : 'blocked']++;
      if (isQuestion(decisionsOf(row), verdictOf(row))) counts[imported ? 'wouldAsk' : 'asked']++;
      for (const agent of agentOf(row)) figures.agents.add(agent);
      for (const project of projectOf(row)) figures.projects.add(project);

      const call = { chunk, row, time: summary.times[row] ?? NaN, seq: summary.seqs[row] ?? 0 };
      figures.firstCall = earlier(figures.firstCall, call);
      if (requests.has(row)) figures.firstRequest = earlier(figures.firstRequest, call);
      if (kindsOf(row).includes('untimed')) continue;
      if (call.time < figures.start) figures.start = call.time;
      if (call.time > figures.end) figures.end = call.time;
    }
  }
}

function noFigures(run: string): RunFigures {
  const counts = { failed: 0, blocked: 0, wouldBlock: 0, asked: 0, wouldAsk: 0 };
  return { run, calls: 0, counts, agents: new Set(), projects: new Set(), start: Infinity, end: -Infinity };
}
