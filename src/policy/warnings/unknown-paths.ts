// Paths that nothing has: into the arguments or an answer, and in a mask line. A misspelt `let` is read as one too.
import { jsonIn } from '../../core/call/intake';
import { isObject, type Json } from '../../core/call/json';
import { ANY_INDEX, type Path } from '../../core/call/path';
import { counted } from '../../core/call/wording';
import { programOf } from '../../core/logic/program';
import { ensure, once } from '../../core/policy/once';
import { covers } from '../../core/policy/operations';
import type { Clause, Named, Policy, Span } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { listed, type Problem, problemAt, shown } from '../../core/syntax/diagnostic';
import { readSteps } from '../../core/syntax/read-literal';
import { nearWords } from '../mistakes/spelling';
import { sumOf } from '../sum';
import { MOST_OF_A_KIND, nodesIn, statementsMatching } from './conditions';
import { maskedBy, maskedInAnswers } from './history';
import { type PathRead, pathsRead } from './paths-read';
import { type KnownOperations, pathKey, pathsOf, patternFor } from './setup';
import { spellClausePath, spellPath, spellSteps } from './spell-path';

const MOST_MASK_PATHS = 200;
const MISSING = 'A test of a missing value never satisfies allow, and always satisfies block and ask.';

/** What is known of the arguments, or of the answers, of some operations. Paths start with `arguments` or `answer`. */
interface Shape {
  calls: number;
  complete: boolean;
  /** From the journal and from services' schemas, by `pathKey`. */
  real: Map<string, Path>;
  /** From the policy's own tests. */
  tested: Map<string, Path>;
}

const byKey = (paths: Path[]) => new Map(paths.map((path) => [pathKey(path), path]));

function pathsUnder(value: Json | undefined, path: Path): Path[] {
  const parts = Array.isArray(value)
    ? value.map((item) => [ANY_INDEX, item] as const)
    : isObject(value)
      ? Object.entries(value)
      : [];
  return [path, ...parts.flatMap(([step, part]) => pathsUnder(part, [...path, step]))];
}

const shapesOf = once<KnownOperations, Map<string, Shape>>(() => new Map());

function shapeOf(policy: Policy, known: KnownOperations, operations: Named[], root: unknown): Shape {
  const key = JSON.stringify([root, operations.map(({ name }) => name)]);
  return ensure(shapesOf(known), key, () => readShape(policy, known, operations, root));
}

function readShape({ expectations }: Policy, known: KnownOperations, operations: Named[], root: unknown): Shape {
  const covered = known.coveredBy(operations);
  const seen = covered.flatMap(({ recorded }) => (root === 'answer' ? recorded?.answers : recorded) ?? []);
  const isCovered = ({ operation }: { operation: string }) => covers(operations, operation);
  const earlier = expectations.flatMap(({ after }) => after.filter(isCovered));
  return {
    calls: sumOf(seen, ({ calls }) => calls),
    complete: seen.every(({ complete }) => complete),
    real: byKey(
      root === 'answer'
        ? seen.flatMap(({ paths }) => Array.from(paths.values(), ({ path }) => path))
        : covered.flatMap(pathsOf).map((path) => ['arguments', ...path]),
    ),
    tested: byKey(
      root === 'answer'
        ? earlier.flatMap(({ answer }) => pathsUnder(jsonIn(answer ?? null), ['answer']))
        : [...expectations.filter(isCovered), ...earlier].flatMap((call) => pathsUnder(call.arguments, ['arguments'])),
    ),
  };
}

/** A path that is spelt much like `written`, or else the only one that ends in the same name. */
function likeliest(written: Path, paths: Path[], spell: (path: Path) => string): Path | undefined {
  const known = new Map(paths.map((path) => [spell(path), path]));
  const sameEnd = [...known.values()].filter(
    (path) => typeof path.at(-1) === 'string' && path.at(-1) === written.at(-1),
  );
  const [near] = nearWords(spell(written), known.keys());
  return near === undefined ? (sameEnd.length === 1 ? sameEnd[0] : undefined) : known.get(near);
}

function namesOf(operations: Named[]): string {
  const names = [...new Set(operations.map(({ name }) => name))];
  return `${listed(names.slice(0, 3))}${names.length > 3 ? '…' : ''}`;
}

function nothingHas(written: string, operations: Named[], { calls, real }: Shape, isAnswer = false): string {
  const [who, what] = [namesOf(operations), shown(written)];
  if (calls > 0 && isAnswer) return `No recorded answer of ${who} has ${what} (${counted(calls, 'answer')} read).`;
  if (calls > 0) return `No recorded call of ${who} has ${what} (${counted(calls, 'call')} recorded).`;
  if (real.size > 0) return `No service lists ${what} as an argument of ${who}.`;
  return `In this policy's tests, no ${isAnswer ? 'answer' : 'call'} of ${who} has ${what}.`;
}

