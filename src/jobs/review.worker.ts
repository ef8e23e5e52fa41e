import { type ExpectationResult, runExpectations } from '../policy/expectations';
import type { Diagnostic } from '../core/syntax/parse';
import { parseWithAdvice } from '../policy/mistakes/advice';
import type { Setup } from '../policy/warnings/setup';
import { type PlacedWarning, warningsFor } from '../policy/warnings/warnings';

export interface Findings {
  errors: Diagnostic[];
  /** There are none while there is an error. */
  warnings: PlacedWarning[];
}

export type Tested = { ok: true; results: ExpectationResult[] } | { ok: false; diagnostics: Diagnostic[] };

let setup: Setup = { recorded: new Map(), webhooks: [] };

export const api = {
  holdAgainst(next: Setup): void {
    setup = next;
  },
  review(text: string): Findings {
    const parsed = parseWithAdvice(text);
    return parsed.ok
      ? { errors: [], warnings: warningsFor(parsed.policy, setup) }
      : { errors: parsed.diagnostics, warnings: [] };
  },
  test(text: string): Tested {
    const parsed = parseWithAdvice(text);
    return parsed.ok ? { ok: true, results: runExpectations(parsed.policy) } : parsed;
  },
};
