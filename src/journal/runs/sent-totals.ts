// Totals of the calls that went through. One that was blocked, refused or failed moved nothing.
import type { Path } from '../../core/call/path';
import type { JournalRecord } from '../../core/journal/record';
import { isErrorAnswer } from '../../policy/error-answers';
import { Amounts } from '../report/amounts';
import { operationOf } from '../report/quote';
import { columnTerm, valueTerm } from '../search/edit';
import { type Place, spellPlace } from '../search/place';
import { addTotals, type Total } from '../search/total';

export interface SentTotal {
  /** The amount's place, as the filter spells it. */
  amount: string;
  /** `shop/create_refund` */
  operation: string;
  currency?: string;
  calls: number;
  total: Total;
  /** The filter's terms that list its calls. */
  terms: string;
}

const SOUNDS_LIKE_AMOUNT = /(amount|price|total|cost|cents|quantity)$/i;
const MOST_AMOUNTS = 8;

/** The arguments whose names sound like amounts, each once. */
export function amountsAmong(paths: Path[]): Place[] {
  const places = paths.map((path): Place => ({ root: 'arguments', path }));
  const named = new Map(places.map((place) => [spellPlace(place), place]));
  return [...named].flatMap(([name, place]) => (SOUNDS_LIKE_AMOUNT.test(name) ? place : [])).slice(0, MOST_AMOUNTS);
}

/** By tool and currency. */
export function sentTotals(records: Iterable<JournalRecord>, place: Place): SentTotal[] {
  const amounts = new Amounts(place);
  const tools = new Map<string, string>();
  for (const record of records) {
    if (record.outcome.status !== 'ok' || isErrorAnswer(record.outcome)) continue;
    amounts.add(record);
    const { service, operation } = record.action;
    tools.set(operationOf(record), `${columnTerm('service', service)} ${columnTerm('operation', operation)}`);
  }
  const amount = spellPlace(place);
  return addSentTotals(
    [...amounts.rows.values()].flatMap(({ operation, currency, byOutcome }) => {
      const inCurrency =
        currency === undefined ? '' : ` ${valueTerm({ root: 'arguments', path: ['currency'] }, currency)}`;
      const terms = `${tools.get(operation) ?? ''} outcome:ok -is:failure has:${amount}${inCurrency}`;
      return Array.from(byOutcome.values(), (cell) => ({ amount, operation, currency, terms, ...cell }));
    }),
  );
}

/** Those with the most calls come first. */
export function addSentTotals(totals: SentTotal[]): SentTotal[] {
  const sums = new Map<string, SentTotal>();
  for (const each of totals) {
    const sum = sums.get(each.terms);
    sums.set(
      each.terms,
      sum ? { ...sum, calls: sum.calls + each.calls, total: addTotals([sum.total, each.total]) } : each,
    );
  }
  return [...sums.values()].sort((a, b) => b.calls - a.calls);
}
