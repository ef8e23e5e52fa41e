// What a click does to the filter's text. The rest of the text stays as the user typed it.
import type { Json } from '../../core/call/json';
import type { Path } from '../../core/call/path';
import type { Column } from './summary-columns';
import { parseFilter, timeRangeOf } from './filter';
import { spellMoment } from './read-time';
import { type Place, spellPlace } from './place';
import { formsOf } from './letter-case';
import { rangesLike } from './read-wanted';
import { hasOpenQuote, isTime, spell, type Term, termsOf } from './terms';
import { quoted } from '../../core/call/visible';
import type { TimeRange } from './time-terms';
import type { Zone } from '../../core/call/time-zones';

/** The term for the calls that have this value, as `labelOf` gives it. */
export function columnTerm(column: Column, label: string): string {
  return column === 'rule' || hasEscape(label) ? `${column}:=${quoted(label)}` : `${column}:${spell(label)}`;
}

/** The term for the calls that have exactly this argument. */
export function argumentTerm(path: Path, value: Exclude<Json, object>): string {
  return valueTerm({ root: 'arguments', path }, value);
}

export function valueTerm(place: Place, value: Exclude<Json, object>, hasTwin = false): string {
  const text = String(value);
  if (hasEscape(text)) return `${spellPlace(place)}:=${quoted(value)}`;
  const caseMatters = typeof value === 'string' && value !== value.toLowerCase();
  const ambiguous = rangesLike(text).length > 0;
  return `${spellPlace(place)}:${hasTwin ? exactly(text) : caseMatters || ambiguous ? quoted(text) : spell(text)}`;
}

/** Quotes alone also match the same accents stored the other way. */
export const exactly = (text: string) => (formsOf(text).length > 1 ? '=' : '') + quoted(text);

/** Adds the term in place of its opposite, or takes it out if it is there. */
export function toggleTerm(text: string, term: string): string {
  const opposite = term.startsWith('-') ? term.slice(1) : `-${term}`;
  const rest = without(text, ({ from, to }) => [term, opposite].includes(text.slice(from, to)));
  return termsOf(text).some(({ from, to }) => text.slice(from, to) === term) ? rest : adding(rest, term);
}

/** Narrows the filter's time to `range`. A range that reaches past that time does not widen it. */
export function narrowTime(text: string, range: TimeRange, now: number, zone?: Zone): string {
  const rangeOf = (terms: string) => timeRangeOf(parseFilter(terms, now, zone).filter);
  const before = rangeOf(text);
  const [start, end] = [Math.max(before.start, range.start), Math.min(before.end, range.end)];
  const rest = without(text, (term) => isTime(term) && !term.negated && term.operator !== '!=');
  return adding(rest, `since:${spellMoment(start, 'since', zone)} until:${spellMoment(end, 'until', zone)}`);
}

export function withoutTime(text: string): string {
  return without(text, isTime);
}

/** The filter's `since` and `until` terms, or '' if it has none. */
export function timeTerms(text: string): string {
  return without(text, (term) => !isTime(term));
}

function hasEscape(text: string): boolean {
  return quoted(text).includes('\\');
}

function without(text: string, unwanted: (term: Term) => boolean): string {
  const kept = termsOf(text).filter((term) => !unwanted(term));
  return kept.map(({ from, to }) => text.slice(from, to)).join(' ');
}

/** An open quote would swallow whatever came after it. */
function adding(text: string, terms: string): string {
  return (hasOpenQuote(text) ? `${terms} ${text}` : `${text} ${terms}`).trim();
}
