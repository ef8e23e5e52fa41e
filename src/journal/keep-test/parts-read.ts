// A policy is shared and filed for ever, so a kept test holds only those parts of an earlier call that a rule reads.
import { isObject, type Json } from '../../core/call/json';
import { ANY_INDEX, type Path } from '../../core/call/path';
import type { Condition, HistoryTerm, Term } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { composed } from '../../core/text/composed';

/** The path starts at `arguments` or `answer`. `ANY_INDEX` stands for each element, and for a name that is computed. */
export interface Read {
  path: Path;
  /** Only that it is there is read, or how long it is. */
  outline?: boolean;
}

/** What a condition reads through `answer(…)` of these terms or, if it is a `where`, through `it`. */
function readsIn(condition: Condition | undefined, terms: HistoryTerm[]): Read[] {
  const loops = (['quantified', 'list-count', 'list-sum'] as const).flatMap((kind) => nodesOf(condition, kind));
  const pathsOf = (term: Term, outer = loops): Path[] => {
    if (term.kind === 'history') return term.gives === 'answer' && terms.includes(term) ? [['answer']] : [];
    if (term.kind === 'earlier') return [term.path];
    if (term.kind === 'let') return pathsOf(term.of, outer);
    if (term.kind === 'member') {
      const step = term.key.kind === 'literal' ? (term.key.value as string | number) : ANY_INDEX;
      return pathsOf(term.of, outer).map((path) => [...path, step]);
    }
    return outer
      .filter(({ name }) => term.kind === 'element' && name === term.name)
      .flatMap((loop) =>
        pathsOf(
          loop.list,
          outer.filter((each) => each !== loop),
        ),
      )
      .map((path) => [...path, ANY_INDEX]);
  };
  const termsIn = (...kinds: ('member' | 'let' | 'presence' | 'length')[]) =>
    kinds.flatMap((kind) => nodesOf(condition, kind)).map(({ of }) => of);
  const onTheWay = new Set(termsIn('member', 'let'));
  const outlined = new Set([...termsIn('presence', 'length'), ...loops.map(({ list }) => list)]);
  return (['history', 'earlier', 'element', 'member', 'let'] as const)
    .flatMap((kind) => nodesOf(condition, kind))
    .filter((term) => !onTheWay.has(term))
    .flatMap((term) => pathsOf(term).map((path) => ({ path, outline: outlined.has(term) })));
}

/** What the conditions read of an earlier call that these terms of theirs took in. */
export function readsOf(conditions: (Condition | undefined)[], terms: HistoryTerm[]): Read[] {
  return [
    ...conditions.flatMap((condition) => readsIn(condition, terms)),
    ...terms.flatMap(({ sum, matches, where }) => [
      ...[sum ?? [], matches.map(({ their }) => their)].flat(),
      ...readsIn(where, []),
      ...nodesOf(where, 'act').map(() => ({ path: ['arguments'] })),
    ]),
  ];
}

/** Where an answer has these values. */
export function placesOf(values: (string | number)[] = [], answer: Json, path: Path = ['answer']): Read[] {
  if (typeof answer === 'string' || typeof answer === 'number')
    return values.some((value) => composed(value) === composed(answer)) ? [{ path }] : [];
  if (values.length === 0 || !(Array.isArray(answer) || isObject(answer))) return [];
  return Object.entries(answer).flatMap(([name, part]) => placesOf(values, part, [...path, name]));
}

/** The value at `key`, with only what is read of it. Undefined if nothing is. An element that is not read is null. */
export function partRead(value: Json | undefined, key: string | number, outer: Read[]): Json | undefined {
  // A name in another letter case changes how a rule is decided.
  const isStep = (step?: string | number) =>
    step === ANY_INDEX || String(step).toLowerCase() === String(key).toLowerCase();
  const reads = outer.flatMap(({ path, outline }) =>
    path.length > 0 && isStep(path[0]) ? { path: path.slice(1), outline } : [],
  );
  if (reads.length === 0) return undefined;
  if (reads.some(({ path, outline }) => path.length === 0 && !outline)) return value;
  if (Array.isArray(value)) return value.map((element, index) => partRead(element, index, reads) ?? null);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, member]) => {
      const part = partRead(member, name, reads);
      return part === undefined ? [] : [[name, part]];
    }),
  );
}
