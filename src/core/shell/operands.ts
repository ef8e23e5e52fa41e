// The paths that one command names and changes.
import type { Access, Act, Directory } from './act';
import { type Arguments, hasAnyOption, hasOption, readArguments } from './arguments';
import { ANY_WORDS, hasGap } from './glob';
import { lists } from './programs';

type Use = (path: string, access: Access, isSure?: boolean) => void;

const URL_OF_SERVER = /^(?!file:)[a-z][a-z\d+.-]*:\/\//i;
const lastName = (path: string) => /[^/]*(?=\/*$)/.exec(path.slice(-300))?.[0] ?? '';
const valuesOf = ({ options }: Arguments, names: string) =>
  options.flatMap(({ name, value }) => (value !== undefined && lists(names, name) ? [value] : []));

/** A word of a program that is not known may hold a path after a sign: `if=.env`, `HEAD:.env`, `@.env`, `.env:/app`. */
function nameLoosely(word: string, use: Use): void {
  if (URL_OF_SERVER.test(word) || word.includes('\n')) return;
  use(word, 'names');
  if (/[=:@]/.test(word) && !/\s/.test(word)) for (const part of word.split(/[=:@]/, 8)) use(part, 'names');
}

function copy(read: Arguments, operands: string[], use: Use): void {
  const target = valuesOf(read, '-t --target-directory')[0] ?? (operands.length > 1 ? operands.pop() : '.') ?? '.';
  const isRemote = (path: string) => /^(?:scp|rsync)$/.test(read.name) && /^[^/]+:/.test(path);
  const moves = read.program.operands === 'move';
  // A directory that is put in a place replaces what lay below that place.
  const lands: Access = moves || hasAnyOption(read, '-r -a -s') ? 'removes' : 'writes';
  // Whether the target is a directory, the text does not always show.
  const isInto = isDirectory(target) || operands.length > 1;
  for (const source of operands) {
    if (!isRemote(source)) use(source, moves ? 'removes' : 'names');
    if (source.includes(ANY_WORDS)) use(ANY_WORDS, 'writes');
    const name = lastName(source);
    if (!isRemote(target)) use(`${target}/${name}`, isDirectory(name) ? 'writes' : lands, isInto);
  }
  if (!isRemote(target)) use(target, isInto ? 'writes' : lands);
}

const isDirectory = (path: string) => /(?:^|\/)(?:\.{0,2}|~)$/.test(path.slice(-4));

/** The file that `git config` changes, unless it only reads. */
function configuredFile(read: Arguments, [first = '', second]: string[]): string | undefined {
  const reads = /^(?:get|list)$/.test(first) || hasAnyOption(read, '--get --get-all --get-regexp --get-urlmatch');
  const changes = first === 'edit' || hasAnyOption(read, '-e --edit --unset --unset-all --remove-section');
  if (reads || (second === undefined && !changes)) return undefined;
  if (hasOption(read, '--global')) return '~/.gitconfig';
  return hasOption(read, '--system') ? '/etc/gitconfig' : (valuesOf(read, '-f --file')[0] ?? '.git/config');
}

/** `operands` are those after the subcommand. */
function writtenByGit(read: Arguments, operands: string[]): (string | undefined)[] {
  switch (read.operands[0]?.word) {
    case 'clone':
      return [operands[1] ?? '.'];
    case 'config':
      return [configuredFile(read, operands)];
    case 'worktree':
      return operands.slice(1, operands[0] === 'move' ? 3 : 2);
    default:
      return [];
  }
}

/** What programs write that the table of programs has no word for. */
function useSpecially(read: Arguments, words: string[], operands: string[], use: Use): void {
  const [first = '', second] = operands;
  const writeAll = (paths: (string | undefined)[]) => {
    for (const path of paths) if (path !== undefined) use(path, 'writes');
  };
  switch (read.name) {
    case 'dd':
      writeAll(operands.map((word) => /^of=(.*)/s.exec(word)?.[1]));
      break;
    case 'uniq':
    case 'xxd':
      writeAll([second]);
      break;
    case 'ssh-keygen':
      if (!hasAnyOption(read, '-l -y -F -R -L -e')) writeAll(valuesOf(read, '-f'));
      break;
    case 'zip':
      writeAll([first]);
      break;
    case 'unzip':
      if (!hasAnyOption(read, '-d -l -p -t')) writeAll(['.']);
      break;
    case 'tar': {
      // The first word is a bundle of options even without its dash.
      const tar = /^[a-zA-Z]+$/.test(words[1] ?? '')
        ? readArguments(['tar', `-${words[1] ?? ''}`, ...words.slice(2)])
        : read;
      if (hasOption(tar, '-x')) writeAll([valuesOf(tar, '-C --directory')[0] ?? '.']);
      else if (hasAnyOption(tar, '-c -r -u')) writeAll(valuesOf(tar, '-f --file').filter((file) => file !== '-'));
      break;
    }
    case 'curl':
    case 'wget':
      for (const { name, value = '' } of read.options) {
        if (name !== '--data-raw') use(/^(?:[\w-]*=?@|[\w-]+=<)([^;]*)/.exec(value)?.[1] ?? '', 'names');
      }
      for (const url of operands) {
        if (url.startsWith('file:')) use(url, 'names');
        const saves = read.name === 'curl' ? hasOption(read, '-O') : !hasAnyOption(read, '-O --output-document -P');
        if (saves) writeAll([lastName(url.replace(/[?#].*/s, ''))]);
      }
      break;
    case 'grep':
    case 'rg':
      // A filter without wildcards names a file.
      for (const name of valuesOf(read, '--include -g --glob')) if (!name.startsWith('!')) use(name, 'names');
      break;
    case 'git':
      writeAll(writtenByGit(read, operands));
  }
}

export function usePaths(act: Act, words: string[], start: Directory[], text: string): void {
  const read = readArguments(words);
  if (act.reading) act.reading.read = read;
  const { program } = read;
  let from = start;
  const use: Use = (path, access, isSure) => {
    act.use(path, access, from, text, isSure);
  };
  if (words[0]?.includes('/')) use(words[0], 'names');
  for (const { role, value } of read.options) {
    if (value === undefined || value === '-' || role === 'text') continue;
    if (role) use(value, role === 'writes' ? 'writes' : 'names');
    else if (program.operands !== 'text') nameLoosely(value, use);
    if (role === 'directory') from = act.resolve(value, from);
  }
  if (program.changesDirectory) use('.', 'writes');
  if (read.name === 'git' && hasGap(read.operands[0]?.word ?? '')) use(ANY_WORDS, 'writes');

  const operands = read.operands.slice(program.subcommands ? 1 : 0).map(({ word }) => word);
  // BSD's `sed -i ''` has an empty suffix before its script.
  if (operands[0] === '' && hasAnyOption(read, program.inPlace)) operands.shift();
  const isMode = read.name === 'chmod' && hasAnyOption(read, '-x -w -r');
  const hasText = program.firstIsText !== undefined && !hasAnyOption(read, program.firstIsText) && !isMode;
  if (hasText && !operands[0]?.includes(ANY_WORDS)) operands.shift();
  useSpecially(read, words, operands, use);

  const kind = hasAnyOption(read, program.inPlace) ? 'writes' : program.operands;
  if (kind === 'copy' || kind === 'move') copy(read, operands, use);
  else if (kind !== 'text') {
    for (const word of operands.filter((each) => each !== '-')) {
      if (kind) use(word, kind);
      else nameLoosely(word, use);
      if (program.inPlace && word.includes(ANY_WORDS)) use(word, 'writes', false);
    }
  }
}
