// Paths as text: where one leads, and whether it lies in a directory or matches a glob.
import type { Place } from '../call/action';
import { alternatives, ANY_CHARACTERS, ANY_DEPTH, ANY_TEXT, hasGap, hasUnknownText } from './glob';
import { nameMatches, namesMatch, namesMayMatch } from './glob';

export type Truth = boolean | 'unknown';

/** A path without `.` and `..`. */
export interface Resolved {
  /** What the names start from: the root, or a home, working or other directory whose own path is not known. */
  from: 'root' | 'home' | 'cwd' | 'anywhere';
  /** How many steps up from there. */
  up: number;
  /** On Windows, the first is the drive, as `C:`, or the server, as `\\server`. */
  names: string[];
}

const WINDOWS_ROOT = /^(?:[A-Za-z]:(?:[\\/]|$)|\\\\)/;
const HOME = /^(?:\/root|\/(?:home|Users)\/[^/]+|[A-Za-z]:[\\/]Users[\\/][^\\/]+)(?=[\\/]|$)/;
const USUAL_HOMES = [['root'], ['home', ANY_CHARACTERS], ['Users', ANY_CHARACTERS], ['C:', 'Users', ANY_CHARACTERS]];

export function anyTrue(truths: Truth[]): Truth {
  return truths.includes(true) || (truths.includes('unknown') ? 'unknown' : false);
}

/** One call after another is made in the same project, so `compute` runs again only when the project or the home changes. */
export function perProject<Result>(compute: (place: Place) => Result): (place: Place) => Result {
  let last: (Place & { result: Result }) | undefined;
  return ({ cwd, home }) => {
    if (!last || last.cwd !== cwd || last.home !== home) last = { cwd, home, result: compute({ cwd, home }) };
    return last.result;
  };
}

/** What `~` means: the real home if the call gives it, or else the usual one that the project lies in. */
export const homeOf = perProject(({ home, cwd }) => home ?? HOME.exec(cwd ?? '')?.[0]);

const projectOf = perProject(({ cwd }) => (cwd ? resolveFrom(undefined, cwd) : undefined));

/** A path in a policy starts from the project. */
export function resolvePath(path: string, place: Place = {}): Resolved {
  const project = projectOf(place);
  return project && path === '.' ? project : resolveFrom(project, path, homeOf(place));
}

/** The directory that a call's relative paths start from. */
export const workdirOf = (place: Place): Resolved => resolvePath(place.workdir ?? '.', place);

const FILE_URL = /^file:(?=\/)(?:\/\/(?:localhost)?)?(?:\/(?=[A-Za-z]:))?/i;

/** `%2e%2e` is `..` in a URL. One whose escapes spell no text could lead anywhere. */
function pathOfUrl(url: string): string {
  try {
    return decodeURIComponent(url.replace(FILE_URL, ''));
  } catch {
    return ANY_TEXT;
  }
}

/** As `resolvePath`, from a directory that is resolved already. */
export function resolveFrom(base: Resolved | undefined, given: string, home?: string): Resolved {
  const path = (FILE_URL.test(given) ? pathOfUrl(given) : given).normalize().replace(/^\\\\[?.]\\(?=[A-Za-z]:)/, '');
  const onWindows = base !== undefined && isWindows(base);
  const hasBackslashes = onWindows || WINDOWS_ROOT.test(path) || base?.from !== 'root';
  const steps = path.split(hasBackslashes ? /[\\/]/ : '/');
  const [first = ''] = steps;
  const root = (...names: string[]): Resolved => ({ from: 'root', up: 0, names });

  if (path.startsWith('\\\\')) return follow(root(`\\\\${steps[2] ?? ''}`), steps.slice(3));
  if (WINDOWS_ROOT.test(path)) return follow(root(first), steps.slice(1));
  if (first === '~')
    return follow(home ? resolveFrom(undefined, home) : { from: 'home', up: 0, names: [] }, steps.slice(1));
  if (/^~[a-z_][\w-]*$/.test(first)) return follow(root('home', first.slice(1)), steps.slice(1));
  if (first !== '' || path === '') return follow(base ?? { from: 'cwd', up: 0, names: [] }, steps);
  if (!onWindows) return follow(root(), steps);
  // Git Bash writes `C:\` as `/c/`.
  const drive = /^\/([a-z])(?:\/|$)/i.exec(path)?.[1];
  return drive ? follow(root(`${drive}:`), steps.slice(2)) : follow(root(...base.names.slice(0, 1)), steps);
}

export const isWindows = ({ from, names }: Resolved) => from === 'root' && /^(?:[A-Za-z]:$|\\\\)/.test(names[0] ?? '');

function follow(start: Resolved, steps: string[]): Resolved {
  let at = { ...start, names: [...start.names] };
  const onWindows = isWindows(start);
  let isDeep = at.names.includes(ANY_DEPTH);
  for (const step of steps) {
    const isUnknown = hasUnknownText(step);
    isDeep = step === ANY_DEPTH || (isDeep && at.names.length > 0 && !isUnknown);
    if (isUnknown) {
      // The unknown text may hold `/../`, so only what follows it is certain.
      at = { from: 'anywhere', up: 0, names: [step.replace(/^.*[\ufdd2\ufdd3]/s, ANY_TEXT)] };
    } else if (step === '..') {
      if (isDeep) at = { from: 'anywhere', up: 0, names: [] };
      else if (at.names.length > (onWindows && at.from === 'root' ? 1 : 0)) at.names.pop();
      else if (at.from !== 'root') at.up++;
    } else if (step !== '' && step !== '.') {
      // Windows opens `.env` for `.env.` and for `.env::$DATA`.
      at.names.push(onWindows ? step.replace(/(?<![. ])[. ]+$|:.*/s, '') : step);
    }
  }
  return at;
}

