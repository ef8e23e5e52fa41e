import { ANY_INDEX, type Path } from '../../core/call/path';
import { counted } from '../../core/call/wording';
import { programOf } from '../../core/logic/program';
import { ensure } from '../../core/policy/once';
import type { Clause, Earlier, Named, Policy, Reference, Written } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { problemAt } from '../../core/syntax/diagnostic';
import { listed, shown } from '../../core/syntax/quoting';
import { nearWords } from '../mistakes/spelling';
import { isAnyValue } from './goals';
import { maskedBy } from './masked';
import { type KnownOperation, type KnownOperations, pathKey, pathsOf } from './setup';
import { spellClausePath, spellPath } from './spell-path';
import type { Warning } from './warning';

/** Each path into the arguments, with the operations whose calls it is read from. */
function* pathsRead({ rules }: Policy): Generator<[Reference | Earlier, Named[]]> {
  for (const { condition, operations, remember = [] } of rules) {
    for (const reference of remember.flatMap((term) => nodesOf(term, 'reference'))) yield [reference, operations];
    const unnamed = nodesOf(condition, 'goal').flatMap(({ terms }) => terms.filter(isAnyValue));
    for (const reference of nodesOf(condition, 'reference'))
      if (!unnamed.includes(reference)) yield [reference, operations];
    for (const term of nodesOf(condition, 'history')) {
      if (term.sum) yield [term.sum, term.operations];
      for (const { own, their } of term.matches) {
        yield [own, operations];
        yield [their, term.operations];
      }
      for (const earlier of nodesOf(term.where, 'earlier')) yield [earlier, term.operations];
    }
  }
}

/** A known path that is spelt much like `written`, or else the only one that ends in the same name. */
function likeliest(written: string, seen: KnownOperation[], spell: (path: Path) => string): string | undefined {
  const known = new Map(seen.flatMap(pathsOf).map((path) => [spell(path), path]));
  const last = /[\w$]+$/.exec(written)?.[0];
  const sameEnd = [...known].filter(([, path]) => typeof path.at(-1) === 'string' && path.at(-1) === last);
  return nearWords(written, known.keys())[0] ?? (sameEnd.length === 1 ? sameEnd[0]?.[0] : undefined);
}

/** Says that no call has a path. An operation that was never called is reason enough only if there is a likelier path. */
function absence(at: Written, path: string, operations: Named[], seen: KnownOperation[], meant?: string): Warning[] {
  const calls = seen.reduce((sum, { recorded }) => sum + (recorded?.calls ?? 0), 0);
  if (calls === 0 && !meant) return [];
  const names = [...new Set(operations.map(({ name }) => name))];
  const who = `${listed(names.slice(0, 3))}${names.length > 3 ? '…' : ''}`;
  const message =
    calls > 0
      ? `No recorded call of ${who} has ${shown(path)} (${counted(calls, 'call')} recorded).`
      : `No service lists ${shown(path)} as an argument of ${who}.`;
  const help = !meant
    ? 'A test of a missing value never satisfies allow, and always satisfies block and ask.'
    : `Did you mean ${at.text.startsWith('"') ? meant : meant.startsWith('"') ? `the text ${meant}` : shown(meant)}?`;
  return [problemAt(at, message, help, meant)];
}

/** The arguments that a rule reads, and that none of its operations is known to have. */
export function* unseenArguments(policy: Policy, known: KnownOperations): Generator<Warning> {
  // As `gold` in `tier = gold`.
  const words = new Set(
    policy.rules
      .flatMap(({ condition }) => nodesOf(condition, 'comparison'))
      .flatMap(({ operator, right }) => (/^!?=$/.test(operator) && /^\w{1,40}$/.test(right.text) ? right : [])),
  );
  const lets = new Set(policy.lets.map(({ name }) => name.name));
  const warned = new Set<number>();
  for (const [reference, operations] of pathsRead(policy)) {
    if (reference.path[0] !== 'arguments' || reference.path.length === 1 || warned.has(reference.from)) continue;
    const seen = known.coveredBy(operations);
    const path = reference.path.slice(1);
    const key = pathKey(path);
    const mayHave = ({ recorded, offered }: KnownOperation) =>
      offered.has(key) || (recorded !== undefined && (!recorded.complete || recorded.paths.has(key)));
    if (seen.length === 0 || seen.some(mayHave)) continue;
    // A masked list or object is recorded without its members.
    if (path.length > 1 && maskedBy(policy.masking, path, 'text')) continue;

    warned.add(reference.from);
    const near = likeliest(spellPath(path), seen, spellPath);
    const first = near?.split(/[.[]/)[0] ?? '';
    const isTaken = reference.kind === 'earlier' ? ['outcome', 'answer'].includes(first) : lets.has(first);
    const meant = near && `${reference.kind === 'earlier' ? 'it.' : ''}${isTaken ? 'args.' : ''}${near}`;
    const wasCalled = seen.some(({ recorded }) => recorded);
    const asText = wasCalled && words.has(reference) ? `"${reference.text}"` : undefined;
    yield* absence(reference, reference.text, operations, seen, meant ?? asText);
  }
}

/** For each clause, the operations of the rules whose goals rest on it. */
function operationsByClause(policy: Policy): Map<Clause, Named[]> {
  const byPredicate = new Map<string, Named[]>();
  for (const { condition, operations } of policy.rules)
    for (const { predicate } of nodesOf(condition, 'goal'))
      ensure(byPredicate, predicate, () => []).push(...operations);
  const byClause = new Map<Clause, Named[]>();
  for (const [predicate, operations] of byPredicate) {
    for (const clause of programOf(policy, predicate).clauses)
      byClause.set(clause, (byClause.get(clause) ?? []).concat(operations));
  }
  return byClause;
}

/** The same for `argument("amount", N)` in a clause. */
export function* unseenClauseArguments(policy: Policy, known: KnownOperations): Generator<Warning> {
  const byClause = operationsByClause(policy);
  for (const clause of policy.clauses) {
    const operations = byClause.get(clause) ?? [{ name: '*', from: 0, to: 0 }];
    for (const { predicate, terms } of clause.positive) {
      const [path] = terms;
      if (predicate !== 'argument' || path?.kind !== 'literal' || typeof path.value !== 'string') continue;
      const seen = known.coveredBy(operations);
      const spelt = path.value;
      const mayHave = (each: KnownOperation) =>
        each.recorded?.complete === false || pathsOf(each).some((steps) => spellClausePath(steps) === spelt);
      if (seen.length === 0 || seen.some(mayHave)) continue;
      const steps = spelt.split(/\.|(?=\[\*\])/).map((step) => (step === '[*]' ? ANY_INDEX : step));
      if (steps.length > 1 && maskedBy(policy.masking, steps, 'text')) continue;
      const meant = likeliest(spelt, seen, spellClausePath);
      yield* absence(path, spelt, operations, seen, meant && JSON.stringify(meant));
    }
  }
}
