import type { Effect } from '../../core/call/decision';
import { spellName } from '../warnings/spell-path';

const WIDTH = 100;

/** The pieces in lines of at most `WIDTH`, if they fit. A piece is never split. */
function wrapped(pieces: string[], first: string, later: string): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + piece.length <= WIDTH) lines[lines.length - 1] = `${last} ${piece}`;
    else lines.push((last === undefined ? first : later) + piece);
  }
  return lines;
}

/** A draft's text as it is written, or that of one agent's section: paragraphs of statements, and then their tests. */
export class Writer {
  private readonly paragraphs: string[][] = [];
  private readonly tests: string[] = [];

  constructor(private readonly agent?: string) {
    if (agent !== undefined) this.paragraphs.push([`for ${spellName(agent)}`]);
  }

  /** Begins a paragraph. One that stays empty is left out. */
  paragraph(): void {
    this.paragraphs.push([]);
  }

  comment(text: string): void {
    this.paragraphs.at(-1)?.push(...wrapped(text.split(/\s+/), '# ', '# '));
  }

  statement(...pieces: (string | string[])[]): void {
    this.paragraphs.at(-1)?.push(...wrapped(pieces.flat(), '', '  '));
  }

  expect(effect: Effect, operation: string, ...rest: (string | string[])[]): void {
    const by = this.agent === undefined ? [] : [`by ${spellName(this.agent)}`];
    this.tests.push(...wrapped([`expect ${effect} ${spellName(operation)}`, ...by, ...rest.flat()], '', '  '));
  }

  text(): string {
    return [...this.paragraphs, this.tests]
      .flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : []))
      .join('\n');
  }
}

/** The items with commas between them, as pieces of a statement. */
export const commas = (items: string[]) => items.map((item, at) => (at < items.length - 1 ? `${item},` : item));

/** A list of texts, as pieces of a statement. */
export const textList = (texts: string[]) =>
  commas(texts.map((text, at) => `${at === 0 ? '[' : ''}${JSON.stringify(text)}${at === texts.length - 1 ? ']' : ''}`));

export const namesOf = (operations: { name: string }[]) => commas(operations.map(({ name }) => spellName(name)));
