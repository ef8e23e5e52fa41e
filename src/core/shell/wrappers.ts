// Programs that run the command which they are given.
import { ANY_CHARACTERS, ANY_DEPTH, ANY_TEXT, ANY_WORDS, ONE_CHARACTER } from './glob';
import { lists, nameOf } from './programs';

interface Wrapper {
  /** Its options that take a value, and those that take none. After any other, the command cannot be told. */
  valued?: string;
  flags?: string;
  /** How many operands come before the command. With `--`, all that stands before that word. */
  skips?: number | '--';
  /** Who answers in `runs only`: the command inside, the wrapper, or both of them. */
  answers: 'inner' | 'outer' | 'both';
  /** With one of these options it runs nothing. */
  inert?: string;
  directory?: string;
}

const TABLE: Record<string, Wrapper> = {
  'sudo,doas': {
    answers: 'both',
    valued: '-u -g -h -p -C -D -R -T -U --user --group --chdir --prompt',
    flags: '-A -b -E -H -i -k -n -P -S -s --preserve-env --non-interactive --login',
    inert: '-l -v',
    directory: '-D --chdir',
  },
  env: {
    answers: 'inner',
    valued: '-u -C --unset --chdir',
    flags: '-i -0 -v --ignore-environment',
    directory: '-C --chdir',
  },
  'timeout,gtimeout': {
    answers: 'inner',
    valued: '-s -k --signal --kill-after',
    flags: '-v --foreground --preserve-status',
    skips: 1,
  },
  'nice,ionice': { answers: 'inner', valued: '-n -c --adjustment' },
  'nohup,builtin,setsid,busybox,unbuffer': { answers: 'inner', flags: '-f -w' },
  caffeinate: { answers: 'inner', valued: '-t -w', flags: '-d -i -m -s -u' },
  time: { answers: 'inner', valued: '-f -o --format --output', flags: '-p -v -l -h -a --verbose' },
  command: { answers: 'inner', flags: '-p', inert: '-v -V' },
  exec: { answers: 'inner', valued: '-a', flags: '-c -l' },
  stdbuf: { answers: 'inner', valued: '-i -o -e' },
  xargs: {
    answers: 'inner',
    valued: '-I -J -n -P -L -d -a -s -S -E --max-args --max-procs --delimiter --arg-file',
    flags: '-0 -r -t -p -x -i -o --null --no-run-if-empty --verbose --replace',
  },
  watch: { answers: 'both', valued: '-n --interval', flags: '-d -t -c -g -e' },
  'flock,taskset,chroot,direnv exec': { answers: 'both', valued: '-w -E', flags: '-n -x -s -c', skips: 1 },
  'strace,ltrace,xvfb-run': { answers: 'both', valued: '-e -o -p -s', flags: '-f -c -t -T -a --auto-servernum' },
  'cross-env,corepack,rtk,rtk proxy,asdf exec,rbenv exec,pyenv exec': { answers: 'both', flags: '-v -u' },
  'dotenv,dotenvx run': { answers: 'both', valued: '-e -f -c -v', flags: '-o --override --overload' },
  'mise exec,mise x,doppler run,op run,infisical run,aws-vault exec,chamber exec,fnm exec,devbox run': {
    answers: 'both',
    skips: '--',
  },
  'npx,bunx,bun x,npm exec,npm x,pnpm exec,pnpm dlx,pnpx,yarn exec,yarn dlx': {
    answers: 'outer',
    valued: '-p --package -w --workspace -F --filter -C --dir --prefix --cwd --registry --cache --loglevel',
    flags: `-y --yes --no --no-install -q --quiet -s --silent --bun -r --recursive --parallel --stream --workspaces
      --offline --prefer-offline --prefer-online --ignore-scripts --workspace-root`,
    directory: '-C --dir --cwd',
  },
  'uvx,uv run,uv tool run,pipx run,poetry run,pipenv run,pdm run,rye run,pixi run,conda run,mamba run,bundle exec': {
    answers: 'outer',
    valued: `-p --python --package --with --with-requirements --with-editable --from --spec --project --extra --group
      --only-group -n --name -e --env-file --directory --cwd -C --index --index-url --prefix`,
    flags: `-q --quiet -v -m --module -s --script --frozen --locked --no-sync --no-project --isolated --active --dev --no-dev
      --all-extras --all-groups --all-packages --offline --no-cache --refresh --no-capture-output --live-stream`,
    directory: '--directory --cwd -C',
  },
  'git bisect run': { answers: 'both' },
};
const oneLine = (list?: string) => list?.replace(/\s+/g, ' ');
const WRAPPERS = new Map(
  Object.entries(TABLE).flatMap(([names, { valued, flags, ...rest }]) =>
    names.split(',').map((name) => [name, { ...rest, valued: oneLine(valued), flags: oneLine(flags) }] as const),
  ),
);
const PROGRAMS = new Set([...WRAPPERS.keys()].map((name) => name.split(' ')[0]));

