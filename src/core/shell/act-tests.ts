// A policy's tests on what a call does: `does`, `runs`, `runs only`, `touches`, `writes` and `writes outside`.
// This module brings the shell parser with it, so it is imported only for a policy that has such a test.
import { PLACE } from '../call/action';
import { type Aim, type Target, UNTOLD } from '../call/target';
import { ensure, once } from '../policy/once';
import type { ActVerb } from '../policy/policy';
import type { Act, Command, PathUse } from './act';
import { effectsOf } from './effects/effects';
import { aim, type Found, pathTarget, printable } from './effects/targets';
import { nameMayMatch } from './glob';
import { anyTrue, liesInside, matches, perProject, type Resolved, resolveGlob, resolvePath, type Truth } from './paths';
import { beginsWith, isCommand } from './runs';
import { readAct, type ToolCall } from './tools';

export interface ActTest {
  verb: ActVerb;
  patterns: string[];
  /** What cannot be told counts as false. */
  surely?: boolean;
}

export interface Finding {
  holds: Truth;
  /** The piece of the real arguments that settled the test, or that left it unknown. */
  evidence?: string;
  /** The call is of no shell or file tool, so its arguments did not matter. */
  isOtherTool?: true;
}

/** A command, a path or an effect of which a test is true or unknown. */
interface Match {
  holds: true | 'unknown';
  text: string;
  target(): Target;
}

const not = (truth: Truth): Truth => (truth === 'unknown' ? truth : !truth);

/**
 * A call is read once for all of a policy's tests. Its real and its stored form are asked about in turns, so two are
 * kept. A WeakMap would keep every reading through a garbage collection, which takes longer than making it.
 */
let readings: { call: ToolCall; act: Act }[] = [];
const READ = ['arguments', 'operation', 'service', ...PLACE] as const;

export function actOf(call: ToolCall): Act {
  for (const known of readings)
    if (known.call === call || READ.every((key) => known.call[key] === call[key])) return known.act;
  const act = readAct(call);
  readings = [{ call, act }, ...readings.slice(0, 1)];
  return act;
}

function matching<T extends { text: string }>(pieces: T[], test: (piece: T) => Truth, target: (piece: T) => Target) {
  return pieces.flatMap((piece): Match[] => {
    const holds = test(piece);
    return holds === false ? [] : [{ holds, text: piece.text, target: () => target(piece) }];
  });
}

/** The directories that a glob spells out on its way, such as `.claude` in `.claude/settings.json`. */
function parentsOf(glob: Resolved): Resolved[] {
  const parents = glob.names.map((_, count) => ({ ...glob, names: glob.names.slice(0, count) }));
  return parents.filter(({ from, names }) => names.at(-1) !== '**' && (names.length > 0 || from !== 'anywhere'));
}

function pathMatches({ path }: PathUse, glob: Resolved): Truth {
  const truth = matches(path, glob);
  // A call that does not say where it works is not taken to work inside the very directory that the glob names.
  const isElsewhere = path.from === 'cwd' && (glob.from === 'root' || glob.from === 'home');
  const sharesName = () =>
    path.names.some((name) => glob.names.some((each) => each !== '**' && nameMayMatch(name, each)));
  return truth === 'unknown' && isElsewhere && !sharesName() ? false : truth;
}

const globsOf = once(({ patterns }: ActTest) =>
  perProject((place) => {
    const globs = patterns.flatMap((glob) => resolveGlob(glob, place));
    return { globs, withParents: [...globs, ...globs.flatMap(parentsOf)] };
  }),
);

/** How many words and names a test's patterns have, which each piece of a call is held against. */
const sizeOf = once(({ verb, patterns }: ActTest) =>
  verb.startsWith('runs')
    ? patterns.length
    : patterns.flatMap((glob) => resolveGlob(glob).flatMap(({ names }) => ['', ...names])).length,
);

function pathMatchesOf(test: ActTest, act: Act): Match[] {
  const { verb, patterns } = test;
  const uses = verb === 'touches' ? act.paths : act.paths.filter(({ access }) => access !== 'names');
  if (uses.length === 0) return [];
  const where = (test: (use: PathUse) => Truth) =>
    matching(
      uses,
      (use) => {
        const truth = test(use);
        return truth === true && !use.isSure ? 'unknown' : truth;
      },
      (use) => ({ effect: verb, ...pathTarget(act, use, verb === 'writes outside' ? 'folder' : 'path') }),
    );
  if (verb === 'writes outside') {
    const directories = patterns.map((directory) => resolvePath(directory, act.place));
    return where(({ path }) => not(anyTrue(directories.map((directory) => liesInside(path, directory)))));
  }
  const { globs, withParents } = globsOf(test)(act.place);
  return where((use) =>
    anyTrue((use.access === 'removes' ? withParents : globs).map((glob) => pathMatches(use, glob))),
  );
}

