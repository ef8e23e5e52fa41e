export const MASK = '[masked]';

/** A stretch of a text: from its first UTF-16 unit to just past its last. */
export type SecretRange = [from: number, to: number];

/** Puts the mask in place of each span. Spans that overlap or touch share one. */
export function maskSpans(text: string, spans: SecretRange[]): string {
  let masked = '';
  let end = -1;
  for (const [from, to] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (from > end) masked += text.slice(Math.max(0, end), from) + MASK;
    end = Math.max(end, to);
  }
  return masked + text.slice(Math.max(0, end));
}

/** The matches of a global pattern. Unlike `matchAll`, it does not copy the pattern, and `visit` may move `lastIndex`. */
export function eachMatch(pattern: RegExp, text: string, visit: (match: RegExpExecArray) => void): void {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) visit(match);
}
