import { isObject, type Json } from '../../call/json';
import { ConditionError } from '../errors';
import type { ListCount, ListSum, Member, OverList, Term } from '../policy';
import { caseVariantOf } from '../case-variants';
import { extentOf, type PolicyNode } from '../walk';
import { composed } from '../../text/composed';
import { givenTwice, readHistory, readReference } from './call';
import { judge } from './conditions';
import { applyFunction } from './functions';
import { arithmetic, calculate, lengthOf, type Operand, operandOf } from './numbers';
import { readRequest } from './origins';
import { type Binding, missingInDoubt, type Scope, spend } from './scope';
import { Stored } from './stored';
import { dependOn, Uncertain, type Value } from './uncertain';

export function bindingOf(name: string, { bound }: Scope): Binding | undefined {
  let binding = bound;
  while (binding && binding.over.name !== name) binding = binding.outer;
  return binding;
}

/** Whether a term is a value that the policy spells out, or a part of one. */
const isWritten = (term: Term): boolean =>
  term.kind === 'literal' || ((term.kind === 'let' || term.kind === 'member') && isWritten(term.of));

function memberOf(term: Member, scope: Scope): Value | Stored {
  const of = reach(term.of, scope, false);
  const key = valueOf(term.key, scope) ?? null;
  // Without the name, there is no telling whether the member is there.
  if (key === null) return missingInDoubt(scope);
  if (key instanceof Uncertain) return new Uncertain(key.doubt);
  if (typeof key !== 'string' && !(typeof key === 'number' && Number.isInteger(key) && key >= 0))
    throw new ConditionError({ term: term.key, found: key, wanted: 'a name or an index' });
  if (of === undefined || of === null) return undefined;
  if (of instanceof Uncertain) return new Uncertain(of.doubt);
  if (of instanceof Stored) return of.at(key);
  if (typeof key === 'number' && Array.isArray(of)) return of[key];
  if (typeof key === 'number' || !isObject(of)) {
    throw new ConditionError(
      typeof of === 'object' && term.key.kind !== 'literal'
        ? { term: term.key, found: key, wanted: Array.isArray(of) ? 'an index' : 'a name' }
        : { term: term.of, found: of, wanted: typeof key === 'number' ? 'a list' : 'an object' },
    );
  }
  const twin = isWritten(term.of) ? undefined : caseVariantOf(of, key);
  if (twin === 'beside') throw givenTwice(term.text);
  if (twin === 'instead') return missingInDoubt(scope);
  const name = Object.hasOwn(of, key) ? key : composed(key);
  return Object.hasOwn(of, name) ? of[name] : undefined;
}

/**
 * What `work` gives for each element, with the element's name bound meanwhile. Every element is tried, so that a
 * malformed one is never passed over. If `work` throws, the name stays bound to the element at fault.
 */
export function overList<Result>(
  over: OverList,
  body: PolicyNode,
  scope: Scope,
  work: () => Result,
): Result[] | Uncertain | undefined {
  const list = reach(over.list, scope, false);
  const found = list instanceof Stored ? list.read(over.list, true) : list;
  if (found === undefined || found === null) return undefined;
  if (found instanceof Uncertain) return new Uncertain(found.doubt);
  if (!Array.isArray(found)) throw new ConditionError({ term: over.list, found, wanted: 'a list' });
  spend(scope, found.length * extentOf(body).size);
  const outer = scope.bound;
  const results = found.map((element, index) => {
    scope.bound = { over, index, value: list instanceof Stored ? list.at(index) : element, outer };
    return work();
  });
  scope.bound = outer;
  return results;
}

function countOf(term: ListCount, scope: Scope): Operand {
  const truths = overList(term, term.condition, scope, () => judge(term.condition, scope));
  if (!Array.isArray(truths)) return truths;
  const [least, most] = [truths.filter((truth) => truth).length, truths.filter((truth) => truth !== false).length];
  return least === most ? least : new Uncertain({ needs: term.text }, least, most);
}

function sumOf(term: ListSum, scope: Scope): Operand {
  const amounts = overList(term, term.of, scope, () => operandOf(term.of, valueOf(term.of, scope)));
  return Array.isArray(amounts) ? amounts.reduce<Operand>((sum, amount) => calculate(sum, '+', amount), 0) : amounts;
}

/** A term's value or, if it lies in an earlier call, its place there: a path may go on to a part that is not masked. */
function reach(term: Term, scope: Scope, shallow: boolean): Value | Stored {
  switch (term.kind) {
    case 'literal':
      return term.value;
    case 'duration':
      return term.ms;
    case 'reference':
      return readReference(scope, term, shallow);
    case 'history':
      return term.gives === 'request' ? readRequest(term, scope) : readHistory(scope, term);
    case 'earlier':
      if (term.path[0] !== 'outcome' && term.path[0] !== 'answer') return new Stored(scope.stored, term.path);
      return scope.ended ? new Stored(scope.ended, term.path) : new Uncertain({ needs: term.text });
    case 'let':
      return reach(term.of, scope, shallow);
    case 'element':
      return bindingOf(term.name, scope)?.value;
    case 'member':
      return memberOf(term, scope);
    case 'function':
      return applyFunction(
        term,
        term.terms.map((each) => valueOf(each, scope)),
        scope.time,
      );
    case 'list-count':
      return countOf(term, scope);
    case 'list-sum':
      return sumOf(term, scope);
    case 'length': {
      const of = reach(term.of, scope, false);
      if (!(of instanceof Stored)) return lengthOf(term.of, of);
      const outline = of.read(term.of, true);
      return lengthOf(term.of, Array.isArray(outline) ? outline : of.read(term.of));
    }
    case 'arithmetic':
      return arithmetic(term, (part) => valueOf(part, scope));
    case 'variable':
      throw new Error('A variable stands only in a clause.');
  }
}

/** With `presenceOnly`, the value is good only for telling whether there is one. */
export function valueOf(term: Term, scope: Scope, presenceOnly = false): Value {
  const { doubtfulMisses } = scope;
  const found = reach(term, scope, presenceOnly);
  if (presenceOnly && found === undefined && scope.doubtfulMisses !== doubtfulMisses)
    return new Uncertain({ needs: term.text });
  return found instanceof Stored ? found.read(term, presenceOnly) : found;
}

/** Where bounds will not do, an uncertain value is as good as a missing one, or an error. */
export function certainValue(term: Term, scope: Scope): Json | undefined {
  const value = valueOf(term, scope);
  return value instanceof Uncertain ? dependOn(value.doubt, scope.replaying) : value;
}
