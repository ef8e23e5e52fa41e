// The two ways in which trying a rule can end with no answer. Neither leaves the policy and replay code.
import type { Json } from '../call/json';
import type { Term } from './policy';

/** A term's value, or a value on the way along its path, is not of the type that is needed. */
export interface WrongType {
  term: Term;
  found: Json;
  wanted: string;
  /** How the value is named, where it is not the term's own. */
  name?: string;
}

/** The call is blocked, with `error`. A `cause` that is text holds nothing of the call. */
export class ConditionError extends Error {
  constructor(
    override readonly cause: WrongType | string,
    /** Whether the value that is named may be a masked one, or come from one. */
    readonly secret = false,
  ) {
    super('The rule cannot be tried.');
  }
}

/** Runs `work` when it is first needed, and after that gives the same result or throws the same ConditionError. */
export function remembered<Result extends object>(work: () => Result): () => Result {
  let outcome: Result | ConditionError | undefined;
  return () => {
    try {
      outcome ??= work();
    } catch (error) {
      if (!(error instanceof ConditionError)) throw error;
      outcome = error;
    }
    if (outcome instanceof ConditionError) throw outcome;
    return outcome;
  };
}

/** Why calls or requests that a term may cover are not in the journal. */
export type Absence = 'retention' | 'no-record' | 'not-kept';

export type Unseen = 'masked' | 'cut' | Absence;

/** In replay only: the answer depends on something that the journal does not hold. */
export class Undetermined extends Error {
  constructor(
    readonly reason: Unseen,
    /** The term that needs it, as written. */
    readonly needs: string,
    /** Set if the test could not have failed with an error, so that the rest of an `and` or `or` may still settle it. */
    readonly cannotFail = false,
  ) {
    super('The rule cannot be told.');
  }
}

/** Undefined if the work meets a value that is hidden, or of the wrong type. */
export function unlessUnreadable<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof ConditionError || error instanceof Undetermined) return undefined;
    throw error;
  }
}
