import { MASK } from '../call/masked';
import { NOT_CAPTURED } from '../call/observed-call';
import { isAtOrInside, lacksValue, visitArguments } from '../policy/argument-facts';
import { ConditionError, remembered, Undetermined } from '../policy/errors';
import { givenTwice, notCaptured } from '../policy/evaluate/call';
import type { Scope } from '../policy/evaluate/scope';
import { type HiddenReason, hiddenReasonAt } from '../policy/lookup';
import { ensure, once } from '../policy/once';
import type { Goal, Scalar } from '../policy/policy';
import { LONGEST_QUOTE, typeOf } from '../policy/values';
import { MissingArguments } from './missing-arguments';
import { Model } from './model';
import { type Program, programOf } from './program';
import type { Row } from './relation';
import { type Types, typeSearch } from './types';

/** What holds for one call, as far as one predicate needs it. */
export interface CallFacts {
  program: Program;
  model: Model;
  /** Whether the logic read a masked part of the call. */
  secret: boolean;
  /** Made when a goal is first not proved. */
  doubt?: MissingArguments;
}

function addCall(knowledge: CallFacts, goal: Goal, { action, stored, replaying }: Scope): void {
  const { program, model } = knowledge;
  const hidden = (hiding: HiddenReason) => {
    if (replaying) throw new Undetermined(hiding, goal.text);
    if (action.arguments === NOT_CAPTURED) throw notCaptured();
    knowledge.secret = true;
  };
  for (const predicate of program.reads) {
    if (predicate === 'agent' || predicate === 'service' || predicate === 'operation') {
      const hiding = hiddenReasonAt(stored, [predicate]);
      if (hiding) hidden(hiding);
      model.add({ predicate, values: [action[predicate]], masked: [hiding !== undefined] });
      continue;
    }
    // A member that seems to be missing may be the one whose name is masked.
    const hasMaskedName = stored.masked.some((pointer) => pointer.includes(MASK));
    if (hasMaskedName && program.paths?.some((path) => lacksValue(stored.value.arguments, path))) hidden('masked');
    visitArguments(action, stored, {
      wants: (path) => program.paths?.some((wanted) => isAtOrInside(wanted, path)) ?? true,
      hidden: (_, hiding) => hidden(hiding),
      twin() {
        throw givenTwice(`an argument that ${goal.predicate} reads`);
      },
      scalar(path, value, masked) {
        model.spend(1 + (path.length >> 4));
        model.add({ predicate, values: [path, value], masked });
      },
    });
  }
}

/** Marks a ConditionError, so that its message does not quote a value that may be masked. */
function guarded<Result>(knowledge: CallFacts, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof ConditionError && knowledge.secret ? new ConditionError(error.cause, true) : error;
  }
}

function learn(goal: Goal, scope: Scope): CallFacts {
  const program = programOf(scope.policy, goal.predicate);
  const knowledge = { program, model: new Model(program.base()), secret: false };
  addCall(knowledge, goal, scope);
  guarded(knowledge, () => knowledge.model.saturate(program.perCall));
  return knowledge;
}

/** Worked out once for a call, also when that ends in a ConditionError. */
export function knowledgeOf(goal: Goal, scope: Scope): CallFacts {
  const known = (scope.logic ??= new Map()) as Map<string, () => CallFacts>;
  return ensure(known, goal.predicate, () => remembered(() => learn(goal, scope)))();
}

/** The rows of a proof, each after those that it follows from. A chain may be too long for recursion. */
export function stepsTo(theorem: Row): Row[] {
  const done = new Set<Row>();
  for (const stack = [theorem]; stack.length > 0;) {
    const row = stack.at(-1) ?? theorem;
    const next = row.from?.find((premise) => !done.has(premise));
    if (next) stack.push(next);
    else done.add(stack.pop() ?? row);
  }
  return [...done];
}

const sizeOf = once((theorem: Row) => {
  let size = 0;
  for (const { predicate, values, by, from = [] } of stepsTo(theorem)) {
    const because = by && 'because' in by ? (by.because ?? '') : '';
    size +=
      20 + predicate.length + 2 * from.length + because.length + LONGEST_QUOTE * (because.match(/\{/g)?.length ?? 0);
    for (const value of values) size += 12 + (typeof value === 'string' ? value.length : 0);
  }
  return size;
});

interface Attempt {
  /** Absent if the goal is not proved. */
  row?: Row;
  /** Roughly the characters that its proof would take. */
  size: number;
  /** Whether it might have been proved but for a missing argument. */
  unknown: boolean;
}

const columnTypes = once<Program, Types[]>(() => []);

export function prove(goal: Goal, values: Scalar[], scope: Scope): Attempt {
  const knowledge = knowledgeOf(goal, scope);
  const { program, model } = knowledge;
  const columns = columnTypes(program);
  for (const [column, term] of goal.terms.entries()) {
    if (!(column in columns)) columns[column] = typeSearch(program).inColumn(goal.predicate, column);
    const [types, found = null] = [columns[column], values[column]];
    if (types && !types.includes(typeOf(found))) throw new ConditionError({ term, found, wanted: types.join(' or ') });
  }
  model.work = scope.steps;
  const derived = guarded(knowledge, () => model.derive(program.own, values));
  const row = model.relation(goal.predicate)?.find(values) ?? derived;
  const doubt = row ? undefined : (knowledge.doubt ??= new MissingArguments(program, model, scope.action.arguments));
  const unknown = doubt?.mayHold(goal.predicate, values) === true;
  scope.steps = model.work;
  return { row, size: row ? sizeOf(row) : 0, unknown };
}
