// Where a call's values came from and what request led to it, whatever its own policy reads. The answers are those
// that `comes from` and `request()` would give.
import type { Action } from '../core/call/action';
import { isObject, type Json } from '../core/call/json';
import { MASK, type Masked } from '../core/call/masked';
import type { Path } from '../core/call/path';
import { askedAction, type Draft } from '../core/journal/record';
import { scopeOf } from '../core/policy/decide';
import { unlessUnreadable } from '../core/policy/errors';
import { recallOrigin, recallRequest } from '../core/policy/evaluate/origins';
import type { Scope } from '../core/policy/evaluate/scope';
import type { History, HistoryResult } from '../core/policy/history';
import { orderOf } from '../core/policy/history/requests';
import { hiddenReasonAt } from '../core/policy/lookup';
import { nodesOf } from '../core/policy/walk';
import { parseOrThrow } from '../core/syntax/parse';
import { isEmailAddress, isIdentifier } from './drafting/names';

/** Give `RunOrigins` a history of this policy. */
export const ORIGINS_POLICY = parseOrThrow(`keep requests
ask * when "" comes from user or "" comes from answers(* in this run) or request() is present`);

const CONDITION = ORIGINS_POLICY.rules[0]?.condition;

/** `unseen` is where it was not found, but some of the run is masked, cut, lost or not kept. `seq` is a record that has it. */
export interface ValueOrigin {
  from: 'user' | 'answer' | 'neither' | 'unseen';
  seq?: number;
}

const recordOf = ({ found }: HistoryResult) => (Number.isFinite(found?.seq) ? found?.seq : undefined);

export class RunOrigins {
  private readonly scope: Scope;

  /** Takes a recorded or pending call as its first decision saw it. `seq` is the number of its record. */
  constructor(history: History, draft: Draft, seq = Infinity) {
    const { decision, imported } = draft;
    const { seen, sealed = seq - 1, time } = decision;
    const stored = askedAction(draft);
    const inputs = { history, seen, sealed, time, order: orderOf(decision, seq), imported: imported !== undefined };
    this.scope = scopeOf(ORIGINS_POLICY, { action: stored.value, stored }, inputs);
  }

  of(value: string | number): ValueOrigin {
    let from: ValueOrigin['from'] = 'neither';
    for (const test of nodesOf(CONDITION, 'origin')) {
      this.scope.work = 0;
      const result = unlessUnreadable(() =>
        recallOrigin({ ...test, of: { ...test.of, kind: 'literal', value } }, this.scope),
      );
      if (result?.total) return { from: test.source.gives === 'words' ? 'user' : 'answer', seq: recordOf(result) };
      if (!result || result.most !== undefined) from = 'unseen';
    }
    return { from };
  }

  /** The latest that is known, as its record shows it. `mayBeStale` says that a later one may have been lost. */
  request(): { text?: string; mayBeStale: boolean } {
    const term = ORIGINS_POLICY.terms.find(({ gives }) => gives === 'request');
    const { found, most, flaw } = (term && unlessUnreadable(() => recallRequest(term, this.scope))) ?? {};
    const shown = found?.call?.value;
    const text = isObject(shown) && typeof shown.answer === 'string' ? shown.answer : undefined;
    return { text, mayBeStale: most !== undefined && !flaw };
  }
}

/** An id, address or URL among a call's arguments. `isWhole` is false for one inside a longer text. */
export interface NamedValue {
  path: Path;
  value: string | number;
  isWhole: boolean;
}

const LONGEST_ID = 200;
/** A longer text is a document, whose links say nothing of what the call does. */
const LONGEST_SEARCHED = 4000;
const ADDRESS_OR_URL =
  /\b[a-z][a-z\d+]{1,15}:\/\/[^\s"'<>`]*[^\s"'<>`.,;:!?)\]]|[\w.%+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b/gi;

/** Those that the record shows whole. */
export function namedValuesIn(stored: Masked<Action>): NamedValue[] {
  const visit = (value: Json, path: Path): NamedValue[] => {
    if (Array.isArray(value)) return value.flatMap((element, index) => visit(element, [...path, index]));
    if (isObject(value)) return Object.entries(value).flatMap(([name, member]) => visit(member, [...path, name]));
    if (typeof value !== 'string' && typeof value !== 'number') return [];
    const text = String(value);
    const isId = isIdentifier(path.findLast((step) => typeof step === 'string') ?? '') && text.length <= LONGEST_ID;
    if (isId || isEmailAddress(value))
      return text === '' || hiddenReasonAt(stored, path) ? [] : [{ path, value, isWhole: true }];
    const inside = (text.length <= LONGEST_SEARCHED && text.match(ADDRESS_OR_URL)) || [];
    return inside.flatMap((each) =>
      each.includes(MASK.slice(0, -1)) ? [] : { path, value: each, isWhole: each === text },
    );
  };
  return isObject(stored.value.arguments) ? visit(stored.value.arguments, ['arguments']) : [];
}
