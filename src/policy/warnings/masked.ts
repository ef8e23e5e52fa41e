import { holdsSecret, holdsSecrets } from '../../core/mask/names';
import { type Scope, scopeIn } from '../../core/mask/scope';
import type { Masking, Path } from '../../core/call/path';
import type { Policy } from '../../core/policy/policy';
import { type Problem, problemAt } from '../../core/syntax/diagnostic';
import { shown } from '../../core/syntax/quoting';
import { nodesOf } from '../../core/policy/walk';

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
};

/** The history terms that need a value which history will not hold. */
export function* termsOverMaskedValues({ rules, masking }: Policy): Generator<Problem> {
  for (const { sum, matches } of rules.flatMap(({ condition }) => nodesOf(condition, 'history'))) {
    for (const reference of [sum, ...matches.flatMap(({ their, own }) => [their, own])]) {
      if (reference?.path[0] !== 'arguments') continue;
      const cause = maskedBy(masking, reference.path.slice(1), reference === sum ? 1000 : 'text');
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
