import type { Json } from '../call/json';

const MAY_COMPOSE = /[\u0300-\uffff]/;
/** A stroke would make another sign of a shell's `>`, and putting very many marks in order takes quadratic time. */
const LEFT_ALONE = /(\u0338|\p{M}{32}\p{M}*)/u;
/** True wherever `LEFT_ALONE` may match, and many times as quick to try. */
const MAY_BE_LEFT_ALONE = /\u0338|[\u0300-\uffff]{32}/;

/** Unicode can write `ü` as one character, or as `u` and a mark. This gives the first (NFC), and other values as they are. */
export function composed<Value extends Json | undefined>(value: Value): Value {
  if (typeof value !== 'string' || !MAY_COMPOSE.test(value)) return value;
  const parts = MAY_BE_LEFT_ALONE.test(value) ? value.split(LEFT_ALONE) : [value];
  return parts.map((part, at) => (at % 2 === 0 ? part.normalize() : part)).join('') as Value;
}