export interface Unwrapped {
  /** The wrapper's own words, and the command's. */
  outer: string[];
  inner: string[];
  answers: Wrapper['answers'];
  /** The variables that it sets, each as `NAME=value`. */
  environment: string[];
  directory?: string;
}

function unwrapModule(words: string[]): Unwrapped | undefined {
  const at = words.findIndex((word, index) => index > 0 && !/^-[uBEIOsSq]+$/.test(word));
  if (words[at] !== '-m' || at + 1 === words.length) return undefined;
  return { outer: words.slice(0, at + 2), inner: words.slice(at + 1), answers: 'outer', environment: [] };
}

/** `pnpm --filter api exec rm` is `pnpm exec --filter api rm`. */
function subcommandFirst(words: string[]): string[] {
  const at = words.slice(0, 8).findIndex((word) => /^(?:exec|dlx|run)$/.test(word));
  const [program = '', first = ''] = words;
  if (at < 2 || !/^(?:npm|pnpm|yarn|uv|poetry)$/.test(program)) return words;
  if (first === 'workspace') return [program, ...words.slice(at)];
  return first.startsWith('-') ? [program, words[at] ?? '', ...words.slice(1, at), ...words.slice(at + 1)] : words;
}

/** `input` stands for the words that `xargs` would read. */
export function unwrap(given: string[], input = ANY_WORDS): Unwrapped | undefined {
  const name = nameOf(given[0] ?? '');
  if (/^python[\d.]*$/.test(name)) return unwrapModule(given);
  if (!PROGRAMS.has(name)) return undefined;
  const words = subcommandFirst(given);
  let at =
    [3, 2, 1].find((count) => count <= words.length && WRAPPERS.has([name, ...words.slice(1, count)].join(' '))) ?? 0;
  const wrapper = WRAPPERS.get([name, ...words.slice(1, at)].join(' '));
  if (!wrapper) return undefined;

  const values = new Map<string, string>();
  const environment: string[] = [];
  let skips = wrapper.skips === '--' ? 0 : (wrapper.skips ?? 0);
  if (wrapper.skips === '--') at = words.includes('--') ? words.indexOf('--') : words.length;
  for (; at < words.length; at++) {
    const word = words[at] ?? '';
    // A variable without quotes may hold the command itself.
    if (word.includes(ANY_WORDS) && !/^\w+=/.test(word)) break;
    if (word.startsWith('--')) {
      const [option = '', value] = word.split(/=(.*)/s);
      values.set(option, value ?? (lists(wrapper.valued, option) ? (words[++at] ?? '') : ''));
    } else if (word.startsWith('-')) {
      const valued = Array.from(word).findIndex((letter) => lists(wrapper.valued, `-${letter}`));
      for (const letter of word.slice(1, valued < 0 ? undefined : valued)) values.set(`-${letter}`, '');
      if (valued > 0) values.set(`-${word.charAt(valued)}`, word.slice(valued + 1) || (words[++at] ?? ''));
    } else if (/^\w+=/.test(word)) environment.push(word);
    else if (skips-- === 0) break;
  }
  // An option that is not known may take the next word as its value, or not.
  const isKnown = (option: string) =>
    /^-(?:-|\d|\{|\})$/.test(option) || lists(wrapper.valued, option) || lists(wrapper.flags, option);
  const hasStranger = [...values].some(([option, value]) => value === '' && !isKnown(option));
  const valueOf = (list?: string) => [...values].find(([option]) => lists(list, option))?.[1];
  if (valueOf(wrapper.inert) !== undefined) return undefined;

  let inner = words.slice(at);
  if (name === 'xargs') inner = withInput(inner.length > 0 ? inner : ['echo'], valueOf('-I -J -i --replace'), input);
  if (name === 'watch') inner = ['sh', '-c', inner.join(' ')];
  // `env -S`, `npx -c` and `sudo -s` split a text in ways of their own.
  const splits = { env: '-S --split-string', npx: '-c --call', npm: '-c --call', flock: '-c' }[name];
  const isShell = name === 'sudo' && valueOf('-s -i') !== undefined && inner.length === 0;
  const isSplit = valueOf(splits) !== undefined || (name === 'pnpm' && values.has('-c'));
  if (
    isSplit ||
    isShell ||
    (hasStranger && at < words.length) ||
    [...values.values()].some((value) => value.includes(ANY_WORDS))
  )
    inner = [ANY_WORDS];
  // `npx prettier@3` runs `prettier`.
  if (wrapper.answers === 'outer')
    inner = inner.map((word, index) => (index === 0 ? word.replace(/(?<=.)@[^/]*$/, '') : word));
  if (inner.length === 0) return undefined;
  return {
    outer: words.slice(0, at),
    inner,
    answers: wrapper.answers,
    environment,
    directory: valueOf(wrapper.directory),
  };
}

