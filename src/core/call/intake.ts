// How outside data becomes the JSON that a policy reads and a record holds. Nothing here recurses, so no depth
// of nesting overflows the stack.
import type { Arguments } from './action';
import { isObject, type Json, type JsonObject, setMember } from './json';
import { ARGUMENT_BYTES, DEPTH, pastLimit } from './limits';
import { jsonText } from '../journal/canonical';
import { fitsDouble, isHuge, spellsDouble } from './doubles';
import { digitsOf, exactNumber } from './exact-json';

/** Any other number is one that a double holds. */
const LONG_NUMBER = /\d[\d.]{15}|\d[eE](?:\+?\d|-\d{3})|NaN|Infinity/;
const SURROGATE_ESCAPE = /\\u[dD][89a-fA-F]/;
const ESCAPES = /\\(?:\\|ud[89ab]..\\ud[c-f]..|(ud[89a-f]..))/gi;

/** A lone surrogate becomes U+FFFD. */
export function takeText(text: string): string {
  return text.toWellFormed();
}

/** As `JSON.parse`, but a number that no double holds becomes a string of its source text. */
export function parseJson(source: string): Json {
  return parse(source, textIfUnfit);
}

/** As `JSON.parse`, but it gives exact JSON, which `stringifyExact` writes again with every digit. */
export function parseExact(source: string): Json {
  return parse(source, exactIfRounded);
}

function parse(source: string, stringFor: (digits: string) => string | undefined): Json {
  const text = takeText(source);
  const value = JSON.parse(text) as Json;
  const mended = SURROGATE_ESCAPE.test(text) ? text.replace(ESCAPES, (all, lone) => (lone ? '\uFFFD' : all)) : text;
  const quoted = quoteNumbers(mended, stringFor);
  return quoted === text ? value : (JSON.parse(quoted) as Json);
}

/** As `parseJson`, but it also takes the `NaN` and `Infinity` that Python writes into files. */
export function parseSavedJson(source: string): Json {
  try {
    return parseJson(source);
  } catch (error) {
    if (!/NaN|Infinity/.test(source)) throw error;
    return parseJson(quoteNumbers(source, textIfUnfit));
  }
}

/** Whether `JSON.parse` reads a number in this JSON as another than was written, as 9000.0000000000000001 as 9000. */
export function hasRoundedNumber(json: string): boolean {
  const textIfRounded = (digits: string) => (spellsDouble(digits) ? undefined : digits);
  return quoteNumbers(json, textIfRounded) !== json;
}

function textIfUnfit(digits: string): string | undefined {
  return fitsDouble(digits) ? undefined : digits;
}

/** A service gets even a long spelling of a double as it was written. */
function exactIfRounded(digits: string): string | undefined {
  const respelt = digits.length > 15 && String(Number(digits)) !== digits;
  return respelt || !fitsDouble(digits) ? exactNumber(digits) : undefined;
}

/** Puts a string in the place of each number for which `stringFor` gives one. */
function quoteNumbers(text: string, stringFor: (digits: string) => string | undefined): string {
  const tokens = /"|-?\d[\d.eE+-]*|NaN|-?Infinity/g;
  let quoted = '';
  let copied = 0;
  for (let found = tokens.exec(text); found; found = tokens.exec(text)) {
    if (found[0] === '"') {
      tokens.lastIndex = closingQuote(text, found.index) + 1;
      continue;
    }
    const string = LONG_NUMBER.test(found[0]) ? stringFor(found[0]) : undefined;
    if (string === undefined) continue;
    quoted += `${text.slice(copied, found.index)}"${string}"`;
    copied = tokens.lastIndex;
  }
  return quoted + text.slice(copied);
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text[at - 1 - slashes] === '\\') slashes++;
    if (slashes % 2 === 0) return at;
  }
  return text.length;
}

/** A copy of any value as JSON, by the rules of `parseJson`. What JSON cannot hold is left out, as `stringify` does. */
export function takeValue(given: unknown): Json {
  return copy(given, plainNumber);
}

