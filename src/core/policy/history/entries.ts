// What one sent call adds to each history term of a policy.
import type { Action } from '../../call/action';
import type { Masked } from '../../call/masked';
import { ANY_INDEX } from '../../call/path';
import type { SentCall } from '../../call/sent-call';
import { ConditionError, Undetermined } from '../errors';
import { truthOf } from '../evaluate/conditions';
import { add, type Exact, toNumber } from '../../call/decimals';
import { storedScope } from '../evaluate/scope';
import { eachElement, hiddenReasonAt, lookUp, placed } from '../lookup';
import { ensure, once } from '../once';
import { byOperation } from '../operations';
import type { HistoryTerm, Policy, Reference } from '../policy';
import { caseVariantAlong } from '../case-variants';
import { meaningOf, nodesOf } from '../walk';
import { type AnswerValues, answerValuesOf } from './answer-values';
import type { CallRequests } from './requests';
import { readsRequests } from '../requests';
import { answerOf, endedCall } from './calls';
import { ANY_SECRET, ANY_VALUE, BETWEEN, type HistoryKey, keyOf, millisecondsOf } from './keys';

/**
 * How a call counts: for certain; perhaps, for one of four reasons; by an amount that cannot be read, for one of
 * three; or as an error.
 */
export const COUNTINGS = [
  ...['certain', 'unknown', 'masked', 'cut', 'mistyped'],
  ...['masked amount', 'cut amount', 'mistyped amount', 'not-a-number'],
] as const;
export type Counting = (typeof COUNTINGS)[number];

/** An amount of 0 adds nothing. */
export interface Share {
  counting: Counting;
  amount: number;
}

export interface Entry extends HistoryKey, Share {
  /** If its outcome changes how it counts: its share for a decision that came before its record. */
  early?: Share;
  /** For `answer(…)`. */
  answer?: Masked<unknown>;
  /** For `comes from answers(…)`. */
  values?: AnswerValues;
  /** For `request()` and `comes from user`. */
  requests?: CallRequests;
}

const NOTHING: Share = { counting: 'certain', amount: 0 };
const NO_ANSWER: Masked<unknown> = { value: {}, masked: [], cut: [] };

function amountOf({ path }: Reference, stored: Masked<Action>): number | Counting {
  const args = stored.value.arguments;
  let total: Exact = 0;
  let flaw: Counting | undefined;
  const take = (indexes: number[] = []) => {
    // An imported call's arguments may not have been readable. Its values are then missing.
    const value = typeof args === 'string' ? 0 : (lookUp(stored.value, path, indexes) ?? 0);
    const hiding = hiddenReasonAt(stored, path, indexes);
    if (hiding) flaw ??= `${hiding} amount`;
    else if (caseVariantAlong(args, placed(path, indexes))) flaw ??= 'mistyped amount';
    else if (!Number.isFinite(value)) flaw ??= 'not-a-number';
    else total = add(total, Math.max(0, value as number));
  };
  if (path.includes(ANY_INDEX)) eachElement(stored.value, path, take);
  else take();
  return flaw ?? toNumber(total);
}

/** Undefined if the `where` leaves the call out. */
function countingBy(
  policy: Policy,
  { where }: HistoryTerm,
  stored: Masked<Action>,
  ended?: Masked<unknown>,
): Counting | undefined {
  if (!where) return 'certain';
  try {
    const truth = truthOf(
      where,
      Object.assign(
        storedScope(policy, stored, () => undefined),
        { ended },
      ),
    );
    return truth === undefined ? 'unknown' : truth ? 'certain' : undefined;
  } catch (error) {
    if (error instanceof Undetermined) return error.reason === 'cut' ? 'cut' : 'masked';
    if (error instanceof ConditionError) return 'mistyped';
    throw error;
  }
}

/** A key that could be any value makes a call one that perhaps counts. */
function doubtIn({ matches }: HistoryTerm, { same }: HistoryKey, stored: Masked<Action>): Counting | undefined {
  const at = same.split(BETWEEN).findIndex((value) => value === ANY_VALUE || value === ANY_SECRET);
  const match = matches[at];
  return match && (hiddenReasonAt(stored, match.their.path) ?? 'mistyped');
}

const readsOf = once(({ where, gives }: HistoryTerm) => {
  const roots = nodesOf(where, 'earlier').map(({ path }) => path[0]);
  const answer = roots.includes('answer');
  const unsent =
    roots.includes('outcome') && nodesOf(where, 'literal').some(({ value }) => [value].flat().includes('not-sent'));
  return { answer, unsent, outcome: answer || roots.includes('outcome') || gives === 'answer' };
});

function entryOf(policy: Policy, term: HistoryTerm, key: HistoryKey, call: SentCall): Entry | undefined {
  const { action, ended } = call;
  const share = (known?: Masked<unknown>): Share => {
    const counting = countingBy(policy, term, action, known);
    if (!counting) return NOTHING;
    const amount = term.sum ? amountOf(term.sum, action) : 1;
    const doubt = (/[?!]/.test(key.same) ? doubtIn(term, key, action) : undefined) ?? counting;
    if (typeof amount === 'number') return { counting: doubt, amount };
    return { counting: amount === 'not-a-number' && doubt !== 'certain' ? 'mistyped amount' : amount, amount: 1 };
  };
  const reads = readsOf(term);
  if ((term.gives === 'answer' || term.gives === 'values') && ended?.status !== 'ok') return undefined;
  // A call that never left counts until its record says so, and after that only for a term that names such calls.
  const released = ended?.released === true && !reads.unsent;
  const known = reads.outcome && ended ? endedCall(call, reads.answer) : undefined;
  const entry: Entry = Object.assign(key, released ? NOTHING : share(known));
  if (term.gives === 'values') return entry.amount > 0 ? { ...entry, values: answerValuesOf(call) } : undefined;
  if (known || released) entry.early = term.gives === 'answer' ? NOTHING : share();
  if (term.gives === 'answer') entry.answer = ended?.answer ? answerOf(ended.answer) : NO_ANSWER;
  return entry.amount > 0 || (entry.early?.amount ?? 0) > 0 ? entry : undefined;
}

const filings = once(({ terms }: Policy) => {
  const firsts = new Map<string, number>();
  return terms.map((term) =>
    ensure(firsts, meaningOf({ ...term, windowMs: term.windowMs !== undefined }), () => term.index),
  );
});

/** Terms that differ only in the length of their windows cover the same calls, so only the first of them has entries. */
export const filedUnder = (policy: Policy, term: number): number => filings(policy)[term] ?? term;

const termsFor = once((policy: Policy) =>
  byOperation(policy.terms.filter((term) => !readsRequests(term) && filedUnder(policy, term.index) === term.index)),
);

export function entriesOf(policy: Policy, call: SentCall): Entry[] {
  const { action, imported, ticket, time, ended } = call;
  return termsFor(policy)(action.value.operation).flatMap((term) => {
    const key = keyOf(
      term,
      action,
      { imported, time: millisecondsOf(time), ticket, seq: ended?.seq ?? Infinity },
      call,
    );
    return (key && entryOf(policy, term, key, call)) ?? [];
  });
}
