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

/** A value as JSON in which every character can be seen. For a text, that is the text in quotes. */
export function quoted(value: Json): string {
  const unit = (half: string) => `\\u${half.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(INVISIBLE, (character) => character.split('').map(unit).join(''));
}
