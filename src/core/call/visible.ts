import type { Json } from './json';

/** Characters that print as nothing, move the cursor, or reorder the text around them. Tab and LF are left out. */
export const INVISIBLE = /(?![\t\n])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

/** `U+202E` */
export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Users' text as one line in which every character can be seen, for a terminal, a title or a chat message. */
export function visibleLine(text: string): string {
  return text
    .replaceAll('\n', '\\n')
    .replaceAll('\t', '\\t')
    .replace(INVISIBLE, (character) => `[${codePointName(character)}]`);
}

/** A character as JSON's `\u` escapes. */
export function escapeForJson(character: string): string {
  return character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A value as JSON in which every character can be seen. For a text, that is the text in quotes. */
export const quoted = (value: Json): string => JSON.stringify(value).replace(INVISIBLE, escapeForJson);