/** The steps that a term itself spells: a member has only its last one. */
const ownSteps = ({ term, path }: PathRead) => path.slice(term.kind === 'member' ? -1 : 1);

function likeliestFor(read: PathRead, among: Map<string, Path>): Path | undefined {
  const own = ownSteps(read);
  const above = read.path.slice(0, -own.length);
  const below = [...among.values()]
    .filter((path) => path.length > above.length && pathKey(path.slice(0, above.length)) === pathKey(above))
    .map((path) => path.slice(above.length))
    // Only a plain path into this call's arguments can have [*].
    .filter((steps) => read.term.kind === 'reference' || !steps.includes(ANY_INDEX));
  return likeliest(own, below, spellPath);
}

/** The warning with the fix that puts these steps in place of the term's own. */
function respelt({ text, lets }: Policy, { term, path }: PathRead, message: string, steps: Path): Problem {
  const plain = spellPath(steps);
  if (term.kind === 'member') {
    const isDotted = !term.text.endsWith(']');
    const from = text.lastIndexOf(isDotted ? '.' : '[', term.key.from);
    const meant = spellSteps(steps).replace(/^\./, '');
    const to = isDotted ? term.key.to : text.indexOf(']', term.key.to) + 1;
    const fix = { from, to, name: `Change to ${meant}`, insert: spellSteps(steps) };
    return problemAt(term.key, message, `Did you mean ${shown(meant)}?`, fix);
  }
  const taken = term.kind === 'earlier' ? ['outcome', 'answer'] : lets.map(({ name }) => name.name);
  const argument = `${taken.includes(String(steps[0])) ? 'args.' : ''}${plain}`;
  const meant =
    term.kind === 'reference' ? argument : path[0] === 'answer' ? `it.answer${spellSteps(steps)}` : `it.${argument}`;
  return problemAt(term, message, `Did you mean ${shown(meant)}?`, meant);
}

/** A name that no `let` has is read as an argument. This gives the `let` that it is a slip for. */
function nearLet({ lets }: Policy, { term, path, within }: PathRead): string | undefined {
  const name = String(path[1]);
  if (term.kind !== 'reference' || !within || !term.text.startsWith(name)) return undefined;
  // In `let amounts = sum(amount of pay in 1d)`, the `let` itself says that there is such an argument.
  const others = lets.filter(
    ({ from, text }) => (from > term.from || term.from > from + text.length) && !text.split(/[^\w$]+/).includes(name),
  );
  return nearWords(
    name,
    others.map((each) => each.name.name),
  ).find((each) => Math.min(each.length, name.length) > 2);
}

/** The paths that a rule reads and that none of its operations is known to have, and the `let`s that nothing uses. */
export function* unknownPaths(policy: Policy, known: KnownOperations): Generator<Problem> {
  // As `gold` in `tier = gold`.
  const words = new Set(
    nodesIn(policy, 'comparison').flatMap(({ operator, right }) =>
      /^!?=$/.test(operator) && /^\w{1,40}$/.test(right.text) ? right : [],
    ),
  );
  const warned: Span[] = [];
  const meantLets = new Set<string>();
  for (const read of [...pathsRead(policy)].sort((a, b) => a.path.length - b.path.length)) {
    const { term, path, operations, within } = read;
    const isAnswer = path[0] === 'answer';
    const shape = shapeOf(policy, known, operations, path[0]);
    const key = pathKey(path);
    if (shape.real.has(key) || warned.some(({ from }) => from === term.from)) continue;
    // Where ids are the members' names there are too many paths to list, and one id is no slip for another.
    if (!shape.complete && ownSteps(read).some((step) => typeof step === 'string' && /\d/.test(step))) continue;
    const hasEvidence = shape.calls > 0 || shape.real.size > 0;
    const paths = hasEvidence ? shape.real : shape.tested;
    // A step further up is the one that is wrong.
    if (term.kind === 'member' && path.length > 2 && !paths.has(pathKey(path.slice(0, -1)))) continue;
    // A masked list or object is recorded without its members.
    if (path.length > 2 && maskedBy(policy.masking, path.slice(1), 'text')) continue;
    if (isAnswer && maskedInAnswers(read, known)) continue;

    const isTested = shape.tested.has(key);
    const message = nothingHas(
      term.kind === 'member' ? spellPath(path.slice(1)) : term.text,
      operations,
      shape,
      isAnswer,
    );
    const steps = hasEvidence || !isTested ? likeliestFor(read, paths) : undefined;
    const meantLet = isTested ? undefined : nearLet(policy, read);
    const mayLack = () => isTested || nodesOf(within, 'presence').some(({ of }) => of.text === term.text);
    if (meantLet !== undefined && !(steps && hasEvidence)) {
      const name = String(path[1]);
      meantLets.add(meantLet);
      const head = { from: term.from, to: term.from + name.length };
      yield problemAt(
        head,
        `There is no "let ${name}", so this reads an argument of that name.`,
        `Did you mean ${shown(meantLet)}?`,
        meantLet,
      );
    } else if (steps) yield respelt(policy, read, message, steps);
    else if (shape.calls === 0 || !shape.complete || (isAnswer && mayLack())) continue;
    else if (words.has(term)) yield problemAt(term, message, `Did you mean the text "${term.text}"?`, `"${term.text}"`);
    else yield problemAt(term, message, isAnswer ? 'Look up its name in a record of the Log.' : MISSING);
    if (warned.push(term) === MOST_OF_A_KIND) return;
  }
  yield* unusedLets(policy, meantLets);
}

