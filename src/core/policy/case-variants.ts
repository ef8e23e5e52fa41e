// Many servers read a member's name in any letter case, so `{"amount": 1, "Amount": 999}` may mean either amount.
import { isObject, type Json, type JsonObject } from '../call/json';
import type { Path } from '../call/path';
import { once } from './once';

const fold = (name: string) => name.toLowerCase().toUpperCase().toLowerCase();

const NOT_FOLDED = /[^ -@[-~]/;

/** How many of its names fold to each name, leaving out those in lower-case ASCII, as most are. */
const spellingsIn = once((object: JsonObject) => {
  const counts = new Map<string, number>();
  for (const name of Object.keys(object))
    if (NOT_FOLDED.test(name)) counts.set(fold(name), (counts.get(fold(name)) ?? 0) + 1);
  return counts;
});

/** `beside` if the object has this name and also another spelling of it, and `instead` if it has only another. */
export type CaseVariant = 'beside' | 'instead';

export function caseVariantOf(object: JsonObject, name: string): CaseVariant | undefined {
  const [odd, isPlain] = [spellingsIn(object), !NOT_FOLDED.test(name)];
  if (odd.size === 0 && isPlain) return undefined;
  const folded = fold(name);
  const spellings = (odd.get(folded) ?? 0) + Number(!NOT_FOLDED.test(folded) && Object.hasOwn(object, folded));
  if (Object.hasOwn(object, name)) return spellings > 1 ? 'beside' : undefined;
  return spellings > 0 ? 'instead' : undefined;
}

export const hasCaseVariants = once((object: JsonObject) =>
  Object.keys(object).some((name) => caseVariantOf(object, name)),
);

/** The first other spelling of a name on a path into a call's arguments. The path starts at the action, and has no `[*]`. */
export function caseVariantAlong(args: Json, path: Path): CaseVariant | undefined {
  if (path[0] !== 'arguments') return undefined;
  let value: Json | undefined = args;
  for (const step of path.slice(1)) {
    if (typeof step === 'number') value = Array.isArray(value) ? value[step] : undefined;
    else if (isObject(value)) {
      const twin = caseVariantOf(value, step);
      if (twin) return twin;
      value = Object.hasOwn(value, step) ? value[step] : undefined;
    } else return undefined;
  }
  return undefined;
}
