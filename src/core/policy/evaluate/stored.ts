import type { Json } from '../../call/json';
import { MASK, type Masked } from '../../call/masked';
import type { Path } from '../../call/path';
import { ConditionError } from '../errors';
import { hiddenReasonAt, lookUp, WrongShape } from '../lookup';
import type { Term } from '../policy';
import { caseVariantAlong } from '../case-variants';
import { Uncertain, type Value } from './uncertain';

/** A place in an earlier call, which history holds only as it was stored: masked, and perhaps cut. */
export class Stored {
  constructor(
    /** An object with the call's `answer` and, in a `where`, the rest of the call. */
    private readonly call: Masked<unknown>,
    private readonly path: Path,
  ) {}

  at(...steps: Path): Stored {
    return new Stored(this.call, [...this.path, ...steps]);
  }

  /** With `shallow`, a value that has something masked inside it will do. */
  read(term: Term, shallow = false): Value {
    const { call, path } = this;
    const found = lookUp(call.value, path);
    const flaw = hiddenReasonAt(call, path, [], shallow && typeof found === 'object' && !this.isCut());
    if (flaw && !(shallow && flaw === 'masked' && typeof found === 'string' && found !== MASK))
      return new Uncertain({ needs: term.text, flaw });
    const twin = path[0] === 'arguments' && caseVariantAlong(lookUp(call.value, ['arguments']) as Json, path);
    if (twin) return new Uncertain({ needs: term.text, flaw: twin === 'beside' ? 'mistyped' : undefined });
    if (!(found instanceof WrongShape)) return found;
    // A service often answers a failure in words.
    if (path[0] === 'answer' && found.depth === 1 && typeof found.found === 'string') return undefined;
    const wanted = typeof path[found.depth] === 'string' ? 'an object' : 'a list';
    throw new ConditionError({ term, found: found.found, wanted, name: `a value on the way to ${term.text}` });
  }

  private isCut(): boolean {
    return hiddenReasonAt(this.call, this.path) === 'cut';
  }
}
