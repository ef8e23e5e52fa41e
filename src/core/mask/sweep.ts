import type { Masked } from '../call/masked';
import { isObject, type Json, pointerStep } from '../call/json';
import { type Masking, NO_MASKING } from '../call/path';
import { Pass } from './pass';
import { childOf, pointersTo } from './place';
import { linesOf } from './scope';
import type { Secrets } from './secrets';

/** The members of a record that hold callers' data or quote it. All else is the record's own, and is never touched. */
const PAYLOADS = new Set(['arguments', 'answer']);
const QUOTING = new Set([
  'name',
  'note',
  'why',
  'error',
  'unknown',
  'reasons',
  'secretKeys',
  'requests',
  'shown',
  'covers',
]);
const ATOMS = new Set(['theorem', 'holds', 'facts']);

/** Masks the repeats of `secrets` in a part of a record: an action, decision, person or outcome. */
export function sweep<T>(part: Masked<T>, secrets: Secrets, masking: Masking): Masked<T> {
  const found: string[] = [];
  const renamed = new Map<Json, Map<string, string>>();

  function data(value: Json, pointer: string, paths = NO_MASKING): Json {
    const pass = new Pass(secrets, paths, true);
    const masked = pass.over(value);
    for (const inner of pointersTo(pass.places)) found.push(pointer + inner);
    for (const [owner, keys] of pass.renamed) renamed.set(owner, keys);
    return masked;
  }

  function each(value: Json, pointer: string, visit: (child: Json, at: string, key: string | number) => Json): Json {
    if (Array.isArray(value)) return value.map((item, index) => visit(item, pointer + pointerStep(index), index));
    if (!isObject(value)) return value;
    const members = Object.entries(value);
    return Object.fromEntries(members.map(([key, child]) => [key, visit(child, pointer + pointerStep(key), key)]));
  }

  /** An atom's predicate is the policy's word. */
  function atoms(value: Json, pointer: string): Json {
    const isAtom = typeof childOf(value, 0) === 'string';
    return each(value, pointer, (child, at, index) => (!isAtom ? atoms(child, at) : index ? data(child, at) : child));
  }

  function structure(value: Json, pointer: string, key: string | number): Json {
    if (PAYLOADS.has(String(key))) return data(value, pointer, key === 'arguments' ? masking : linesOf(masking));
    if (QUOTING.has(String(key))) return data(value, pointer);
    if (ATOMS.has(String(key))) return atoms(value, pointer);
    // The keys of `values` are terms as the policy writes them.
    return each(value, pointer, key === 'values' ? (child, at) => data(child, at) : structure);
  }

  /** An earlier pointer may lead through a key that is now masked. */
  function moved(pointer: string): string {
    let at = part.value as Json | undefined;
    return pointer.replace(/\/([^/]*)/g, (_, step: string) => {
      const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
      const shown = renamed.get(at ?? null)?.get(key) ?? key;
      at = childOf(at, key);
      return pointerStep(shown);
    });
  }

  const root = part.value as Json;
  const value = (typeof root === 'string' ? data(root, '') : structure(root, '', '')) as T;
  return { value, masked: [...new Set([...part.masked.map(moved), ...found])], cut: part.cut };
}