/** A command's target is that of its effects, such as a push's remote. With no effect, it has none. */
function commandTarget(act: Act, command: Command): Aim {
  const targets =
    effectsByCommand(act)
      .get(command)
      ?.map(({ target }) => target) ?? [];
  const covers = targets.flatMap((target) => ('covers' in target ? target.covers : []));
  if (targets.some(({ reach }) => reach === 'missing')) return { ...aim(command.text), reach: 'missing' };
  return aim(command.text, covers.length > 0 && covers.length === targets.length ? covers.join(' and ') : undefined);
}

const effectsByCommand = once((act: Act) => {
  const effects = new Map<Command | undefined, Found[]>();
  for (const effect of effectsOf(act)) ensure(effects, effect.command, () => []).push(effect);
  return effects;
});

/** For `runs only`, the matches are the commands that are not among the patterns. */
function matchesOf(test: ActTest, act: Act): Match[] {
  const { verb, patterns } = test;
  if (verb === 'does') {
    const effects = effectsOf(act).filter(({ target }) => patterns.includes(target.effect));
    return effects.map(({ text, target }) => ({ holds: true, text, target: () => target }));
  }
  if (verb !== 'runs' && verb !== 'runs only') return pathMatchesOf(test, act);
  const isListed = (words: string[]) =>
    anyTrue(patterns.map((pattern) => (verb === 'runs' ? isCommand : beginsWith)(words, pattern)));
  return matching(
    verb === 'runs' ? act.commands : act.commands.filter(({ isCovered }) => !isCovered),
    ({ words }) => (verb === 'runs' ? isListed(words) : not(isListed(words))),
    (command) => ({ effect: verb, ...commandTarget(act, command) }),
  );
}

/** `does` goes by what is in sight, so it is unknown only where not even the program is. */
const doubtOf = ({ verb }: ActTest, act: Act) =>
  verb === 'does' ? effectsOf(act).find(({ target }) => target.effect === UNTOLD)?.text : act.unknown;

/** The first match that is true or, failing that, unknown. */
function first(found: Match[], doubt?: string): Finding {
  const sure = found.find(({ holds }) => holds === true);
  if (sure) return { holds: true, evidence: sure.text };
  const unknown = doubt ?? found[0]?.text;
  return unknown === undefined ? { holds: false } : { holds: 'unknown', evidence: unknown };
}

function find(test: ActTest, act: Act): Finding {
  if (test.verb !== 'runs only') return first(matchesOf(test, act), doubtOf(test, act));
  if (!act.isShell) return { holds: false };
  if (act.sideEffect !== undefined) return { holds: false, evidence: act.sideEffect };
  const other = first(matchesOf(test, act), act.unknown);
  return { ...other, holds: not(other.holds) };
}

const NOTHING: Finding = { holds: false };
const OTHER_TOOL: Finding = { holds: false, isOtherTool: true };

/** `spend` is told the steps that the test will take beyond reading the call, and may throw. */
export function testAct(test: ActTest, call: ToolCall, spend?: (steps: number) => void): Finding {
  const act = actOf(call);
  if (test.verb === 'does' && effectsOf(act).length === 0) return act.isRead ? NOTHING : OTHER_TOOL;
  spend?.(test.verb === 'does' ? effectsOf(act).length : act.budget.spent * sizeOf(test));
  const { holds, evidence } = find(test, act);
  if (holds === false && !act.isRead) return OTHER_TOOL;
  if (test.surely && holds === 'unknown') return NOTHING;
  return evidence === undefined ? { holds } : { holds, evidence: printable(evidence) };
}

/** Everything in the call that makes the test hold, or that makes `runs only` fail under a `not`. */
export function targetsOfAct(test: ActTest, call: ToolCall, isNegated: boolean): Target[] {
  if (isNegated !== (test.verb === 'runs only')) return [];
  const act = actOf(call);
  const takesDoubt = isNegated || !test.surely;
  const found = matchesOf(test, act).filter(({ holds }) => takesDoubt || holds === true);
  const targets = found.map((match) => match.target());
  if (isNegated && (!act.isShell || act.sideEffect !== undefined))
    targets.push({ effect: test.verb, shown: printable(act.sideEffect ?? call.operation), reach: 'arguments' });
  const doubt = doubtOf(test, act);
  if (takesDoubt && doubt !== undefined) targets.push({ effect: UNTOLD, shown: printable(doubt), reach: 'untold' });
  return [...new Map(targets.map((target) => [JSON.stringify(target), target])).values()];
}
