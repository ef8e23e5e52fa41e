// What a record says that it proved, taken out of JSON that may have been changed in any way.
import { isObject, type Json, type JsonObject } from '../call/json';
import { MASK } from '../call/masked';
import type { Scalar } from '../policy/policy';
import { composed } from '../text/composed';

/** Stops the check of one proof. */
export class Wrong extends Error {}

export function wrong(why: string): never {
  throw new Wrong(why);
}

/** Undefined stands for a masked value, which fits any. */
export interface Claim {
  predicate: string;
  values: (Scalar | undefined)[];
  /** For a step of the certificate: what it says that it rests on. */
  line?: Json;
  from?: Json;
}

export interface ClaimedProof {
  theorem: Claim;
  steps: Claim[];
  facts: Claim[];
  reasons: (string | undefined)[];
}

export const isMasked = ({ values }: Claim) => values.includes(undefined);

export const keyOf = ({ predicate, values }: Claim) =>
  JSON.stringify([predicate, ...values.map((value) => (value === undefined ? [] : value))]);

export function agree(a: (Scalar | undefined)[], b: (Scalar | undefined)[]): boolean {
  return (
    a.length === b.length &&
    a.every((value, at) => value === undefined || b[at] === undefined || composed(value) === composed(b[at]))
  );
}

/** `pointer` is the proof's place in the record, and `masked` holds the record's pointers. */
export function readProof(proof: unknown, pointer: string, masked: Set<string>): ClaimedProof {
  const list = (value: Json | undefined, name: string) =>
    Array.isArray(value) ? value : wrong(`its ${name} is not a list`);
  const hides = (value: Json, place: string) =>
    masked.size > 0 && masked.has(pointer + place) && typeof value === 'string' && value.includes(MASK);
  const claim = (atom: Json | undefined, place: string, { line, from }: JsonObject = {}): Claim => {
    const [predicate, ...values] = list(atom, place.slice(1));
    if (typeof predicate !== 'string' || values.some((value) => typeof value === 'object' && value !== null))
      wrong(`its ${place.slice(1)} is not an atom`);
    const shown = values.map((value, at) =>
      hides(value, `${place}/${at + 1}`) ? undefined : composed(value as Scalar),
    );
    return { predicate, values: shown, line, from };
  };
  if (!isObject(proof)) wrong('it is not an object');
  return {
    theorem: claim(proof.theorem, '/theorem'),
    steps: list(proof.certificate, 'certificate').map((step, at) =>
      isObject(step) ? claim(step.holds, `/certificate/${at}/holds`, step) : wrong(`step ${at} is not an object`),
    ),
    facts: list(proof.facts, 'facts').map((fact, at) => claim(fact, `/facts/${at}`)),
    reasons: list(proof.reasons, 'reasons').map((reason, at) => {
      if (typeof reason !== 'string') wrong(`reason ${at} is not text`);
      return hides(reason, `/reasons/${at}`) ? undefined : reason;
    }),
  };
}
