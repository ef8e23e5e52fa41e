// JSON as release 0.1 parsed it and wrote it for hashing.
export type Json = null | boolean | number | string | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Assigns a member, even one named `__proto__`. */
export function setMember(object: JsonObject, key: string, value: Json): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** The RFC 8785 text of a value. */
export function jsonText(root: Json): string {
  const open: { values: Json[]; keys?: string[]; next: number }[] = [];
  let text = '';

  function begin(value: Json): void {
    if (typeof value !== 'object' || value === null) {
      text += JSON.stringify(value);
    } else if (Array.isArray(value)) {
      text += '[';
      open.push({ values: value, next: 0 });
    } else {
      text += '{';
      const keys = Object.keys(value).sort();
      open.push({ values: keys.map((key) => value[key] ?? null), keys, next: 0 });
    }
  }

  begin(root);
  for (let top = open.at(-1); top; top = open.at(-1)) {
    if (top.next === top.values.length) {
      text += top.keys ? '}' : ']';
      open.pop();
      continue;
    }
    if (top.next > 0) text += ',';
    if (top.keys) text += `${JSON.stringify(top.keys[top.next])}:`;
    begin(top.values[top.next++] ?? null);
  }
  return text;
}

const MAY_BE_HUGE = /\d{16}|\d[eE]\+?\d+\s*(?:[,\]}]|$)/;
const SURROGATE_ESCAPE = /\\u[dD][89a-fA-F]/;
const ESCAPES = /\\(?:\\|ud[89ab]..\\ud[c-f]..|(ud[89a-f]..))/gi;

/** As `JSON.parse`, but a number that a double cannot be trusted to hold becomes a string of its source text. */
export function parseJson(source: string): Json {
  const text = source.toWellFormed();
  const value = JSON.parse(text) as Json;
  let exact = MAY_BE_HUGE.test(text) ? quoteHugeNumbers(text) : text;
  if (SURROGATE_ESCAPE.test(exact)) exact = exact.replace(ESCAPES, (all, lone) => (lone ? '\uFFFD' : all));
  return exact === text ? value : (JSON.parse(exact) as Json);
}

/** As `parseJson`, but it also takes the `NaN` and `Infinity` that Python writes into files. */
export function parseSavedJson(source: string): Json {
  try {
    return parseJson(source);
  } catch (error) {
    if (!/NaN|Infinity/.test(source)) throw error;
    return parseJson(quoteHugeNumbers(source));
  }
}

function isHuge(value: number): boolean {
  return !(Math.abs(value) <= Number.MAX_SAFE_INTEGER);
}

function quoteHugeNumbers(text: string): string {
  const tokens = /"|-?\d[\d.eE+-]*|NaN|-?Infinity/g;
  let quoted = '';
  let copied = 0;
  for (let found = tokens.exec(text); found; found = tokens.exec(text)) {
    if (found[0] === '"') tokens.lastIndex = closingQuote(text, found.index) + 1;
    else if (isHuge(Number(found[0]))) {
      quoted += `${text.slice(copied, found.index)}"${found[0]}"`;
      copied = tokens.lastIndex;
    }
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

/** An object, or the text as it came if that was not one. No arguments at all, or blank text, mean `{}`. */
export function takeArguments(given: Json | undefined): JsonObject | string {
  if (given === undefined || given === null) return {};
  if (typeof given !== 'string') return isObject(given) ? given : jsonText(given);
  if (given.trim() === '') return {};
  try {
    const value = parseJson(given.trim());
    return isObject(value) ? value : given.toWellFormed();
  } catch {
    return given.toWellFormed();
  }
}

export const DEPTH = 100;
const MOST_BYTES = 2 ** 20;

/** Whether a value is nested deeper, or is larger as JSON, than a call's arguments could be. */
export function isPastLimit(root: Json): boolean {
  let level = [root];
  for (let depth = 1; level.length > 0; depth++) {
    const containers = level.filter((value) => typeof value === 'object' && value !== null);
    if (containers.length > 0 && depth > DEPTH) return true;
    level = containers.flatMap((value) => Object.values<Json>(value));
  }
  return new TextEncoder().encode(JSON.stringify(root)).length > MOST_BYTES;
}
