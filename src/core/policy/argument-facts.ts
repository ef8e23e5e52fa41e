import type { Action } from '../call/action';
import type { Masked } from '../call/masked';
import { isObject, type Json, pointerStep } from '../call/json';
import { composed } from '../text/composed';
import { type HiddenReason, type Places, placesOf } from './lookup';
import type { Scalar } from './policy';
import { caseVariantOf } from './case-variants';
import { typeOf } from './values';

export interface ArgumentVisitor {
  /** Whether anything at or inside this path is of interest. */
  wants(path: string): boolean;
  /** `masked` says it of the path and of the value. */
  scalar(path: string, value: Scalar, masked: [boolean, boolean]): void;
  /** The stored call does not show what is at or inside this path. */
  hidden(path: string, hiding: HiddenReason): void;
  /** A member on the way is also there in another letter case. */
  twin?(): void;
}

/** A name that could be mistaken for several steps is quoted, so `{"a.b": 1}` cannot pass for `{"a": {"b": 1}}`. */
function memberPath(path: string, name: string): string {
  if (!/^[^.[\]]+$/.test(name)) return `${path}[${JSON.stringify(name)}]`;
  return path === '' ? name : `${path}.${name}`;
}

export function isAtOrInside(path: string, outer: string): boolean {
  return outer === '' || (path.startsWith(outer) && '.['.includes(path.charAt(outer.length)));
}

/** Whether a path, or any one element on its way, leads to nothing, null, a list, an object or none of `types`. */
export function lacksValue(value: Json | undefined, path: string, types?: string[], at = ''): boolean {
  if (at === path) return value === undefined || typeof value === 'object' || types?.includes(typeOf(value)) === false;
  if (path.startsWith('[*]', at.length))
    return !Array.isArray(value) || value.some((element) => lacksValue(element, path, types, `${at}[*]`));
  if (!isObject(value)) return true;
  const name = Object.keys(value).find((each) => isAtOrInside(path, memberPath(at, each)));
  return name === undefined || lacksValue(value[name], path, types, memberPath(at, name));
}

/** Goes through the `argument(Path, Value)` facts of an action: one for each scalar, with `[*]` for any index. */
export function visitArguments(action: Action, stored: Masked<Action>, visitor: ArgumentVisitor): void {
  const visit = (
    value: Json,
    kept: Json | undefined,
    path: string,
    place: Places | undefined,
    above: [boolean, boolean],
  ) => {
    if (!visitor.wants(path)) return;
    if (place?.here) visitor.hidden(path, place.here);
    if (typeof value !== 'object' || value === null) {
      visitor.scalar(path, composed(value), [above[0], above[1] || place?.here !== undefined]);
      return;
    }
    const inside = above[1] || place?.here !== undefined;
    if (Array.isArray(value)) {
      for (const [index, element] of value.entries()) {
        visit(element, Array.isArray(kept) ? kept[index] : undefined, `${path}[*]`, place?.inside.get(`/${index}`), [
          above[0],
          inside,
        ]);
      }
      return;
    }
    for (const [name, member] of Object.entries(value)) {
      const there = isObject(kept) && Object.hasOwn(kept, name);
      const inner = memberPath(path, name);
      if (visitor.twin && visitor.wants(inner) && caseVariantOf(value, name)) visitor.twin();
      if (!there && visitor.wants(inner)) visitor.hidden(inner, 'masked');
      visit(member, there ? kept[name] : undefined, inner, place?.inside.get(pointerStep(name)), [
        above[0] || !there,
        inside || !there,
      ]);
    }
  };
  const place = placesOf(stored)?.inside.get('/arguments');
  if (isObject(action.arguments)) visit(action.arguments, stored.value.arguments, '', place, [false, false]);
  else if (place?.here) visitor.hidden('', place.here);
}
