// Tests of earlier calls that will not find what they look for: it is masked, or a failure is recorded as a success.
import type { Masking, Path } from '../../core/call/path';
import { counted } from '../../core/call/wording';
import { holdsSecret, holdsSecrets } from '../../core/mask/names';
import { type Scope, scopeIn } from '../../core/mask/scope';
import { writtenOut } from '../../core/policy/evaluate/compare';
import type { HistoryTerm, Policy, Term } from '../../core/policy/policy';
import { nodesOf } from '../../core/policy/walk';
import { type Problem, problemAt, shown } from '../../core/syntax/diagnostic';
import { ERROR_ANSWER_REMEDY } from '../error-answers';
import { sumOf } from '../sum';
import { addingLine, historyTermsOf, nodesIn } from './conditions';
import { type PathRead, pathsRead } from './paths-read';
import { type KnownOperations, pathKey } from './setup';
import { spellPath } from './spell-path';

/** Why the value at `path` is stored masked, if it is. `usual` is a value of the type that is expected there. */
export function maskedBy(masking: Masking, path: Path, usual: string | number): 'line' | 'name' | 'part' | undefined {
  const scope = path.reduce<Scope>(scopeIn, masking);
  if (scope.says === 'mask') return 'line';
  if (scope.mask.length > 0) return 'part';
  if (scope.says === 'unmask') return undefined;
  const saysSecret = (step: string | number, index: number) =>
    typeof step === 'string' && (index === path.length - 1 ? holdsSecret(step, usual) : holdsSecrets(step, {}));
  return path.some(saysSecret) ? 'name' : undefined;
}

const CAUSES = {
  line: 'is masked by a mask line',
  part: 'has a part that a mask line masks',
  name: 'is masked, as its name says that it is a secret',
  journal: 'is masked in every recorded answer',
};

/** The history terms that need a value which history will not hold. */
export function* termsOverMaskedValues(policy: Policy): Generator<Problem> {
  for (const { sum, matches } of historyTermsOf(policy)) {
    for (const reference of [sum, ...matches.flatMap(({ their, own }) => [their, own])]) {
      if (reference?.path[0] !== 'arguments') continue;
      const cause = maskedBy(policy.masking, reference.path.slice(1), reference === sum ? 1000 : 'text');
      if (!cause) continue;
      yield problemAt(
        reference,
        `${shown(reference.text)} ${CAUSES[cause]}. History holds only the mask, so a call that needs this term is blocked with an error.`,
        cause === 'name'
          ? `Use another value or, if this one is no secret, add ${shown(`unmask ${reference.text}`)}, which stores it and lets such calls be decided.`
          : 'Use another value, or take this one out of the mask line.',
      );
    }
  }
}

/** Whether the recorded answers have only the mask at this path or above it. Undefined if none has either. */
export function maskedInAnswers({ path, operations }: PathRead, known: KnownOperations): boolean | undefined {
  const seen = known.recordedOf(operations);
  const maskedAt = (steps: Path) => sumOf(seen, ({ maskedInAnswers: masks }) => masks?.get(pathKey(steps)));
  const having = sumOf(seen, ({ answers }) => answers?.paths.get(pathKey(path))?.calls);
  if (having > 0) return maskedAt(path) === having;
  return path.some((_, length) => maskedAt(path.slice(0, length)) > 0) || undefined;
}

/** The tests of an earlier call's answer or argument that will find only the mask there. */
export function* testsOfMaskedValues(policy: Policy, known: KnownOperations): Generator<Problem> {
  const { masking } = policy;
  const stored = new Map(
    [...pathsRead(policy)].filter(({ isStored }) => isStored).map((read) => [read.term as Term, read]),
  );
  for (const { left, right } of nodesIn(policy, 'comparison')) {
    for (const [side, other] of [
      [left, right],
      [right, left],
    ] as const) {
      const operands = side.kind === 'arithmetic' ? [side.first, ...side.rest.map(({ term }) => term)] : [side];
      for (const operand of operands) {
        const read = stored.get(writtenOut(operand));
        if (!read) continue;
        const path = read.path.slice(1);
        const value = other.kind === 'literal' ? other.value : undefined;
        const inJournal = read.path[0] === 'answer' ? maskedInAnswers(read, known) : undefined;
        const byPolicy = maskedBy(masking, path, typeof value === 'number' ? value : 'text');
        // Whether a name makes a secret depends on the value too, so what was recorded has the last word.
        const isClear = byPolicy === 'name' && (inJournal === false || typeof value === 'boolean');
        const isUnmasked = path.reduce<Scope>(scopeIn, masking).says === 'unmask';
        const cause = isClear ? undefined : (byPolicy ?? (inJournal && !isUnmasked ? 'journal' : undefined));
        if (!cause) continue;
        const message = `${shown(read.term.text)} ${CAUSES[cause]}. History holds only the mask, so this test cannot be told.`;
        if (cause === 'line' || cause === 'part') {
          yield problemAt(read.term, message, 'Use another value, or take this one out of the mask line.');
          continue;
        }
        const line = `unmask ${spellPath(path.filter((step) => typeof step === 'string'))}`;
        const help = `Use another value or, if this one is no secret, add ${shown(line)}, which stores it from then on and lets such calls be decided.`;
        yield problemAt(read.term, message, help, addingLine(policy, line));
      }
    }
  }
}

/** For a budget that goes by `it.outcome`, over tools whose failures are recorded as `ok`. */
export function outcomeOfErrorAnswers(term: HistoryTerm, known: KnownOperations): Problem | undefined {
  const outcome = nodesOf(term.where, 'earlier').find(({ path }) => path[0] === 'outcome');
  if (!outcome) return undefined;
  const calls = sumOf(known.recordedOf(term.operations), ({ errorAnswers }) => errorAnswers);
  if (calls === 0) return undefined;
  return problemAt(
    outcome,
    `${counted(calls, 'recorded call')} answered with an error but ${calls === 1 ? 'has' : 'have'} the outcome "ok", so this takes a failure for a success.`,
    `${ERROR_ANSWER_REMEDY} They then leave a budget of successes, which lets more calls through.`,
  );
}
