// Reading the call that is being decided, and its history.
import type { Json } from '../../call/json';
import { MASK } from '../../call/masked';
import { NOT_CAPTURED } from '../../call/observed-call';
import type { Path } from '../../call/path';
import { ConditionError, Undetermined } from '../errors';
import { hiddenReasonAt, lookUp, placed, WrongShape } from '../lookup';
import type { HistoryTerm, Reference } from '../policy';
import { caseVariantAlong } from '../case-variants';
import { clip, pathText } from '../values';
import { missingInDoubt, type Scope } from './scope';
import { Stored } from './stored';
import { Uncertain, type Value } from './uncertain';

export const notCaptured = () =>
  new ConditionError('The arguments were not captured in the transcript, and this rule reads them');

export const givenTwice = (name: string) =>
  new ConditionError(`${clip(name)} is given twice, in different letter case, and a service may read either`);

/** Throws if the real value at this path is not to be had. With `shallow` it asks only about the way there. */
export function requireReal(scope: Scope, path: Path, needs: string, shallow = false): void {
  const hiding = scope.replaying && hiddenReasonAt(scope.stored, path, scope.indexes, shallow);
  if (hiding) throw new Undetermined(hiding, needs);
  if (path[0] === 'arguments' && scope.action.arguments === NOT_CAPTURED) throw notCaptured();
}

/** With `presenceOnly`, a value that was masked in part will do. One that was masked whole may have been null. */
export function readReference(scope: Scope, term: Reference, presenceOnly = false): Value {
  const value = lookUp(scope.action, term.path, scope.indexes);
  requireReal(scope, term.path, term.text, presenceOnly && value !== MASK);
  const twin = caseVariantAlong(scope.action.arguments, placed(term.path, scope.indexes));
  if (twin === 'beside') throw givenTwice(term.text);
  if (twin === 'instead') return missingInDoubt(scope);
  if (!(value instanceof WrongShape)) return value;
  const way = placed(term.path, scope.indexes).slice(0, value.depth);
  const wanted = typeof term.path[value.depth] === 'string' ? 'an object' : 'a list';
  throw new ConditionError(
    { term, found: value.found, wanted, name: pathText(way) },
    hiddenReasonAt(scope.stored, way) !== undefined,
  );
}

/** History is looked up by what a record keeps, so these must not be hidden in this call. */
export function requireKeys(scope: Scope, term: HistoryTerm): void {
  const { stored } = scope;
  let hiding =
    hiddenReasonAt(stored, ['agent']) ?? (term.windowMs === undefined ? hiddenReasonAt(stored, ['run']) : undefined);
  for (const { own } of term.matches) hiding ??= hiddenReasonAt(stored, own.path);
  if (hiding && scope.replaying) throw new Undetermined(hiding, term.text);
  if (hiding)
    throw new ConditionError(
      `${clip(term.text)} needs a value that is ${hiding} in this call, and history does not keep it`,
    );
}

/** Whether the call has each value that the term matches earlier calls by. */
export function hasKeys(scope: Scope, { matches }: HistoryTerm): boolean {
  return !matches.map(({ own }): Json | Uncertain => readReference(scope, own) ?? null).includes(null);
}

export function readHistory(scope: Scope, term: HistoryTerm): Value | Stored {
  const needs = term.text;
  // Without its key, there is no telling which answer is meant, or whether there is one.
  const lacking = term.gives === 'answer' ? new Uncertain({ needs }) : undefined;
  if (!hasKeys(scope, term)) return lacking;
  requireKeys(scope, term);
  const result = scope.recall(term);
  if (!result) return lacking;
  const { total, most, flaw, absent, found } = result;
  if (flaw === 'not-a-number')
    throw new ConditionError(
      `${clip(needs)} covers an earlier call whose ${clip(term.sum?.text ?? '')} is not a number`,
    );
  if (!Number.isFinite(total)) throw new ConditionError(`${clip(needs)} is too large`);
  if (most === undefined && !flaw)
    return term.gives === 'answer' ? found?.call && new Stored(found.call, ['answer']) : total;
  const doubt = { needs, flaw, absent };
  return term.gives === 'answer' ? new Uncertain(doubt) : new Uncertain(doubt, total, most);
}
