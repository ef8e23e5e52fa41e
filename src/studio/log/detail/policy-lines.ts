import type { Decision, Tried } from '../../../core/call/decision';
import { policyWithHash } from '../../../core/journal/verify';
import { textLines } from '../../../core/text/lines';
import type { JournalSource } from '../../../journal/search/source';

/** A policy as the journal holds it. */
export interface FoundPolicy {
  /** Absent if the journal does not hold it. */
  text?: string;
  lines: string[];
  /** Whether the text has the hash that it is filed under. */
  intact: boolean;
}

export async function findPolicy(source: JournalSource, hash: string): Promise<FoundPolicy> {
  const copy = await source.policyText(hash);
  const sound = copy === undefined ? undefined : await policyWithHash(copy, hash);
  return { text: sound ?? copy, lines: linesOf(sound ?? copy ?? ''), intact: sound !== undefined };
}

export function linesOf(text: string): string[] {
  return textLines(text.replace(/^\uFEFF/, '').trimEnd());
}

/** The numbers of the lines that hold the statement which decided, with the indented lines that continue it. */
export function decidingLines(lines: string[], { by, rule }: Decision): number[] {
  const first = by === 'default' ? lines.findIndex((line) => /^default\s+\w+\s*(#|$)/i.test(line)) + 1 : rule?.line;
  if (typeof first !== 'number' || lines[first - 1] === undefined) return [];
  return Array.from({ length: lastLineOf(lines, first) - first + 1 }, (_, index) => first + index);
}

const isBlank = (line = '') => /^\s*(#|$)/.test(line);

function lastLineOf(lines: string[], first: number): number {
  const indent = (line = '') => line.search(/\S/);
  let last = first;
  for (let next = first; next < lines.length; next++) {
    if (isBlank(lines[next])) continue;
    if (indent(lines[next]) <= indent(lines[first - 1])) break;
    last = next + 1;
  }
  return last;
}

/** An entry for each rule of a stretch. Without the policy's text, the stretch stays as it is. */
export function unfolded({ through, ...entry }: Tried, lines: string[]): Tried[] {
  const rules: Tried[] = [];
  const end =
    through !== undefined && Number.isInteger(entry.line) && entry.line >= 1 && through <= lines.length
      ? through
      : -Infinity;
  for (let line = entry.line; line <= end; line++) {
    if (/^\s*(allow|ask|block)[\s*"]/i.test(lines[line - 1] ?? '')) rules.push({ ...entry, line });
    if (!isBlank(lines[line - 1])) line = lastLineOf(lines, line);
  }
  return rules.length > 0 ? rules : [{ ...entry, through }];
}

export const lineLabel = ({ line, through }: Omit<Tried, 'why'>): string =>
  through === undefined ? `Line ${line}` : `Lines ${line} to ${through}`;
