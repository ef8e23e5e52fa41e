import type { SeenArguments, SeenOperation } from '../../policy/warnings/seen-arguments';
import { argumentPaths, type Summary } from './summary';

const MOST_PATHS = 2000;

export function addSeen(seen: SeenArguments, summary: Summary): void {
  for (const { operation, calls, errorAnswers, paths, complete } of argumentPaths(summary)) {
    const known: SeenOperation = seen.get(operation) ?? { calls: 0, paths: new Map(), complete: true };
    seen.set(operation, known);
    known.calls += calls;
    if (errorAnswers) known.errorAnswers = (known.errorAnswers ?? 0) + errorAnswers;
    known.complete &&= complete;
    for (const [path, count] of paths) {
      const key = JSON.stringify(path);
      const entry = known.paths.get(key);
      if (entry) entry.calls += count;
      else if (known.paths.size < MOST_PATHS) known.paths.set(key, { path, calls: count });
      else known.complete = false;
    }
  }
}
