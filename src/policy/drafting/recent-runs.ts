import { ensure } from '../../core/policy/once';

const MOST_RUNS = 2000;
const MOST_VALUES_A_RUN = 100;

/** A read, and the argument in which it named a thing. */
export interface Lookup {
  operation: string;
  argument: string;
}

/**
 * What the latest runs have looked up. A run that has been quiet for long, and a long run's oldest lookups, are
 * forgotten. That can only make lookups seem rarer than they were.
 */
export class RecentRuns {
  /** How many runs there have been. */
  count = 0;
  private readonly runs = new Map<string, Map<string, Lookup[]>>();

  /** Makes this the latest run. */
  enter(run: string): void {
    const lookups = this.runs.get(run);
    if (!lookups) this.count++;
    this.runs.delete(run);
    this.runs.set(run, lookups ?? new Map<string, Lookup[]>());
    forgetOldest(this.runs, MOST_RUNS);
  }

  add(run: string, value: string, lookup: Lookup): void {
    const byValue = this.runs.get(run);
    if (!byValue) return;
    const known = ensure(byValue, value, () => []);
    if (!known.some(({ operation, argument }) => operation === lookup.operation && argument === lookup.argument))
      known.push(lookup);
    forgetOldest(byValue, MOST_VALUES_A_RUN);
  }

  lookupsOf(run: string, value: string): Lookup[] {
    return this.runs.get(run)?.get(value) ?? [];
  }
}

function forgetOldest(map: Map<string, unknown>, most: number): void {
  if (map.size > most) map.delete(map.keys().next().value ?? '');
}
