import type { Status } from '../../core/call/action';
import { isObject } from '../../core/call/json';
import type { JournalRecord } from '../../core/journal/record';
import { ensure } from '../../core/policy/once';
import { isErrorAnswer } from '../../policy/error-answers';
import { lastArguments } from '../search/argument-path';
import { isCut, lastValues, type Place } from '../search/place';
import { addTotals, type Total, totalOf } from '../search/total';
import { operationOf, quote } from './quote';
import { RecordNumbers } from './record-numbers';

export const OUTCOMES: Status[] = ['ok', 'error', 'unknown', 'not-sent'];

/** An outcome that the format does not have is as good as unknown. */
export const outcomeOf = ({ outcome }: JournalRecord): Status =>
  OUTCOMES.includes(outcome.status) ? outcome.status : 'unknown';

export interface AmountRow {
  operation: string;
  /** The `currency` of the call's answer or arguments, so that two currencies are never added up. */
  currency?: string;
  imported: boolean;
  byOutcome: Map<Status, { total: Total; calls: number }>;
}

/** The exact totals of one argument or value in the answer, as in the Log, by operation and outcome. A changed argument counts as the approver left it. */
export class Amounts {
  readonly rows = new Map<string, AmountRow>();
  /** Calls where it is there but is no number, such as a masked value. */
  readonly notNumbers = new RecordNumbers();
  /** Calls that were not kept whole, so that it may have been in the rest. */
  readonly notKept = new RecordNumbers();
  /** Calls that are totalled as successes, though their answer reads as an error. */
  readonly errorAnswers = new RecordNumbers();

  constructor(readonly place: Place) {}

  add(record: JournalRecord): void {
    const { place } = this;
    const sum = totalOf(lastValues(record, place).flat());
    const unread = place.root === 'arguments' && !isObject(lastArguments(record));
    if (sum.others > 0) this.notNumbers.add(record.seq);
    else if (unread || isCut(record, place)) this.notKept.add(record.seq);
    if (sum.numbers === 0) return;
    if (isErrorAnswer(record.outcome)) this.errorAnswers.add(record.seq);

    const named = [place.root, 'arguments' as const]
      .flatMap((root) => lastValues(record, { root, path: ['currency'] }))
      .find((value) => typeof value === 'string');
    const currency = named === undefined ? undefined : quote(named);
    const key = { operation: operationOf(record), currency, imported: Boolean(record.imported) };
    const row = ensure(this.rows, JSON.stringify(key), (): AmountRow => ({ ...key, byOutcome: new Map() }));
    const cell = ensure(row.byOutcome, outcomeOf(record), () => ({ total: totalOf([]), calls: 0 }));
    cell.calls++;
    cell.total = addTotals([cell.total, sum]);
  }
}
