import { jsonIn } from '../../core/call/intake';
import { isObject, type Json } from '../../core/call/json';
import { ANY_INDEX, joinSteps, type Path } from '../../core/call/path';
import type { Draft } from '../../core/journal/record';
import { fieldNamed } from './fields';
import { QUOTED, termsOf, wordOf } from './terms';
import { quoted } from '../../core/call/visible';

const STEP = new RegExp(String.raw`\[(\d+|\*|${QUOTED})\]|[^.[]+`, 'gsu');
const ROOTS = /^(args|arguments|answer|label)$/i;
const PLAIN_KEY = /^[A-Za-z_][\w-]*$/;

/** Reads `items[*].price` or `args["odd key"]`. Undefined if it is not a path. */
export function readPath(text: string): Path | undefined {
  if (termsOf(`${text}:`)[0]?.name !== text) return undefined;
  const path = Array.from(text.matchAll(STEP), ([key, inside]) => {
    if (inside === undefined) return key;
    if (inside === '*') return ANY_INDEX;
    return /^\d/.test(inside) ? Number(inside) : wordOf(inside).text;
  });
  const prefixed = (path[0] === 'args' || path[0] === 'arguments') && typeof path[1] === 'string';
  return prefixed ? path.slice(1) : path;
}

/** A path as the filter reads it. `args.` goes before a name that would be taken for a field. */
export function spellPath(path: Path): string {
  const first = String(path[0]);
  const taken =
    fieldNamed(first) !== undefined || ROOTS.test(first) || (first === 'labels' && typeof path[1] === 'string');
  return PLAIN_KEY.test(first) && !taken ? spellSteps(path).slice(1) : `args${spellSteps(path)}`;
}

/** `.items[*]["odd key"]` */
export const spellSteps = (path: Path): string => joinSteps(path, PLAIN_KEY, quoted);

/**
 * Every value at `path`. A name looks into each element of a list, so `items.price` is `items[*].price`, and a path
 * goes on into JSON that is held in a text.
 */
export function valuesAt(root: Json | undefined, path: Path): Json[] {
  let values = root === undefined ? [] : [root];
  for (const step of path) {
    const next: Json[] = [];
    for (const value of values.map(jsonIn)) {
      if (typeof step === 'string') {
        for (const item of Array.isArray(value) ? value : [value]) {
          if (isObject(item) && Object.hasOwn(item, step)) next.push(item[step] ?? null);
        }
      } else if (Array.isArray(value)) {
        for (const item of step === ANY_INDEX ? value : value.slice(step, step + 1)) next.push(item);
      }
    }
    values = next;
  }
  return values;
}

/** The approver's arguments if they changed any, else the agent's. Columns and their totals use these. */
export function lastArguments({ action, person }: Draft): Json {
  return person?.arguments ?? action.arguments;
}
