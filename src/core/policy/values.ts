import type { Json } from '../call/json';
import { joinSteps, type Path } from '../call/path';

/** The most characters of a value that an explanation quotes. */
export const LONGEST_QUOTE = 200;

/** As messages name it. */
export function typeOf(value: Json): string {
  if (typeof value === 'string') return 'text';
  if (typeof value === 'number') return 'a number';
  if (typeof value === 'boolean') return 'true or false';
  if (value === null) return 'null';
  return Array.isArray(value) ? 'a list' : 'an object';
}

/** At most `most` characters, the last of them `…` if any were left out. It never splits a surrogate pair. */
export function clip(text: string, most = LONGEST_QUOTE): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function quote(value: Json): string {
  return typeof value === 'string' ? JSON.stringify(clip(value)) : clip(JSON.stringify(value));
}

/** `may_refund("shop", 9000)`, from values that are already quoted. */
export function atomText(predicate: string, values: string[]): string {
  return `${predicate}(${values.join(', ')})`;
}

/** A path as a policy writes it, from the action's root. */
export function pathText(path: Path): string {
  const [root, ...steps] = path;
  if (root !== 'arguments') return String(root);
  const text = joinSteps(steps, /^[\p{L}_$][\p{L}\d_$]*$/u, JSON.stringify);
  return `args${text}`.replace(/^args\.(?!(?:agent|service|operation|run|args)\b)/, '');
}