/** As `takeValue`, but it gives exact JSON: for what goes on to a service or an agent. */
export function takeExact(given: unknown): Json {
  return copy(given, exactNumber);
}

function plainNumber(digits: string): Json {
  return fitsDouble(digits) ? Number(digits) : digits;
}

/** `numberFor` is given the digits of each number that a double cannot be trusted to hold. */
function copy(given: unknown, numberFor: (digits: string) => Json): Json {
  const open: { from: object; into: Json[] | JsonObject; members: Iterator<[string | number, unknown]> }[] = [];
  const ancestors = new Set<object>();

  function take(raw: unknown): Json | undefined {
    const value: unknown = raw instanceof Date ? raw.toJSON() : raw;
    if (typeof value === 'string') {
      const digits = digitsOf(value);
      return digits === undefined ? takeText(value) : numberFor(digits);
    }
    if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
    if (typeof value === 'number' || typeof value === 'bigint') {
      return isHuge(Number(value)) ? numberFor(String(value)) : Number(value);
    }
    if (typeof value === 'boolean' || value === null) return value;
    if (typeof value !== 'object') return undefined;
    if (ancestors.has(value)) return '[circular]';
    ancestors.add(value);
    const into = Array.isArray(value) ? [] : {};
    open.push({ from: value, into, members: Array.isArray(value) ? value.entries() : Object.entries(value).values() });
    return into;
  }

  const root = take(given) ?? null;
  for (let top = open.at(-1); top; top = open.at(-1)) {
    const next = top.members.next();
    if (next.done) {
      ancestors.delete(top.from);
      open.pop();
      continue;
    }
    const value = take(next.value[1]);
    if (Array.isArray(top.into)) top.into.push(value ?? null);
    else if (value !== undefined) setMember(top.into, takeText(String(next.value[0])), value);
  }
  return root;
}

export interface TakenArguments {
  /** For the policy and the record. */
  arguments: Arguments;
  /** The same as exact JSON, for the service. Absent if that is no different. */
  exact?: JsonObject;
  /** Why the guard blocks the call whatever the policy says. It quotes nothing of the arguments. */
  problem?: string;
}

/** Takes JSON text or a value. No arguments at all, or blank text, mean `{}`. */
export function takeArguments(given: unknown): TakenArguments {
  if (given === undefined || (typeof given === 'string' && given.trim() === '')) return { arguments: {} };
  let parsed: unknown = given;
  if (typeof given === 'string') {
    try {
      parsed = parseExact(given.trim());
    } catch {
      return { arguments: takeText(given), problem: 'The arguments are not valid JSON. Send one JSON object.' };
    }
  }
  const longNumbers: string[] = [];
  const value = copy(parsed, (digits) => {
    longNumbers.push(digits);
    return plainNumber(digits);
  });
  if (!isObject(value)) {
    return {
      arguments: typeof given === 'string' ? takeText(given) : jsonText(value),
      problem: `The arguments are ${kindOf(value)}, not an object. Send one JSON object.`,
    };
  }
  const exact = longNumbers.length > 0 ? (takeExact(parsed) as JsonObject) : undefined;
  const past = pastLimit(exact ?? value, ARGUMENT_BYTES);
  if (!past) return exact ? { arguments: value, exact } : { arguments: value };
  const problem =
    past === 'depth'
      ? `The arguments are nested more than ${DEPTH} deep, which is the limit. Send a flatter object.`
      : 'The arguments are larger than 1 MB, which is the limit. Send less in one call.';
  return { arguments: value, problem };
}

function kindOf(value: Json): string {
  return value === null ? 'null' : Array.isArray(value) ? 'a list' : `a ${typeof value}`;
}

/** The object or list that a text spells as JSON, or else the value as it is. */
export function jsonIn(value: Json): Json {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return parseJson(value);
  } catch {
    return value;
  }
}
