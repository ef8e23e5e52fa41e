/** Stands for `[*]` in a path. No real index is negative. */
export const ANY_INDEX = -1;

/** The steps from the root of a call's arguments or answer: member names and list indexes. */
export type Path = (string | number)[];

/** `.items[*]["odd key"]`. Policies and filters differ in which names are `plain`. */
export function joinSteps(path: Path, plain: RegExp, quote: (name: string) => string): string {
  const steps = path.map((step) => {
    if (typeof step === 'number') return step === ANY_INDEX ? '[*]' : `[${step}]`;
    return plain.test(step) ? `.${step}` : `[${quote(step)}]`;
  });
  return steps.join('');
}

/** What a policy lets a record hold: the paths that its `mask` and `unmask` lines name, and whose requests. */
export interface Masking {
  mask: Path[];
  unmask: Path[];
  /** Where `keep requests` stands: the index of a `for` section, or `everyone` above them. */
  keepRequests?: (number | 'everyone')[];
}

export const NO_MASKING: Masking = { mask: [], unmask: [] };
