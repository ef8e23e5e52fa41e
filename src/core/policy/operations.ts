import { once } from './once';
import type { Named } from './policy';
import { matchesParts } from '../text/wildcards';

const matcher = once((patterns: Named[]) => {
  const names = patterns.map(({ name }) => name);
  if (names.includes('*')) return () => true;
  const exact = new Set(names);
  const wild = names.filter((name) => name.includes('*')).map((name) => name.split('*'));
  return (operation: string) => exact.has(operation) || wild.some((parts) => matchesParts(operation, parts));
});

/** Whether one of the patterns names this operation. */
export function covers(patterns: Named[], operation: string): boolean {
  return matcher(patterns)(operation);
}

const MOST_REMEMBERED = 2000;

/** Finds the items that are for an operation. Agents choose operations' names, so only so many are remembered. */
export function byOperation<Item extends { operations: Named[] }>(items: Item[]): (operation: string) => Item[] {
  const known = new Map<string, Item[]>();
  return (operation) => {
    let found = known.get(operation);
    if (!found) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      found = items.filter(({ operations }) => covers(operations, operation));
      known.set(operation, found);
    }
    return found;
  };
}
