// Whether one command is the one that a policy names, such as `git push --force`.
import { type Arguments, hasOption, readArguments } from './arguments';
import { isSystemProgram } from './commands';
import { ANY_WORDS, hasGap, nameMatches, nameMayMatch } from './glob';
import { anyTrue, type Truth } from './paths';
import { nameOf } from './programs';

const allTrue = (truths: Truth[]): Truth => !truths.includes(false) && (!truths.includes('unknown') || 'unknown');
const wordsOf = (pattern: string) => pattern.trim().split(/\s+/);

function wordMatches(word: string, pattern: string): Truth {
  if (nameMatches(word, pattern) || (pattern === '.' && word === './')) return true;
  return word.includes(ANY_WORDS) || (hasGap(word) && nameMayMatch(word, pattern)) ? 'unknown' : false;
}

/** Whether the wanted words are among the given ones, in their order. */
function inOrder(words: string[], wanted: string[]): Truth {
  const reaches = (accepts: (truth: Truth) => boolean) =>
    words.reduce((count, word) => {
      const next = wanted[count];
      return next !== undefined && accepts(wordMatches(word, next)) ? count + 1 : count;
    }, 0) === wanted.length;
  if (reaches((truth) => truth === true)) return true;
  return words.some((word) => word.includes(ANY_WORDS)) || reaches((truth) => truth !== false) ? 'unknown' : false;
}

function hasOperands({ program, operands }: Arguments, wanted: string[]): Truth {
  const words = operands.map(({ word }) => word);
  const [subcommand, ...rest] = wanted;
  if (subcommand === undefined || !program.subcommands) return inOrder(words, wanted);
  const truths: Truth[] = [];
  // What seems to be the subcommand may be the value of an option that is not known here.
  for (const [index, { word, mayBeValue }] of operands.slice(0, 8).entries()) {
    if (word.includes(ANY_WORDS)) return anyTrue([...truths, 'unknown']);
    truths.push(
      allTrue([wordMatches(word, subcommand), inOrder(words.slice(index + 1), rest), index === 0 || 'unknown']),
    );
    if (!mayBeValue) break;
  }
  return anyTrue(truths);
}

/** Git has second ways to say these. */
function isImplied({ name, operands, options }: Arguments, option: string): boolean {
  const subcommand = name === 'git' ? operands[0]?.word : undefined;
  const forces = option === '-f' || option === '--force';
  const deletes = option === '-d' || option === '--delete';
  const has = (...names: string[]) => options.some((each) => names.includes(each.name));
  if (subcommand === 'push')
    return operands.some(({ word }) => (forces && word.startsWith('+')) || (deletes && word.startsWith(':')));
  if (subcommand !== 'branch') return false;
  return option === '-D' ? has('-d', '--delete') && has('-f', '--force') : (forces || deletes) && has('-D');
}

/** Whether the command has the pattern's program, subcommand and options, however they are ordered or spelt. */
export function isCommand(words: string[], pattern: string): Truth {
  const wantedWords = wordsOf(pattern);
  if (!nameMatches(nameOf(words[0] ?? ''), nameOf(wantedWords[0] ?? ''))) return false;
  const given = readArguments(words);
  const wanted = readArguments([given.name, ...wantedWords.slice(1)]);
  const options = wanted.options.map(({ name, value }): Truth => {
    const spelt = given.options.filter((option) => hasOption({ ...given, options: [option] }, name));
    const isAmongWords = value !== undefined && inOrder(words, [value]);
    const found = spelt.map(
      (option) =>
        value === undefined || wordMatches(option.value ?? '', value) || (option.value === undefined && isAmongWords),
    );
    return anyTrue([...found, isImplied(given, name), given.mayHaveMoreOptions && 'unknown']);
  });
  return allTrue([
    hasOperands(
      given,
      wanted.operands.map(({ word }) => word),
    ),
    ...options,
  ]);
}

/** Whether the command begins with the pattern's words. Git's `-C` and `--no-pager` may come between. */
export function beginsWith([program = '', ...given]: string[], pattern: string): Truth {
  const [wantedProgram = '', ...wanted] = wordsOf(pattern);
  const name = isSystemProgram(program) && !wantedProgram.includes('/') ? nameOf(program) : program;
  if (name !== wantedProgram) return false;
  let skipped = 0;
  while (name === 'git' && given[skipped] !== wanted[0] && /^(?:-C|--no-pager)$/.test(given[skipped] ?? '')) {
    skipped += given[skipped] === '-C' ? 2 : 1;
  }
  const spreads = given.slice(0, skipped + wanted.length).findIndex((word) => word.includes(ANY_WORDS));
  return allTrue(
    wanted.map((each, index) => {
      const word = given[skipped + index];
      return spreads >= 0 && spreads <= skipped + index ? 'unknown' : word !== undefined && wordMatches(word, each);
    }),
  );
}
