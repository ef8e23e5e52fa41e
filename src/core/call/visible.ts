import type { Json } from './json';

const INVISIBLE_PATTERN = '(?![\\t\\n])[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}\\p{Default_Ignorable_Code_Point}]';

/** Characters that print as nothing, move the cursor, or reorder the text around them. Tab and LF are left out. */
export const INVISIBLE = /* @__PURE__ */ new RegExp(INVISIBLE_PATTERN, 'gu');

/** `U+202E` */
export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Users' text as one line in which every character can be seen, for a terminal, a title or a chat message. */
export function visibleLine(text: string): string {
  // Made here, so that a hook which has nothing to say does not load Unicode's tables.
  const invisible = new RegExp(INVISIBLE_PATTERN, 'gu');
  return text
    .replaceAll('\n', '\\n')
    .replaceAll('\t', '\\t')
    .replace(invisible, (character) => `[${codePointName(character)}]`);
}

/** A character as JSON's `\u` escapes. */
export function escapeForJson(character: string): string {
  return character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A value as JSON in which every character can be seen. For a text, that is the text in quotes. */
export const quoted = (value: Json): string => JSON.stringify(value).replace(INVISIBLE, escapeForJson);
