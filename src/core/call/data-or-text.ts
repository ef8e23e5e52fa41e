import { parseExact } from './intake';
import type { Json } from './json';

/** The object or array that a server's text spells, as exact JSON, or else the text. */
export function dataOrText(text: string): Json {
  try {
    return /^\s*[[{]/.test(text) ? parseExact(text) : text;
  } catch {
    return text;
  }
}