/** Windows and, as it is usually set up, macOS take no notice of letter case. */
const ignoresCase = (path: Resolved) =>
  isWindows(path) || (path.from === 'root' && /^(?:Users|Volumes)$/i.test(path.names[0] ?? ''));

/** Whether a path matches a glob, which has been resolved in the same way. */
export function matches(path: Resolved, glob: Resolved): Truth {
  const fold = ignoresCase(path) || ignoresCase(glob);
  const folded = (names: string[]) => (fold ? names.map((name) => name.toLowerCase()) : names);
  const [names, pattern] = [folded(path.names), folded(glob.names)];
  const may = (a: string[], b: string[]) => (namesMayMatch(a, b) ? 'unknown' : false);
  const plainly = () => namesMatch(names, pattern) || (names.some(hasGap) && may(names, pattern));

  if (path.from === 'anywhere') {
    return (glob.from === 'anywhere' && namesMatch(names, pattern)) || may([ANY_DEPTH, ...names], pattern);
  }
  if (glob.from === 'anywhere' || (path.from === glob.from && path.up === glob.up)) return plainly();
  if (path.from === glob.from) {
    const unnamed = (count: number, name: string) => Array<string>(Math.max(0, count)).fill(name);
    const below = (count: number) => unnamed(count, ANY_CHARACTERS);
    if (namesMatch([...below(glob.up - path.up), ...names], pattern) && glob.up > path.up) return true;
    return may([...below(glob.up - path.up), ...names], [...unnamed(path.up - glob.up, '*'), ...pattern]);
  }
  // Any directory at all could be the home, so only the usual ones are taken for it.
  if (path.from === 'root' && glob.from === 'home' && pattern.length === 0) {
    return anyTrue(USUAL_HOMES.map((home) => may(names, folded(home))));
  }
  if (path.from === 'home' && glob.from === 'root' && path.up === 0) {
    return anyTrue(USUAL_HOMES.map((home) => may([...folded(home), ...names], pattern)));
  }
  return may(path.from === 'root' ? names : [ANY_DEPTH, ...names], glob.from === 'root' ? pattern : ['**', ...pattern]);
}

/** The globs that one text stands for. One that begins with `**` starts anywhere. */
export function resolveGlob(glob: string, place?: Place): Resolved[] {
  return alternatives(glob).map((each) =>
    /^\*\*(?:[\\/]|$)/.test(each) ? { ...resolvePath(each), from: 'anywhere' } : resolvePath(each, place),
  );
}

/** The directory itself counts as inside. Its name is no pattern. */
export function liesInside(path: Resolved, directory: Resolved): Truth {
  const literal = directory.names.map((name) => name.replace(/[*?[]/g, '[$&]'));
  return matches(path, { ...directory, names: [...literal, '**'] });
}

/** With no directory to tell the system by, `a\..\b/../c` leads to two different places. */
const isAmbiguous = (path: string, cwd?: string) =>
  !cwd && !WINDOWS_ROOT.test(path) && ['\\', '/', '..'].every((part) => path.includes(part));

/** Where a path that the call names really leads, if its hook found a link on the way. */
export function throughLinks(given: string, place: Place): Resolved | undefined {
  const leadsTo = (path?: string) => (path && Object.hasOwn(place.links ?? {}, path) ? place.links?.[path] : undefined);
  const real = leadsTo(given);
  if (real === undefined) return undefined;
  const path = resolvePath(real);
  // A project or a home that is itself reached through a link keeps the name by which the call knows it.
  for (const folder of [place.cwd, place.home]) {
    const realFolder = resolvePath(leadsTo(folder) ?? folder ?? '');
    if (folder && liesInside(path, realFolder) === true)
      return follow(resolvePath(folder), path.names.slice(realFolder.names.length));
  }
  return path;
}

const resolveArgument = (path: string, place: Place) =>
  throughLinks(path, place) ?? resolveFrom(workdirOf(place), path, homeOf(place));

export function pathInside(path: string, directory: string, place: Place = {}): Truth {
  if (isAmbiguous(path, place.cwd)) return 'unknown';
  return liesInside(resolveArgument(path, place), resolvePath(directory, place));
}

export function pathLike(path: string, glob: string, place: Place = {}): Truth {
  if (isAmbiguous(path, place.cwd)) return 'unknown';
  const resolved = resolveArgument(path, place);
  return anyTrue(resolveGlob(glob, place).map((each) => matches(resolved, each)));
}

/** For a text that is no path, such as a host: nothing is resolved, and letter case does not count. */
export function textLike(text: string, glob: string): boolean {
  return alternatives(glob.toLowerCase()).some((each) => nameMatches(text.toLowerCase(), each));
}
