import { remembered } from '../policy/errors';
import { ensure, once } from '../policy/once';
import { CALL_PREDICATES, type Clause, type Fact, type Policy } from '../policy/policy';
import { type Layer, Model, triggersOf } from './model';

/** The part of a policy's logic that one goal's predicate rests on. */
export interface Program {
  /** All of it. */
  facts: Fact[];
  clauses: Clause[];
  /** The predicate's own clauses, which are applied to the goal's values alone. None if it is recursive. */
  own: Clause[];
  /** The call's predicates that it reads, and the paths of `argument`: undefined if any path may be read. */
  reads: string[];
  paths?: string[];
  /** What depends on the call, and is worked out for each. */
  perCall: Layer;
  /** What does not, worked out once. Throws a ConditionError if that fails. */
  base(): Model;
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) ensure(groups, keyOf(item), (): Item[] => []).push(item);
  return groups;
}

const definitionsOf = once(({ facts, clauses }: Policy) => ({
  facts: groupBy(facts, ({ predicate }) => predicate),
  clauses: groupBy(clauses, ({ head }) => head.predicate),
  programs: new Map<string, Program>(),
}));

function build(policy: Policy, goal: string): Program {
  const definitions = definitionsOf(policy);
  const clausesOf = (predicate: string) => definitions.clauses.get(predicate) ?? [];
  const bodyOf = ({ positive, negative }: Clause) => [...positive, ...negative];
  // A set's iterator also visits what is added on the way.
  const needed = new Set([goal]);
  for (const predicate of needed) for (const atom of clausesOf(predicate).flatMap(bodyOf)) needed.add(atom.predicate);
  const facts = [...needed].flatMap((predicate) => definitions.facts.get(predicate) ?? []);
  const clauses = [...needed].flatMap(clausesOf);
  const atoms = clauses.flatMap(bodyOf);
  const recursive = atoms.some(({ predicate }) => predicate === goal);
  const below = recursive ? clauses : clauses.filter(({ head }) => head.predicate !== goal);

  const reads = [...CALL_PREDICATES.keys()].filter((predicate) => needed.has(predicate));
  const varying = new Set(reads);
  for (const predicate of varying)
    for (const { clause } of triggersOf(below).get(predicate) ?? []) varying.add(clause.head.predicate);
  const layer = (varies: boolean): Layer => {
    const isInLayer = ({ predicate }: { predicate: string }) => varying.has(predicate) === varies;
    const own = below.filter(({ head }) => isInLayer(head));
    const starters = own.filter(({ positive }) => !positive.some(isInLayer));
    return { facts: facts.filter(isInLayer), clauses: own, starters };
  };
  const paths = atoms
    .filter(({ predicate }) => predicate === 'argument')
    .map(({ terms: [path] }) => (path?.kind === 'literal' ? path.value : undefined));
  return {
    facts,
    clauses,
    own: recursive ? [] : clausesOf(goal),
    reads,
    paths: paths.includes(undefined) ? undefined : paths.filter((path) => typeof path === 'string'),
    perCall: layer(true),
    base: remembered(() => new Model().saturate(layer(false))),
  };
}

export function programOf(policy: Policy, predicate: string): Program {
  return ensure(definitionsOf(policy).programs, predicate, () => build(policy, predicate));
}
