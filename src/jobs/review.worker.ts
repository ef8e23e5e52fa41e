import type { Diagnostic } from '../core/syntax/diagnostic';
import { type ExpectationResult, runExpectations } from '../policy/expectations';
import { parseWithAdvice } from '../policy/mistakes/advice';
import type { Kept, Setup } from '../policy/warnings/setup';
import { seriousWarnings, warningsFor } from '../policy/warnings/warnings';

export interface Findings {
  errors: Diagnostic[];
  /** There are none while there is an error. */
  warnings: Diagnostic[];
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
  graveWarnings(text: string, kept?: Kept): Diagnostic[] {
    const parsed = parseWithAdvice(text);
    return parsed.ok ? seriousWarnings(parsed.policy, kept) : [];
  },
  test(text: string): Tested {
    const parsed = parseWithAdvice(text);
    return parsed.ok ? { ok: true, results: runExpectations(parsed.policy) } : parsed;
  },
};
