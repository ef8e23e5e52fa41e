// Finds the earlier calls that a recorded decision read.
import type { Action } from '../../core/call/action';
import { jsonText } from '../../core/journal/canonical';
import { answerValuesOf, valueKey } from '../../core/policy/history/answer-values';
import { readsRequests } from '../../core/policy/requests';
import { soughtValues } from '../../policy/replay/sought-values';
import { askedAction, type JournalRecord, lastAction, lastDecision } from '../../core/journal/record';
import { pastCall } from '../../core/policy/history/calls';
import { entriesOf, filedUnder } from '../../core/policy/history/entries';
import { lookUp } from '../../core/policy/lookup';
import { covers } from '../../core/policy/operations';
import type { HistoryTerm, Policy, Reference, Rule } from '../../core/policy/policy';
import { rulesFor } from '../../core/policy/sections';
import { nodesOf } from '../../core/policy/walk';
import { type JournalSource, recordsWhere } from '../search/source';
import type { Summary } from '../search/summary';
import { composed } from '../../core/text/composed';

export const MOST_EARLIER_CALLS = 200;
const LAST_FEW = 3;

/** A call enters history at its last decision, which an approval puts after the time that a summary has. */
const USUAL_LONGEST_WAIT_MS = 3_600_000;

export interface EarlierRecord {
  record: JournalRecord;
  /** Those that read it. */
  terms: HistoryTerm[];
  /** Whether the decision could see its outcome. */
  hadEnded: boolean;
  /** Those that a `comes from` found in its answer. */
  values?: (string | number)[];
}

/** A rule, with the policy that it is in. */
export type RuleMet = Rule & { policy: Policy };

/** The rules that a recorded call could meet or, with `untilDecided`, only as far as the one that decided it. */
export function rulesMet(policy: Policy, { action, decision }: JournalRecord, untilDecided: boolean): RuleMet[] {
  const rules = rulesFor(policy, action.agent).rules.filter(({ operations }) => covers(operations, action.operation));
  const deciding = untilDecided ? rules.findIndex(({ text }) => text === decision.rule?.text) : -1;
  return (deciding < 0 ? rules : rules.slice(0, deciding + 1)).map((rule) => ({ ...rule, policy }));
}

/** The rules' terms that read history, each with the values of the call that it looks for there. */
export const historyReaders = (rules: RuleMet[], record: JournalRecord) =>
  rules.flatMap(({ policy, condition }) =>
    nodesOf(condition, 'history').map((term) => {
      const sought = new Set(soughtValues(policy, term, askedAction(record), record.decision.time));
      return { policy, term, sought };
    }),
  );

const valueAt = (action: Action, { path }: Reference) => composed(jsonText(lookUp(action, path) ?? null));

function isHistoryOf({ action, decision, imported }: JournalRecord, earlier: JournalRecord): boolean {
  return (
    (earlier.outcome.ticket ?? Infinity) <= decision.seen &&
    earlier.action.agent === action.agent &&
    (earlier.imported === undefined) === (imported === undefined)
  );
}

function reads(term: HistoryTerm, { action, decision }: JournalRecord, earlier: JournalRecord): boolean {
  const sent = lastAction(earlier).value;
  if (!covers(term.operations, sent.operation)) return false;
  const age = Date.parse(decision.time ?? '') - Date.parse(lastDecision(earlier).time ?? '');
  const isInRun = action.run !== undefined && action.run === sent.run;
  const isInWindow = term.windowMs === undefined || Number.isNaN(age) ? isInRun : age >= 0 && age < term.windowMs;
  return isInWindow && term.matches.every(({ their, own }) => valueAt(sent, their) === valueAt(action, own));
}

function mayHold(summary: Summary, terms: HistoryTerm[], { action, decision }: JournalRecord, waitMs: number): boolean {
  const now = Date.parse(decision.time ?? '');
  return terms.some(
    ({ operations, windowMs }) =>
      summary.operations.some((name) => covers(operations, name)) &&
      ((action.run !== undefined && summary.runs.includes(action.run)) ||
        (windowMs !== undefined && summary.times.some((time) => time <= now && time > now - windowMs - waitMs))),
  );
}

/** The terms, as `filedUnder` numbers them, for which an earlier call counts or may count. */
function countingTerms(policy: Policy, earlier: JournalRecord, hadEnded: boolean): Set<number> {
  const call = pastCall(earlier, hadEnded ? earlier.seq : undefined);
  return new Set(call ? entriesOf(policy, call).map(({ term }) => term) : []);
}

function vouchesFor(earlier: JournalRecord, value: string | number): boolean {
  const call = pastCall(earlier, earlier.seq);
  return call !== undefined && answerValuesOf(call).keys.split('\n').includes(valueKey(value));
}

/**
 * In the order that they were sent: every call that a count or sum took in, one for each value that came from an answer,
 * and the last few of those that an `answer`
 * could give or a `where` left out. Undefined if there are more than `MOST_EARLIER_CALLS`.
 */
export async function earlierCalls(
  source: JournalSource,
  record: JournalRecord,
  rules: RuleMet[],
): Promise<EarlierRecord[] | undefined> {
  const readers = historyReaders(rules, record)
    .filter(({ term }) => !readsRequests(term))
    .map((reader) => ({ ...reader, answers: [] as EarlierRecord[], leftOut: [] as EarlierRecord[] }));
  const terms = readers.map(({ term }) => term);
  const waitMs = rules.reduce((longest, { withinMs = 0 }) => Math.max(longest, withinMs), USUAL_LONGEST_WAIT_MS);
  const counted = new Set<EarlierRecord>();

  const chunks = terms.length > 0 ? (await source.snapshot()).chunks : [];
  for await (const records of recordsWhere(source, chunks, (summary) => mayHold(summary, terms, record, waitMs))) {
    for (const earlier of records) {
      const reading = isHistoryOf(record, earlier) ? readers.filter(({ term }) => reads(term, record, earlier)) : [];
      const hadEnded = earlier.seq <= (record.decision.sealed ?? record.seq - 1);
      const found: EarlierRecord = { record: earlier, terms: reading.map(({ term }) => term), hadEnded };
      for (const { policy, term, sought, answers, leftOut } of reading) {
        const counts = countingTerms(policy, earlier, hadEnded).has(filedUnder(policy, term.index));
        if (term.gives === 'values') {
          // One answer for each value will do.
          const values = counts ? [...sought].filter((value) => vouchesFor(earlier, value)) : [];
          for (const value of values) sought.delete(value);
          if (values.length > 0) counted.add(Object.assign(found, { values: [...(found.values ?? []), ...values] }));
          continue;
        }
        const lastFew = !counts ? leftOut : term.gives === 'answer' ? answers : undefined;
        if (!lastFew) counted.add(found);
        else if (lastFew.push(found) > LAST_FEW) lastFew.shift();
      }
    }
    if (counted.size > MOST_EARLIER_CALLS) return undefined;
  }
  const all = new Set([...counted, ...readers.flatMap(({ answers, leftOut }) => [...answers, ...leftOut])]);
  return [...all].sort((a, b) => (a.record.outcome.ticket ?? 0) - (b.record.outcome.ticket ?? 0));
}
