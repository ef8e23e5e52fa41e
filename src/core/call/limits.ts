// How much of a call a record keeps. A size is that of the value's canonical JSON in UTF-8.
import type { Cut } from './masked';
import { jsonText } from '../journal/canonical';
import type { Json } from './json';
import { sha256 } from './sha256';
import { formatNumber } from './wording';

export const ARGUMENT_BYTES = 2 ** 20;
export const ANSWER_BYTES = 256 * 2 ** 10;
/** For all the requests of one call, in equal shares. */
export const REQUEST_BYTES = 256 * 2 ** 10;
/** For a note, a person's name or a file's. */
export const NOTE_BYTES = 20_000;
/** For the name of a service, operation, agent or run. */
export const NAME_BYTES = 2_000;
export const DEPTH = 100;

/** JSON spends at most this on one UTF-16 unit (`\u0001`), and on one number with its comma. */
const MOST_BYTES_A_UNIT = 6;
const MOST_BYTES_A_NUMBER = 26;
/** However much else must go, a text keeps this many characters. */
const SHORTEST_TEXT = 80;

const encoder = new TextEncoder();

/** The limit that a value is past, if any. */
export function pastLimit(root: Json, bytes: number): 'size' | 'depth' | undefined {
  let units = 0;
  let values = 0;
  let level = [root];
  for (let depth = 1; level.length > 0; depth++) {
    const below: Json[] = [];
    for (const value of level) {
      if (typeof value === 'string') units += value.length;
      else if (typeof value === 'object' && value !== null) {
        if (depth > DEPTH) return 'depth';
        if (Array.isArray(value)) for (const item of value) below.push(item);
        else {
          for (const key in value) {
            units += key.length + 1;
            below.push(value[key] ?? null);
          }
        }
      }
      if (units + ++values > bytes) return 'size';
    }
    level = below;
  }
  if (units * MOST_BYTES_A_UNIT + values * MOST_BYTES_A_NUMBER <= bytes) return undefined;
  return encoder.encode(JSON.stringify(root)).length > bytes ? 'size' : undefined;
}

/** The beginning of a text, never ending in half a character, and how much more there was. */
export function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = text.slice(0, length - ((text.codePointAt(length - 1) ?? 0) > 0xffff ? 1 : 0));
  return `${kept}… ${formatNumber(text.length - kept.length)} more characters`;
}

/** Cuts a value that is past a limit. It keeps its shape: only the longest texts and lists lose their ends. */
export async function cutToFit(whole: Json, limit: number): Promise<{ value: Json; cut: Cut }> {
  let value: Json;
  let most = limit;
  do {
    value = clip(whole, most, 1);
    most = Math.floor(most / 2);
  } while (pastLimit(value, limit));
  return { value, cut: await cutAt('', whole) };
}

/** What a record says of a value that it does not hold whole. */
export async function cutAt(path: string, whole: Json): Promise<Cut> {
  const bytes = encoder.encode(jsonText(whole));
  return { path, bytes: bytes.length, hash: await sha256(bytes) };
}

/** Keeps at most `most` characters of each text, and as many members of each list and object. */
function clip(value: Json, most: number, depth: number): Json {
  const longest = Math.max(SHORTEST_TEXT, Math.floor(most * 0.99));
  if (typeof value === 'string') return shortened(value, longest);
  if (typeof value !== 'object' || value === null) return value;
  if (depth > DEPTH) return '… nested deeper';
  if (Array.isArray(value)) {
    const items = value.slice(0, most).map((item) => clip(item, most, depth + 1));
    return items.length < value.length ? [...items, `… ${formatNumber(value.length - most)} more`] : items;
  }
  const keys = Object.keys(value);
  const members = keys
    .filter((key) => key.length <= longest)
    .slice(0, most)
    .map((key): [string, Json] => [key, clip(value[key] ?? null, most, depth + 1)]);
  if (members.length < keys.length) members.push(['…', `${formatNumber(keys.length - members.length)} more`]);
  return Object.fromEntries(members);
}
