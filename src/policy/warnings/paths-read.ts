// Where a policy's rules read from: each path into the arguments or the answer, and the operations whose calls have it.
import { ANY_INDEX, type Path } from '../../core/call/path';
import type { Condition, Earlier, Member, Named, Policy, Reference, Term } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { isAnyValue } from './goals';

interface Place {
  /** It starts with `arguments` or `answer`. */
  path: Path;
  operations: Named[];
  /** Whether it is read from an earlier call, and so from what was stored. */
  isStored: boolean;
}

export interface PathRead extends Place {
  term: Reference | Earlier | Member;
  /** The condition that it stands in. */
  within?: Condition;
}

/** `operations` are those of the call that `root` is about. */
function* readsIn(root: Condition | Term | undefined, operations: Named[], within?: Condition): Generator<PathRead> {
  const lists = nodesOf(root, 'quantified', 'list-count', 'list-sum');
  const below = (term: Term | undefined, step: unknown): Place | undefined => {
    const above = term && placeOf(term);
    return above && (typeof step === 'string' || typeof step === 'number')
      ? { ...above, path: [...above.path, step] }
      : undefined;
  };
  function placeOf(term: Term): Place | undefined {
    switch (term.kind) {
      case 'reference':
      case 'earlier':
        return ['arguments', 'answer'].includes(String(term.path[0]))
          ? { path: term.path, operations, isStored: term.kind === 'earlier' }
          : undefined;
      case 'history':
        return term.gives === 'answer' ? { path: ['answer'], operations: term.operations, isStored: true } : undefined;
      case 'let':
        return placeOf(term.of);
      case 'member':
        return term.key.kind === 'literal' ? below(term.of, term.key.value) : undefined;
      case 'element': {
        const around = lists.filter(
          ({ name, list, to }) => name === term.name && list.to <= term.from && term.to <= to,
        );
        return below(around.sort((a, b) => b.from - a.from)[0]?.list, ANY_INDEX);
      }
      default:
        return undefined;
    }
  }

  const unnamed = nodesOf(root, 'goal').flatMap(({ terms }) => terms.filter(isAnyValue));
  for (const term of nodesOf(root, 'reference', 'earlier', 'member')) {
    const place = placeOf(term);
    if (place && place.path.length > 1 && !unnamed.includes(term)) yield { ...place, term, within };
  }
}

export function* pathsRead({ rules }: Policy): Generator<PathRead> {
  for (const { condition, operations, remember = [] } of rules) {
    for (const term of remember) yield* readsIn(term, operations);
    yield* readsIn(condition, operations, condition);
    for (const term of nodesOf(condition, 'history')) {
      yield* readsIn(term.sum, term.operations);
      for (const { own, their } of term.matches) {
        yield* readsIn(own, operations);
        yield* readsIn(their, term.operations);
      }
      yield* readsIn(term.where, term.operations, term.where);
    }
  }
}