function withInput(command: string[], mark: string | undefined, input: string): string[] {
  if (mark === undefined) return [...command, input];
  // Past this length, each place of the mark would multiply the work.
  if (input.length > 200) input = ANY_WORDS;
  return command.map((word) => word.replaceAll(mark || '{}', () => (input === ANY_WORDS ? ANY_TEXT : input)));
}

export interface Search {
  /** Where it starts, and the files that it names with `-name`. */
  named: string[];
  /** One word for each start, which stands for whatever is found there. */
  found: string[];
  commands: string[][];
  written: string[];
  deletes: boolean;
  /** It prints the paths that it finds, and nothing else. */
  onlyPrints: boolean;
}

/** What `find` does with these words. */
export function readFind(words: string[]): Search {
  const rest = words.slice(1).filter((word, index) => index > 1 || !/^-[HLP]$/.test(word));
  const end = rest.findIndex((word) => /^[-(!]/.test(word));
  const starts = end === 0 || rest.length === 0 ? ['.'] : rest.slice(0, end < 0 ? undefined : end);
  const tests: string[] = [];
  const commands: string[][] = [];
  let command: string[] | undefined;
  for (const word of end < 0 ? [] : rest.slice(end)) {
    if (command && (word === ';' || (word === '+' && command.at(-1) === '{}'))) command = undefined;
    else if (command) command.push(word);
    else {
      tests.push(word);
      if (/^-(?:exec|ok)(?:dir)?$/.test(word)) commands.push((command = []));
    }
  }
  const after = (option: RegExp) => tests.filter((_, index) => option.test(tests[index - 1] ?? ''));
  const isDenied = (index: number) => /^(?:!|-not)$/.test(tests[index - 1] ?? '');
  const names = tests.flatMap((word, index) => (word === '-name' && !isDenied(index) ? [tests[index + 1] ?? ''] : []));
  // A name narrows what is found only if every action comes after it and depends on it.
  const narrows =
    !tests.some((word) => /^(?:-o|-or|,|\()$/.test(word)) &&
    !tests.slice(0, tests.indexOf('-name')).some((word) => /^-(?:exec|ok|delete|print)/.test(word));
  const pattern = (narrows ? names[0] : undefined)
    ?.replace(/\[.*\]|\*/g, ANY_CHARACTERS)
    .replaceAll('?', ONE_CHARACTER);
  // Unlike the shell's, its wildcards match a leading dot.
  const last = pattern === undefined ? '' : `/${ANY_DEPTH}${pattern}`;
  return {
    named: [...starts, ...names.filter((name) => !name.startsWith('*'))],
    found: starts.map(
      (start) => `${start}/${ANY_DEPTH}${/^\/.[\ufdd0\ufdd1]/.test(last) ? last : last.replace(ANY_DEPTH, '')}`,
    ),
    commands: commands.map((each) =>
      tests.some((word) => word.endsWith('dir')) ? ['env', '-C', `${starts[0] ?? '.'}/${ANY_DEPTH}`, ...each] : each,
    ),
    written: after(/^-f(?:print[0f]?|ls)$/),
    deletes: tests.includes('-delete'),
    onlyPrints: commands.length === 0 && !tests.some((word) => /^-(?:printf|ls)$/.test(word)),
  };
}
