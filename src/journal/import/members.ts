// Reading the members of a transcript, any of which may be absent or of another type.
import { isObject, type Json, type JsonObject, objectsIn } from '../../core/call/json';

const NOTHING: JsonObject = {};
const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:[.,](\d+))? ?(Z|UTC|[+-]\d\d:?\d\d)?$/i;
const LAST_MS = Date.UTC(9999, 11, 31);

export const asObject = (value?: Json): JsonObject => (isObject(value) ? value : NOTHING);
export const asText = (value?: Json) => (typeof value === 'string' && value !== '' ? value : undefined);
export const asId = (value?: Json) => (typeof value === 'number' ? String(value) : asText(value));
/** A relative path is left to whoever reads the call's arguments. */
export const asFullPath = (value?: Json) =>
  typeof value === 'string' && /^(?:\/|\w:)/.test(value) ? value : undefined;

/** An exit code, as a number or as text, that is there and is not 0. */
export const isFailingCode = (code?: Json) => Number(code ?? 0) !== 0;

/** Milliseconds since 1970, from ISO 8601 (UTC if it names no zone) or a count of seconds, ms, µs or ns. */
export function asTime(value?: Json): number | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const [, day, clock, fraction = '0', zone = 'Z'] = ISO_TIME.exec(String(value)) ?? [];
  let ms = Number(value);
  if (day)
    ms =
      Date.parse(`${day}T${clock ?? ''}${/^[+-]/.test(zone) ? zone : 'Z'}`) +
      Number(fraction.padEnd(3, '0').slice(0, 3));
  else if (/^\d{18,19}$/.test(String(value))) ms = Number(String(value).slice(0, -6));
  else ms = Math.floor(ms < 1e11 ? ms * 1000 : ms < 1e14 ? ms : ms < 1e17 ? ms / 1000 : ms / 1e6);
  return ms > 0 && ms < LAST_MS ? ms : undefined;
}

/** The text of a message's content, which is that or a list of blocks. Clients move cache marks among the blocks. */
export function wordsOf(content?: Json): string {
  return (
    asText(content) ??
    objectsIn(content)
      .map(({ text }) => asText(text) ?? '')
      .join(' ')
      .trim()
  );
}
