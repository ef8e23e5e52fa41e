import { expose } from 'comlink';
import { type Diagnostic, parsePolicy } from '../../policy/syntax/parse';
import { type Setup, warningsFor } from '../../policy/warnings/warnings';

export interface Findings {
  errors: Diagnostic[];
  /** There are none while there is an error. */
  warnings: Diagnostic[];
}

let setup: Setup = { recorded: new Map(), webhooks: [] };

const reviewer = {
  holdAgainst(next: Setup): void {
    setup = next;
  },
  review(text: string): Findings {
    const parsed = parsePolicy(text);
    return parsed.ok
      ? { errors: [], warnings: warningsFor(parsed.policy, setup) }
      : { errors: parsed.diagnostics, warnings: [] };
  },
};

export type Reviewer = typeof reviewer;

expose(reviewer);
