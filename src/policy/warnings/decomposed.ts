// Unicode has two ways to write an accent. Values are equal in either, but a name or a pattern is taken as it is written.
import type { Policy } from '../../core/policy/policy';
import { problemAt } from '../../core/syntax/diagnostic';
import { shown } from '../../core/syntax/quoting';
import { type Warning, withFix } from './warning';

/** A comment, a quoted text or a word. */
const TOKEN = /#[^\n\r]*|"(?:[^"\\]|\\.)*"|[\p{L}\p{M}\p{N}_]+/gu;

/** An escape is left alone, so that its last letter takes no accent. */
const composed = (token: string) => token.replace(/\\(?:u....|.)|[^\\]+/g, (piece) => piece.normalize());

export function* decomposedText({ text }: Policy): Generator<Warning> {
  if (text === text.normalize()) return;
  for (const { 0: token, index: from } of text.matchAll(TOKEN)) {
    const meant = composed(token);
    if (token.startsWith('#') || meant === token) continue;
    if (token.startsWith('"') && !/\bmatches\s*$/i.test(text.slice(Math.max(0, from - 40), from))) continue;
    const span = { from, to: from + token.length };
    const quoted = (each: string) => shown(each.replace(/^"|"$/g, ''));
    const warning = problemAt(
      span,
      `${quoted(token)} is in decomposed Unicode (NFD), so it does not match the same text as it is usually typed.`,
      `Write the composed form, which looks the same: ${quoted(meant)}.`,
    );
    yield withFix(warning, 'Use the composed form', span, meant);
  }
}
