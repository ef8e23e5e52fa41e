import type { Decision } from '../../../core/call/decision';
import { textLines } from '../../../core/text/lines';

export function linesOf(text: string): string[] {
  return textLines(text.replace(/^\uFEFF/, '').trimEnd());
}

/** The numbers of the lines that hold the statement which decided, with the indented lines that continue it. */
export function decidingLines(lines: string[], { by, rule }: Decision): number[] {
  const first = by === 'default' ? lines.findIndex((line) => /^default\s+\w+\s*(#|$)/i.test(line)) + 1 : rule?.line;
  if (typeof first !== 'number' || lines[first - 1] === undefined) return [];
  const indent = (line = '') => line.search(/\S/);
  let last = first;
  for (let next = first; next < lines.length; next++) {
    if (/^\s*(#|$)/.test(lines[next] ?? '')) continue;
    if (indent(lines[next]) <= indent(lines[first - 1])) break;
    last = next + 1;
  }
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
