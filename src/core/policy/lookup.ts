import type { Action } from '../call/action';
import { type Masked, MASK } from '../call/masked';
import { isObject, type Json, pointerStep } from '../call/json';
import { ANY_INDEX, type Path } from '../call/path';
import { NOT_CAPTURED } from '../call/observed-call';
import { once } from './once';
import { caseVariantAlong } from './case-variants';

/** A path went into a value that has no such parts, such as a member of a text. */
export class WrongShape {
  constructor(
    readonly found: Json,
    /** How many steps led to it. */
    readonly depth: number,
  ) {}
}

/** Only a value's own members count, so `constructor` and `length` are missing like any other name. */
export function lookUp(root: unknown, path: Path, indexes: readonly number[] = []): Json | undefined | WrongShape {
  let value = root as Json | undefined;
  let wildcards = 0;
  let depth = 0;
  for (const step of path) {
    if (value === undefined || value === null) return undefined;
    if (typeof step === 'string' && isObject(value)) value = Object.hasOwn(value, step) ? value[step] : undefined;
    else if (typeof step === 'number' && Array.isArray(value))
      value = value[step === ANY_INDEX ? (indexes[wildcards++] ?? step) : step];
    else return new WrongShape(value, depth);
    depth++;
  }
  return value;
}

/** The path with an index in place of each `[*]`, as far as there are any. */
export function placed(path: Path, indexes: readonly number[]): Path {
  if (indexes.length === 0) return path;
  let wildcards = 0;
  return path.map((step) => (step === ANY_INDEX ? (indexes[wildcards++] ?? step) : step));
}

export type HiddenReason = 'masked' | 'cut';

/** The hidden places as a tree, so that a look-up costs the length of its path however many there are. */
export interface Places {
  /** Set if this value itself was masked or cut. */
  here?: HiddenReason;
  /** Set if this value or anything in it was. */
  within?: HiddenReason;
  /** Whether the name of one of its members was masked. */
  renamed?: boolean;
  /** By pointer step. */
  inside: Map<string, Places>;
}

const isNotCaptured = ({ value }: Masked<unknown>) => isObject(value) && value.arguments === NOT_CAPTURED;

const treeOf = once((stored: Masked<unknown>) => {
  const { masked, cut } = stored;
  const root: Places = { inside: new Map() };
  const mark = (pointer: string, hiding: HiddenReason) => {
    let place = root;
    for (const step of pointer.split(/(?=\/)/).filter(Boolean)) {
      place.within ??= hiding;
      place.renamed ||= step.includes(MASK);
      const next = place.inside.get(step) ?? { inside: new Map() };
      place.inside.set(step, next);
      place = next;
    }
    place.here = place.within = hiding;
  };
  for (const pointer of masked) mark(pointer, 'masked');
  for (const { path } of cut) mark(path, 'cut');
  if (isNotCaptured(stored)) mark('/arguments', 'cut');
  return root;
});

/** Undefined if nothing in the action is hidden. */
export function placesOf(stored: Masked<unknown>): Places | undefined {
  return stored.masked.length + stored.cut.length > 0 || isNotCaptured(stored) ? treeOf(stored) : undefined;
}

/**
 * Why the stored value at a path may not be the real one. With `shallow` it asks only whether the way there is
 * hidden.
 */
export function hiddenReasonAt(
  stored: Masked<unknown>,
  path: Path,
  indexes: readonly number[] = [],
  shallow = false,
): HiddenReason | undefined {
  let place = placesOf(stored);
  if (!place) return undefined;
  const steps = placed(path, indexes);
  for (const [depth, step] of steps.entries()) {
    if (place.here) return place.here;
    if (step === ANY_INDEX) return undefined;
    const next: Places | undefined = place.inside.get(pointerStep(step));
    if (!next)
      return place.renamed && lookUp(stored.value, steps.slice(0, depth + 1)) === undefined ? 'masked' : undefined;
    place = next;
  }
  return shallow ? undefined : place.within;
}

/**
 * Calls `visit` with the indexes of each element that `list` goes through, or with as many as lead to a list that is
 * missing, or that is empty and has a twin in another letter case.
 */
export function eachElement(
  action: Action,
  list: Path,
  visit: (indexes: number[]) => void,
  indexes: number[] = [],
): void {
  const next = placed(list, indexes).indexOf(ANY_INDEX);
  const elements = next < 0 ? undefined : lookUp(action, list.slice(0, next), indexes);
  if (!Array.isArray(elements) || (elements.length === 0 && caseVariantAlong(action.arguments, placed(list, indexes))))
    visit(indexes);
  else for (let index = 0; index < elements.length; index++) eachElement(action, list, visit, [...indexes, index]);
}
