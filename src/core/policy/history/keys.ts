// History is indexed by key, so that a decision looks its calls up and never goes through the journal.
import type { Action } from '../../call/action';
import { isObject, type Json, pointerStep } from '../../call/json';
import type { Masked } from '../../call/masked';
import { jsonText } from '../../journal/canonical';
import { maskValue } from '../../mask/masker';
import { hiddenReasonAt, lookUp, WrongShape } from '../lookup';
import type { HistoryTerm, Reference } from '../policy';
import { readsRequests } from '../requests';
import { caseVariantAlong } from '../case-variants';
import { composed } from '../../text/composed';

/** Where a call stands in time. */
export interface Moment {
  imported: boolean;
  /** NaN if it has none. */
  time: number;
  /** A sent call's own ticket, or the `seen` of a call that is being decided. */
  ticket: number;
  /** The number of a sent call's record, Infinity while it has none, or the `sealed` of a call that is being decided. */
  seq: number;
  /** For a term that reads requests: the call's place among decisions. */
  order?: number;
}

/** Where a call stands for one history term. Its texts are made of JSON, so they hold no tab or line break. */
export interface HistoryKey extends Omit<Moment, 'imported'> {
  term: number;
  /** Whether it was imported, and its agent. */
  who: string;
  /** The values that the term matches, with `BETWEEN` between them. */
  same: string;
  /** Empty if it has none, or if the term has no use for it. */
  run: string;
}

export const BETWEEN = '\v';
/** In `same` or `run`: an earlier call's value that is hidden, and so could be any. */
export const ANY_VALUE = '?';
/** In `same`: one that was masked for what it is, and so could only be a value that would be masked too. */
export const ANY_SECRET = '!';

export const isLive = ({ who }: HistoryKey) => who.startsWith('l');

export function millisecondsOf(time: string | undefined): number {
  return time === undefined ? NaN : Date.parse(time);
}

export const isSecretByItself = (value: Json) => maskValue(value).places.length > 0;

const LONGEST_KEY = 200;

/** For `Decision.secretKeys`. */
export function secretKeysOf({ arguments: args }: Action, { masked }: Masked<Action>): string[] {
  const pointers = masked.flatMap((pointer) =>
    pointer.startsWith('/arguments/') ? pointer.slice('/arguments'.length) : [],
  );
  return pointers.filter((pointer) => {
    let value: Json | undefined = args;
    for (const step of pointer.split('/').slice(1))
      value = isObject(value) && Object.hasOwn(value, step) ? value[step] : undefined;
    const isShort =
      typeof value === 'number' ||
      (typeof value === 'string' && value.length <= LONGEST_KEY && !/[a-z]\s/i.test(value));
    return isShort && isSecretByItself(value ?? null);
  });
}

const runText = (run: string, stored: Masked<Action>) =>
  hiddenReasonAt(stored, ['run']) ? ANY_VALUE : JSON.stringify(run);

function keyText({ path }: Reference, stored: Masked<Action>, secretKeys?: string[]): string | undefined {
  if (hiddenReasonAt(stored, path))
    return secretKeys?.includes(path.slice(1).map(pointerStep).join('')) ? ANY_SECRET : ANY_VALUE;
  const value = lookUp(stored.value, path) ?? null;
  if (value === null || value instanceof WrongShape) return undefined;
  return composed(typeof value === 'object' ? jsonText(value) : JSON.stringify(value));
}

/**
 * The key of a call that is being decided or, with `earlier`, of an earlier one.
 * Undefined if the call lacks the run or a value that the term matches.
 */
export function keyOf(
  term: HistoryTerm,
  stored: Masked<Action>,
  { imported, time, ticket, seq, order }: Moment,
  earlier?: { secretKeys?: string[] },
): HistoryKey | undefined {
  const { agent, run } = stored.value;
  const byRun = term.windowMs === undefined;
  if (byRun && run === undefined) return undefined;
  const values = term.matches.map(({ their, own }) => {
    const twin = earlier && caseVariantAlong(stored.value.arguments, their.path);
    return twin ? ANY_VALUE : keyText(earlier ? their : own, stored, earlier?.secretKeys);
  });
  if (values.includes(undefined)) return undefined;
  return {
    term: term.index,
    who: (imported ? 'i' : 'l') + JSON.stringify(agent),
    same: values.join(BETWEEN),
    run: run !== undefined && (byRun || imported || Number.isNaN(time)) ? runText(run, stored) : '',
    time,
    ticket,
    seq,
    order: readsRequests(term) ? order : undefined,
  };
}