function* unusedLets({ lets, text }: Policy, meant: Set<string>): Generator<Problem> {
  if (lets.length === 0) return;
  const uses = new Map<string, number>();
  for (const [word] of text.matchAll(/"(?:[^"\\]|\\.)*"|#.*|[\p{L}\p{N}_$]+/gu))
    uses.set(word, (uses.get(word) ?? 0) + 1);
  for (const { name } of lets) {
    if (uses.get(name.name) === 1 && !meant.has(name.name))
      yield problemAt(name, `No rule uses ${shown(name.name)}.`, 'Use it in a rule, or remove it.');
  }
}

/** The paths in mask lines that nothing has, while a path much like them is stored in the clear. */
export function* unknownMaskPaths(policy: Policy, known: KnownOperations): Generator<Problem> {
  if (policy.masking.mask.length === 0) return;
  // A mask line goes on into a list by itself.
  const named = (path: Path) => path.filter((step) => typeof step === 'string');
  const shapes = ['arguments', 'answer'].map((root) => shapeOf(policy, known, patternFor('*'), root));
  const paths = byKey(shapes.flatMap(({ real }) => Array.from(real.values(), (path) => named(path.slice(1)))));
  const inClear = [...paths.values()].filter((path) => path.length > 0 && !maskedBy(policy.masking, path, 'text'));
  for (const node of statementsMatching(policy, /^\s*mask\s/i)
    .flatMap(({ parts }) => parts)
    .slice(0, MOST_MASK_PATHS)) {
    const path = named(readSteps(node));
    // `patient.phone` is no slip for `customer.phone`, though `phone` alone may be.
    const alike = inClear.filter(
      (each) => path.length === 1 || nearWords(spellPath(path), [spellPath(each)]).length > 0,
    );
    const meant = paths.has(pathKey(path)) ? undefined : likeliest(path, alike, spellPath);
    if (!meant) continue;
    const message = `No recorded call or answer has ${shown(node.text)}, so it masks nothing.`;
    yield problemAt(
      node,
      message,
      `Did you mean ${shown(spellPath(meant))}, which is stored as it is?`,
      spellPath(meant),
    );
  }
}

/** The same for `argument("amount", N)` in a clause. */
export function* unknownClauseArguments(policy: Policy, known: KnownOperations): Generator<Problem> {
  // The operations of the rules whose goals rest on each clause.
  const byPredicate = new Map<string, Named[]>();
  for (const { condition, operations } of policy.rules)
    for (const { predicate } of nodesOf(condition, 'goal'))
      ensure(byPredicate, predicate, () => []).push(...operations);
  const byClause = new Map<Clause, Named[]>();
  for (const [predicate, operations] of byPredicate)
    for (const clause of programOf(policy, predicate).clauses)
      byClause.set(clause, (byClause.get(clause) ?? []).concat(operations));
  for (const clause of policy.clauses) {
    const operations = byClause.get(clause) ?? patternFor('*');
    for (const { predicate, terms } of clause.positive) {
      const [path] = terms;
      if (predicate !== 'argument' || path?.kind !== 'literal' || typeof path.value !== 'string') continue;
      const [spelt, shape] = [path.value, shapeOf(policy, known, operations, 'arguments')];
      const paths = Array.from(shape.real.values(), (each) => each.slice(1));
      if (!shape.complete || paths.some((each) => spellClausePath(each) === spelt)) continue;
      const steps = spelt.split(/\.|(?=\[\*\])/).map((step) => (step === '[*]' ? ANY_INDEX : step));
      if (steps.length > 1 && maskedBy(policy.masking, steps, 'text')) continue;
      const near = likeliest(steps, paths, spellClausePath);
      const meant = near && JSON.stringify(spellClausePath(near));
      const help = meant ? `Did you mean ${meant}?` : MISSING;
      if (shape.calls > 0 || meant) yield problemAt(path, nothingHas(spelt, operations, shape), help, meant);
    }
  }
}
