// Gathers what a policy's names are held against: most of it from summaries, and the rest from a sample of the lines.
import { jsonIn } from '../../core/call/intake';
import { isObject, type Json } from '../../core/call/json';
import { MASK } from '../../core/call/masked';
import { ANY_INDEX, type Path } from '../../core/call/path';
import { ensure } from '../../core/policy/once';
import type { SeenArguments, SeenJournal, SeenOperation, SeenPaths } from '../../policy/warnings/seen-arguments';
import { type Layout, recordsWith } from './match-lines';
import { allRows, keepRows, type Rows } from './match-summary';
import { argumentPaths, codesOf, type Summary } from './summary';
import { type OperationPaths, PathTally } from './summary-paths';
import { countIn, sumOfTallies, type Tally } from './tally';

const MOST_PATHS = 2000;
const LINES_AN_OPERATION = 1000;
const MOST_CHUNKS_READ = 40;
const DEEPEST_MASK = 12;

const noPaths = (): SeenPaths => ({ calls: 0, paths: new Map(), complete: true });

function addPaths(known: SeenPaths, { calls, paths, complete }: OperationPaths): void {
  known.calls += calls;
  known.complete &&= complete;
  for (const [path, count] of paths) {
    const key = JSON.stringify(path);
    const entry = known.paths.get(key);
    if (entry) entry.calls += count;
    else if (known.paths.size < MOST_PATHS) known.paths.set(key, { path, calls: count });
    else known.complete = false;
  }
}

export function addSeen(seen: SeenArguments, summary: Summary): void {
  for (const more of argumentPaths(summary)) {
    const known = ensure<string, SeenOperation>(seen, more.operation, noPaths);
    addPaths(known, more);
    if (more.errorAnswers) known.errorAnswers = (known.errorAnswers ?? 0) + more.errorAnswers;
  }
}

function* maskedPaths(value: Json, path: Path): Generator<Path> {
  if (value === MASK) yield path;
  else if (path.length > DEEPEST_MASK) return;
  else if (Array.isArray(value)) for (const item of value) yield* maskedPaths(item, [...path, ANY_INDEX]);
  else if (isObject(value))
    for (const [name, member] of Object.entries(value)) yield* maskedPaths(member, [...path, name]);
}

/** The paths start with `answer`, as an answer may be a list. */
export function seenInLines(bytes: Uint8Array, layout: Layout, rows: Rows) {
  const labels = new Set<string>();
  const tallies = new Map<string, { all: PathTally; masked: Tally }>();
  for (const { action, outcome, cut, masked } of recordsWith(['label', 'answer'], bytes, layout, rows)) {
    if (isObject(action.labels)) for (const label of Object.keys(action.labels)) labels.add(label);
    const isCut = Array.isArray(cut) && cut.some(({ path }) => path === '/outcome/answer');
    if (outcome.status !== 'ok' || outcome.answer === undefined || outcome.answer === MASK || isCut) continue;
    const answer = jsonIn(outcome.answer);
    const tally = ensure(tallies, action.operation, () => ({
      all: new PathTally(),
      masked: new Map<string, number>(),
    }));
    tally.all.add({ answer });
    const hidden = new Set(Array.from(masked ? maskedPaths(answer, ['answer']) : [], (path) => JSON.stringify(path)));
    for (const key of hidden) countIn(tally.masked, key);
  }
  const answers = Array.from(tallies, ([name, { all, masked }]) => ({ ...all.result(name), masked }));
  return { labels: [...labels], answers };
}

export class JournalSurvey {
  readonly seen = {
    recorded: new Map<string, SeenOperation>(),
    names: { agent: new Set<string>(), service: new Set<string>(), via: new Set<string>(), label: new Set<string>() },
  } satisfies SeenJournal;
  #chunksRead = 0;

  /** Gives the rows whose lines are worth reading for `addLines`: those of operations that it has seen little of. */
  addSummary(summary: Summary): Rows {
    const { recorded, names } = this.seen;
    const { entries } = summary;
    const wanted = entries.operation.map((name) => (recorded.get(name)?.calls ?? 0) < LINES_AN_OPERATION);
    addSeen(recorded, summary);
    for (const kind of ['agent', 'service', 'via'] as const) for (const name of entries[kind]) names[kind].add(name);

    const [operations, agents] = [codesOf(summary, 'operation'), codesOf(summary, 'agent')];
    const callers = entries.operation.map(
      (name) => (ensure<string, SeenOperation>(recorded, name, noPaths).agents ??= new Set()),
    );
    const rows = keepRows(allRows(summary.count), (row) => {
      const operation = (operations[row] ?? 0) - 1;
      callers[operation]?.add(entries.agent[(agents[row] ?? 0) - 1] ?? '');
      return this.#chunksRead < MOST_CHUNKS_READ && wanted[operation] === true;
    });
    if (rows.length > 0) this.#chunksRead++;
    return rows;
  }

  addLines({ labels, answers }: ReturnType<typeof seenInLines>): void {
    for (const label of labels) this.seen.names.label.add(label);
    for (const { masked, ...all } of answers) {
      const known = ensure<string, SeenOperation>(this.seen.recorded, all.operation, noPaths);
      addPaths((known.answers ??= noPaths()), all);
      known.maskedInAnswers = sumOfTallies([known.maskedInAnswers ?? new Map<string, number>(), masked]);
    }
  }
}
