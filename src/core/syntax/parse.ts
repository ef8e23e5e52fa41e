import type { Policy } from '../policy/policy';
import { compileAct } from './act';
import { formatDiagnostic } from './diagnostic';
import { compilePattern } from './pattern';
import { type Parsed, readPolicy } from './read-policy';

/** A policy, or its errors. The first screen uses `loadPolicy`, as this one brings RE2 and the shell parser with it. */
export function parsePolicy(text: string): Parsed {
  return readPolicy(text, { compilePattern, compileAct });
}

/** For a text that was already found to have no error. */
export function parseOrThrow(text: string): Policy {
  const parsed = parsePolicy(text);
  if (parsed.ok) return parsed.policy;
  throw new Error(parsed.diagnostics.slice(0, 1).map(formatDiagnostic).join());
}
