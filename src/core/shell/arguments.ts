// Sorts a command's words into options and operands, as its program would.
import { once } from '../policy/once';
import { ANY_TEXT, ANY_WORDS } from './glob';
import { lists, nameOf, type Program, programNamed, USUAL } from './programs';

export interface Option {
  /** With its dashes, as it was written. A bundle such as `-rf` gives one for each letter. */
  name: string;
  value?: string;
  role?: Role;
}

export interface Operand {
  word: string;
  /** It follows an option of which it is not known whether it takes a value. */
  mayBeValue: boolean;
}

export interface Arguments {
  name: string;
  /** The program's description, or its subcommand's if that has one. */
  program: Program;
  options: Option[];
  operands: Operand[];
  /** A variable stands where it could give any option. */
  mayHaveMoreOptions: boolean;
}

const ROLES = ['text', 'reads', 'writes', 'directory'] as const;
type Role = (typeof ROLES)[number];

const UNKNOWN: Program = {};
const asSubcommand = once((program: Program): Program => ({ ...program, subcommands: true }));
const rolesOf = once((program: Program) => {
  const roles = [program, USUAL as Program].flatMap((each) =>
    ROLES.flatMap((role) => each[role]?.split(' ').map((option) => [option, role] as const) ?? []),
  );
  return new Map(roles.reverse());
});
const spellingsOf = once((program: Program) => (program.same ?? '').split(' ').map((group) => group.split('=')));

/** The options in one word. The last may still want its value from the next word. */
function optionsIn(word: string, program: Program): Option[] {
  if (word.startsWith('--') || program.wordOptions || /^-(?:SIG)?KILL$/.test(word)) {
    const [, name = word, value] = /^([^=]*)=(.*)$/s.exec(word) ?? [];
    return [{ name, value, role: rolesOf(program).get(name) }];
  }
  const options: Option[] = [];
  for (let at = 1; at < word.length; at++) {
    const name = `-${word.charAt(at)}`;
    const role = rolesOf(program).get(name);
    options.push({ name, role, value: role && at + 1 < word.length ? word.slice(at + 1) : undefined });
    // What follows `sed -i` in its word is the backup's suffix.
    if (role || (name === '-i' && lists(program.inPlace, name))) break;
  }
  return options;
}

export function readArguments([first = '', ...words]: string[]): Arguments {
  const name = nameOf(first);
  const read: Arguments = {
    name,
    program: programNamed(name) ?? UNKNOWN,
    options: [],
    operands: [],
    mayHaveMoreOptions: false,
  };
  let hasEnded = false;
  let last: Option | undefined;
  for (const word of words) {
    const before = last;
    last = undefined;
    if (!hasEnded && word.includes(ANY_WORDS)) read.mayHaveMoreOptions = true;
    if (before?.role) {
      before.value = word;
      if (word.includes(ANY_WORDS)) read.operands.push({ word: ANY_WORDS, mayBeValue: false });
    } else if (!hasEnded && word === '--') hasEnded = true;
    else if (!hasEnded && word.startsWith('-') && word !== '-') {
      const options = optionsIn(word, read.program);
      for (const option of options) read.options.push(option);
      if (options.some((option) => option.name.includes(ANY_TEXT))) read.mayHaveMoreOptions = true;
      if (word.includes(ANY_WORDS)) read.operands.push({ word: ANY_WORDS, mayBeValue: false });
      last = options.at(-1)?.value === undefined ? options.at(-1) : undefined;
    } else if (name !== 'cargo' || !word.startsWith('+')) {
      if (!hasEnded && word.startsWith(ANY_TEXT)) read.mayHaveMoreOptions = true;
      read.operands.push({ word, mayBeValue: before !== undefined && !lists(read.program.flags, before.name) });
      // Git's own options end at its subcommand: `git commit -C` is not `git -C`.
      if (name === 'git' && read.operands.length === 1)
        read.program = asSubcommand(programNamed(`git ${word}`) ?? UNKNOWN);
    }
  }
  return read;
}

/** Whether an option is given in any of its spellings. A long one may be cut short, as GNU's programs and Git allow. */
export function hasOption({ program, options }: Arguments, wanted: string): boolean {
  if (options.length === 0) return false;
  const groups = spellingsOf(program);
  const spellings = groups.find((group) => group.includes(wanted)) ?? [wanted];
  const isShortFor = (name: string) =>
    /^--../.test(name) &&
    !groups.flat().includes(name) &&
    spellings.some((each) => each.startsWith(name) && each[name.length] !== '-');
  return options.some(({ name }) => spellings.includes(name) || isShortFor(name));
}

export const hasAnyOption = (read: Arguments, list = ''): boolean =>
  list.split(' ').some((option) => option !== '' && hasOption(read, option));
