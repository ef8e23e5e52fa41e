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
  /** What the latest run has looked up, by the value. */
  private latest = new Map<string, Lookup[]>();

  /** Makes this the latest run. */
  enter(run: string): void {
    const lookups = this.runs.get(run);
    if (lookups === this.latest) return;
    if (!lookups) this.count++;
    this.runs.delete(run);
    this.runs.set(run, (this.latest = lookups ?? new Map<string, Lookup[]>()));
    forgetOldest(this.runs, MOST_RUNS);
  }

  add(value: string, lookup: Lookup): void {
    const known = ensure(this.latest, value, () => []);
    if (!known.some(({ operation, argument }) => operation === lookup.operation && argument === lookup.argument))
      known.push(lookup);
    forgetOldest(this.latest, MOST_VALUES_A_RUN);
  }

  lookupsOf(value: string): Lookup[] {
    return this.latest.get(value) ?? [];
  }
}

export function forgetOldest(map: Map<string, unknown>, most: number): void {
  if (map.size > most) map.delete(map.keys().next().value ?? '');
}
