// Totals of the calls that went through, and apart from them those of the rest. Together they make the Log's total.
import type { Path } from '../../core/call/path';
import type { JournalRecord } from '../../core/journal/record';
import { ensure } from '../../core/policy/once';
import { isErrorAnswer } from '../../policy/error-answers';
import { Amounts, outcomeOf } from '../report/amounts';
import { operationOf } from '../report/quote';
import { columnTerm, valueTerm } from '../search/edit';
import { type Place, spellPlace } from '../search/place';
import { addTotals, type Total } from '../search/total';

const END_TERMS = {
  ok: 'outcome:ok -is:failure',
  failed: 'is:failure',
  'not-sent': 'outcome:not-sent',
  unknown: 'outcome:unknown',
};
type End = keyof typeof END_TERMS;

export interface SentTotal {
  /** The amount's place, as the filter spells it. */
  amount: string;
  /** `shop/create_refund` */
  operation: string;
  currency?: string;
  end: End;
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

function endOf(record: JournalRecord): End {
  const outcome = outcomeOf(record);
  return outcome === 'error' || isErrorAnswer(record.outcome) ? 'failed' : outcome;
}

/** By tool, currency and how the calls ended. */
export function sentTotals(records: Iterable<JournalRecord>, place: Place): SentTotal[] {
  const byEnd = new Map<End, Amounts>();
  const tools = new Map<string, string>();
  for (const record of records) {
    ensure(byEnd, endOf(record), () => new Amounts(place)).add(record);
    const { service, operation } = record.action;
    tools.set(operationOf(record), `${columnTerm('service', service)} ${columnTerm('operation', operation)}`);
  }
  const amount = spellPlace(place);
  return addSentTotals(
    [...byEnd].flatMap(([end, { rows }]) =>
      [...rows.values()].flatMap(({ operation, currency, byOutcome }) => {
        const inCurrency =
          currency === undefined ? '' : ` ${valueTerm({ root: 'arguments', path: ['currency'] }, currency)}`;
        const terms = `${tools.get(operation) ?? ''} ${END_TERMS[end]} has:${amount}${inCurrency}`;
        return Array.from(byOutcome.values(), (cell) => ({ amount, operation, currency, end, terms, ...cell }));
      }),
    ),
  );
}

/** Those that went through come first, and then those with the most calls. */
export function addSentTotals(totals: SentTotal[]): SentTotal[] {
  const sums = new Map<string, SentTotal>();
  for (const each of totals) {
    const sum = sums.get(each.terms);
    sums.set(
      each.terms,
      sum ? { ...sum, calls: sum.calls + each.calls, total: addTotals([sum.total, each.total]) } : each,
    );
  }
  return [...sums.values()].sort((a, b) => Number(b.end === 'ok') - Number(a.end === 'ok') || b.calls - a.calls);
}
