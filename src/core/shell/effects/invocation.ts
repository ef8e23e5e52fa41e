// One command as the tables see it, and the patterns in which the tables are written.
import { ensure } from '../../policy/once';
import type { Command } from '../act';
import { type Arguments, hasAnyOption, readArguments } from '../arguments';

export interface Invocation {
  command: Command;
  /** The program, without its directory and an ending such as `-cli`. */
  name: string;
  operands: string[];
  read: Arguments;
  /** Whether it has one of these options, which are parted by spaces. */
  has: (options: string) => boolean;
  /** The values of these options. */
  values: (options: string) => string[];
}

export const anyOf = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

export function invoke(command: Command, words: string[], read = readArguments(words)): Invocation {
  let spelt: Set<string> | undefined;
  const isSpelt = (option: string) =>
    (spelt ??= new Set([
      ...read.options.map(({ name }) => name),
      ...words.filter((word) => /^-[a-z]{2,12}$/.test(word)),
    ])).has(option);
  const values = (list: string) => {
    const wanted = list.split(' ');
    const given = read.options.flatMap(({ name, value }) =>
      value !== undefined && wanted.includes(name) ? value : [],
    );
    // The program's description does not say of every option that it takes a value.
    return [...new Set([...given, ...words.filter((_, at) => wanted.includes(words[at - 1] ?? ''))])];
  };
  return {
    command,
    name: read.name.replace(/-(?:cli|tools)$|(?<=^mkfs)\..*/, ''),
    operands: read.operands.map(({ word }) => word),
    read,
    // Only a program whose options are described is known to take `--forc` for `--force`.
    has: (list) => list.split(' ').some(isSpelt) || (read.program.same !== undefined && hasAnyOption(read, list)),
    values,
  };
}

export const invocationOf = (command: Command): Invocation =>
  (command.invocation ??= invoke(command, command.words, command.read));

/** What a command reads on its standard input, if that is in sight. */
export function inputOf({ input, fedBy }: Command): string | undefined {
  if (typeof input === 'object') return input.text;
  if (/^(?:echo|printf)$/.test(fedBy?.words[0] ?? '')) return fedBy?.words.slice(1).join(' ');
  return typeof fedBy?.input === 'object' ? fedBy.input.text : undefined;
}

interface Row<Value> {
  value: Value;
  operands: RegExp[];
  options: string[];
  without: string[];
  isWide: boolean;
}

export interface Matched<Value> {
  value: Value;
  /** The operands that the row spells out. */
  words: string[];
  isWide: boolean;
}

const MOST_OPERANDS = 12;

/**
 * A table of commands. A row is a program, then the operands that it begins with, then options that it has or, after
 * `!`, lacks. `|` parts alternatives, and `*` is any text. A last `…` says that an approval covers any further operands.
 */
export class Table<Value> {
  private readonly rows = new Map<string, Row<Value>[]>();

  constructor(entries: [Value, string][]) {
    for (const [value, lines] of entries) {
      for (const line of lines.trim().split(/\s*[\n;]\s*/)) this.add(value, line.split(' '));
    }
  }

  private add(value: Value, [programs = '', ...words]: string[]): void {
    const optionsOf = (list: string[]) => list.map((word) => word.replace('!', '').replaceAll('|', ' '));
    const row = {
      value,
      operands: words
        .filter((word) => !/^[-!…]/.test(word))
        .map((word) => new RegExp(`^(?:${word.replace(/[.+]/g, '\\$&').replaceAll('*', '.{0,100}')})$`, 'i')),
      options: optionsOf(words.filter((word) => word.startsWith('-'))),
      without: optionsOf(words.filter((word) => word.startsWith('!'))),
      isWide: words.includes('…'),
    };
    for (const program of programs.split('|')) ensure(this.rows, program, () => []).push(row);
  }

  /** The rows that the command fits, in the table's order. */
  match({ name, read, has }: Invocation): Matched<Value>[] {
    return (this.rows.get(name) ?? []).flatMap(({ value, operands, options, without, isWide }) => {
      const words: string[] = [];
      for (const { word, mayBeValue } of read.operands.slice(0, MOST_OPERANDS)) {
        if (operands[words.length]?.test(word)) words.push(word);
        else if (!mayBeValue) break;
      }
      const fits = words.length === operands.length && options.every(has) && !without.some(has);
      return fits ? [{ value, words, isWide }] : [];
    });
  }
}
