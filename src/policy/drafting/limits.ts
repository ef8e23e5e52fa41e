import { isObject, type Json, type JsonObject } from '../../core/call/json';
import { ANY_INDEX, type Path } from '../../core/call/path';
import { formatNumber } from '../../core/call/wording';
import { spellPath } from '../warnings/spell-path';
import type { Values } from './argument-profile';
import type { OperationEvidence } from './work';
import { isIdentifier } from './names';

/** Fewer values say too little about the next. */
const FEWEST_VALUES = 3;
const FEWEST_A_CHOICE = 5;
const HEADROOM = 1.25;
/** A larger number is a time or an id. */
const LARGEST_QUANTITY = 1e9;
const MOST_LIMITS = 8;

/** What a draft blocks of one argument. */
export interface Limit {
  path: Path;
  /** It holds for a call past the limit, and not for one that may leave the argument out and does. */
  test: string;
  /** What was seen, for a comment. */
  seen: string;
  /** A value within the limit and, for a number, one past it. */
  within: Json;
  past?: Json;
}

/** The least of 1, 2, 5, 10, 20, 50… that leaves some room above `value`. */
function roundLimit(value: number): number {
  for (let power = 1; ; power *= 10) {
    const found = [power, 2 * power, 5 * power].find((limit) => limit >= value * HEADROOM);
    if (found !== undefined) return found;
  }
}

function limitOf({ path, count, type, least, greatest, choices }: Values): Limit | undefined {
  const name = spellPath(path);
  const last = String(path.findLast((step) => typeof step === 'string'));
  if (count < FEWEST_VALUES) return undefined;
  if (type === 'list' && !path.includes(ANY_INDEX))
    return { path, test: `length(${name}) > ${roundLimit(greatest)}`, seen: `up to ${greatest} ${name}`, within: [] };
  if (isIdentifier(last)) return undefined;
  if (type === 'number' && Math.max(greatest, -least) < LARGEST_QUANTITY) {
    const [floor, ceiling] = [least < 0 ? -roundLimit(-least) : 0, roundLimit(greatest)];
    const test = `${name} < ${floor} or ${name} > ${ceiling}`;
    return { path, test, seen: `${name} up to ${formatNumber(greatest)}`, within: greatest, past: ceiling + 1 };
  }
  // A word that came only once suggests that there are more. A word that never varied may be a name.
  if (type !== 'text' || !choices || choices.size < 2 || path.includes(ANY_INDEX)) return undefined;
  if (count < FEWEST_A_CHOICE * choices.size || [...choices.values()].includes(1)) return undefined;
  const words = [...choices.keys()].sort();
  return {
    path,
    test: `not ${name} in [${words.map((word) => `"${word}"`).join(', ')}]`,
    seen: `no other ${name}`,
    within: words[0] ?? '',
  };
}

/** Round limits on a write's numbers and lists, and the choices of an argument that has few. */
export function limitsOf({ calls, arguments: { paths } }: OperationEvidence): Limit[] {
  const at = (path: Path) => paths.get(JSON.stringify(path));
  const limits = [...paths.values()].flatMap((values) => {
    const { path } = values;
    const limit = limitOf(values);
    const above = path.slice(0, -1).map((_, length) => at(path.slice(0, length + 1)));
    if (!limit || above.some((each) => !each || each.type === 'other')) return [];
    const list = path.indexOf(ANY_INDEX);
    // With [*] there is no saying that only the elements which have the value are meant.
    if (list >= 0 && values.count !== at(path.slice(0, path.lastIndexOf(ANY_INDEX) + 1))?.count) return [];
    const guarded = list < 0 ? path : path.slice(0, list);
    if (at(guarded)?.count === calls) return [limit];
    const test = limit.test.includes(' or ') ? `(${limit.test})` : limit.test;
    return [{ ...limit, test: `${spellPath(guarded)} is present and ${test}` }];
  });
  const numbersFirst = limits.toSorted((a, b) => Number(a.past === undefined) - Number(b.past === undefined));
  return numbersFirst.slice(0, MOST_LIMITS);
}

function withValue(into: Json | undefined, [step, ...rest]: Path, value: Json): Json {
  if (step === undefined) return into ?? value;
  if (typeof step === 'number') return [withValue(Array.isArray(into) ? into[0] : undefined, rest, value)];
  const object = isObject(into) ? into : {};
  return { ...object, [step]: withValue(Object.hasOwn(object, step) ? object[step] : undefined, rest, value) };
}

/** Arguments that have these values. Of two for one place, the first stays. */
export function argumentsWith(values: [Path, Json][]): JsonObject {
  return values.reduce<Json>((args, [path, value]) => withValue(args, path, value), {}) as JsonObject;
}
