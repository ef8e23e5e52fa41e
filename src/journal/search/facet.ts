// A column's tally as values to tick. The term for each value finds exactly the calls that it counts.
import { columnTerm, exactly } from './edit';
import { countedEffect, fieldNamed } from './fields';
import { parseFilter } from './filter';
import type { Column } from './summary-columns';
import { countIn, type Tally } from './tally';
import { splitWords, type Term, termsOf } from './terms';
import { foldCase } from './letter-case';
import { satisfies } from './wanted';

export interface Facet {
  counts: Tally;
  termFor: (value: string) => string;
}

export function facetOf(column: Column, tally: Tally): Facet {
  if (column !== 'decision') {
    const hasTwin = twinsIn(tally, foldCase);
    const needsQuotes = (value: string) => column !== 'rule' && hasTwin(value) && !value.includes('\\');
    return {
      counts: tally,
      termFor: (value) => (needsQuotes(value) ? `${column}:${exactly(value)}` : columnTerm(column, value)),
    };
  }
  const counts: Tally = new Map();
  const alsoElsewhere = new Set<string>();
  for (const [both, calls] of tally) {
    const effects = both.split(' ');
    const counted = countedEffect(effects) ?? both;
    countIn(counts, counted, calls);
    for (const effect of effects) if (effect !== counted) alsoElsewhere.add(effect);
  }
  return { counts, termFor: (value) => (alsoElsewhere.has(value) ? `decision:=${value}` : columnTerm(column, value)) };
}

/** Whether another of the tally's values is the same once both are folded. */
export function twinsIn(tally: Tally, fold: (value: string) => string): (value: string) => boolean {
  const spellings: Tally = new Map();
  for (const value of tally.keys()) countIn(spellings, fold(value));
  return (value) => (spellings.get(fold(value)) ?? 0) > 1;
}

/** Whether the filter asks for a value of the column, in any spelling. */
export function tickedIn(text: string, column: Column): (value: string) => boolean {
  const any = termsOf(text)
    .flatMap((term) => (asksFor(term, column) ? parseFilter(text.slice(term.from, term.to), 0).filter.summary : []))
    .flatMap((test) => (test.kind === 'column' ? test.any : []));
  return (value) => any.some((wanted) => satisfies(value, wanted));
}

/** The filter without whatever ticks this value. Other values that it ticked too, as a `*` does, stay ticked. */
export function untick(text: string, column: Column, value: string, { counts, termFor }: Facet): string {
  const kept = termsOf(text).flatMap((term) => {
    const whole = text.slice(term.from, term.to);
    if (!asksFor(term, column)) return whole;
    const head = whole.slice(0, whole.length - term.value.length);
    const words = splitWords(term.value).filter((word) => !tickedIn(head + word, column)(value));
    return words.length > 0 ? head + words.join(',') : [];
  });
  const [before, after] = [tickedIn(text, column), tickedIn(kept.join(' '), column)];
  const lost = [...counts.keys()].filter((other) => other !== value && before(other) && !after(other));
  return [...kept, ...lost.map(termFor)].join(' ');
}

function asksFor({ name = '', negated, operator }: Term, column: Column): boolean {
  return fieldNamed(name) === column && !negated && operator !== '!=';
}
