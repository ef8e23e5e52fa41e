// Expands a word as bash would, leaving a gap for what the text does not show.
import type { CommandExpansionPart, HereDoc, Word, WordPart } from 'unbash';
import { ANY_CHARACTERS, ANY_TEXT, ANY_WORDS, ONE_CHARACTER } from './glob';
import type { State } from './state';

/** Where the value of a variable without quotes falls into two words. */
const SPLIT = '\ufdd5';
const MOST_WORDS = 256;
const NUMBERS = /^(?:[$?!#]|RANDOM|PPID|UID|SECONDS)$/;

function valueOf(name: string, { variables, directories, budget }: State): string | undefined {
  if (NUMBERS.test(name)) return ANY_CHARACTERS;
  const [only, other] = directories;
  const isHere = name === 'PWD' && !variables.has(name) && !other && only?.path.from === 'root';
  const value = isHere ? `/${only.path.names.join('/')}` : variables.get(name);
  budget.spendOn([value ?? '']);
  return value;
}

/** `mktemp` makes its name from a template, which is in the temporary directory unless it is a path. */
function temporaryName(words: string[]): string | undefined {
  const template = words.find((word) => word.includes('XXX'))?.replace(/X{3,}/, ANY_CHARACTERS);
  if (words.some((word) => /^(?:-[a-z]*p|--tmpdir=)/.test(word))) return undefined;
  return template === undefined || words.some((word) => /^-\w*t$/.test(word)) ? `/tmp/tmp.${ANY_CHARACTERS}` : template;
}

/** What a few commands print, which agents often put in a path or a message. */
function outputOf({ script }: CommandExpansionPart, state: State): string | undefined {
  const command = script?.commands.length === 1 ? script.commands[0]?.command : undefined;
  if (command?.type !== 'Command') return undefined;
  const text = [command.name, ...command.args].map((word) => word?.text).join(' ');
  const [redirect, other] = command.redirects;
  if (text === 'cat' && redirect?.type === 'HereDoc' && !other) return documentText(redirect, state).replace(/\n$/, '');
  if (text === 'pwd') return valueOf('PWD', state);
  const program = /^(?:which|command -v) ([\w.-]+)$/.exec(text)?.[1];
  if (program !== undefined) return `${ANY_TEXT}/${program}`;
  if (command.name?.value === 'mktemp')
    return temporaryName(command.args.flatMap((word) => (word.type === 'Word' ? expandWhole(word, state) : [])));
  return /^(?:nproc|whoami|id -[ug]|date ["']?\+(?:%[YmdHMSsF]|[_T-])+["']?)$/.test(text) ? ANY_CHARACTERS : undefined;
}

function textOf(part: WordPart, state: State, isQuoted: boolean): string {
  const expanded = (value?: string) => {
    if (isQuoted) return value ?? (/^\$(?:@|\{.*@)/.test(part.text) ? ANY_WORDS : ANY_TEXT);
    if (value === undefined || !state.variables.has('IFS')) return ANY_WORDS;
    return value
      .replaceAll(ANY_TEXT, ANY_WORDS)
      .replace(/\s+/g, SPLIT)
      .replace(/[*?]|\[[^\]]{0,50}\]/g, ANY_CHARACTERS);
  };
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.map((inner) => textOf(inner, state, true)).join('');
    case 'Glob':
      if (isQuoted) return part.text;
      return /[$`]/.test(part.text) ? ANY_WORDS : part.kind === 'star' ? ANY_CHARACTERS : ONE_CHARACTER;
    case 'SimpleExpansion':
      return expanded(valueOf(part.text.slice(1), state));
    case 'ParameterExpansion':
      if (part.prefix === '#') return ANY_CHARACTERS;
      if (/^\$\{TMPDIR(?::?-\/tmp\/?|%\/)\}$/.test(part.text)) return expanded(valueOf('TMPDIR', state));
      return expanded((part.prefix ?? part.index ?? part.operation) ? undefined : valueOf(part.parameter, state));
    case 'CommandExpansion':
      return expanded(outputOf(part, state));
    case 'ArithmeticExpansion':
      return ANY_CHARACTERS;
    case 'ProcessSubstitution':
      return `/dev/fd/${ANY_CHARACTERS}`;
    case 'BraceExpansion':
      return isQuoted && !part.parts ? part.text : ANY_WORDS;
    case 'ExtendedGlob':
      return ANY_TEXT;
  }
}

function choicesOf(part: WordPart, state: State): string[] {
  if (part.type !== 'BraceExpansion') return [textOf(part, state, false)];
  if (/^\{\d+\.\.\d+(?:\.\.\d+)?\}$/.test(part.text)) return [ANY_CHARACTERS];
  const list = /^\{([^{}"'`$\\[]*)\}$/.exec(part.text)?.[1];
  return list?.includes(',') ? list.replace(/[*?]/g, ANY_CHARACTERS).split(',') : [ANY_WORDS];
}

/** A `~` means the home only if it has no quotes, and if `HOME` has not been changed. */
function withHome(text: string, word: Word, { variables }: State): string {
  if (!word.text.includes('~')) return text;
  if (/^["'\\]+~/.test(word.text)) return `./${text}`;
  if (/^~[+-]/.test(word.text)) return ANY_TEXT + text.slice(2);
  return /^~(?:\/|$)/.test(word.text) ? (variables.get('HOME') ?? ANY_TEXT) + text.slice(1) : text;
}

export function expand(word: Word, state: State): string[] {
  if (!word.parts) return [withHome(word.value, word, state)];
  let texts = [''];
  for (const part of word.parts) {
    const choices = choicesOf(part, state);
    if (texts.length * choices.length > MOST_WORDS) return [ANY_WORDS];
    texts = texts.flatMap((text) => choices.map((choice) => text + choice));
    state.budget.spend(texts.length / 10);
  }
  state.budget.spendOn(texts);
  const words = texts.flatMap((text) => withHome(text, word, state).split(SPLIT));
  return words.length > 1 ? words.filter((each) => each !== '') : words;
}

/** The value of an assignment, which is neither split nor matched against files. */
export function expandWhole(word: Word, state: State): string {
  return withHome(word.parts?.map((part) => textOf(part, state, true)).join('') ?? word.value, word, state);
}

export function documentText({ body, delimiter }: HereDoc, state: State): string {
  state.budget.spendOn([body.text]);
  if (delimiter?.quoted) return body.text;
  return body.parts?.map((part) => textOf(part, state, true)).join('') ?? body.text.replace(/\\\n|\\([$`\\])/g, '$1');
}
