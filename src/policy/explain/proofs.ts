import { type Masked, MASK } from '../../core/call/masked';
import type { Atom, Proof, Step } from '../../core/call/decision';
import { bind, type Bindings, fillIn } from '../../core/policy/bindings';
import { goalValues } from '../../core/policy/evaluate/conditions';
import type { Scope } from '../../core/policy/evaluate/scope';
import { prove, stepsTo } from '../../core/logic/prove';
import type { Row } from '../../core/logic/relation';
import { type Goal, PLACEHOLDER, type Scalar } from '../../core/policy/policy';
import { isSecret } from './shown-values';

/**
 * The values that a proof must not show: the masked ones, and those that a row holds together with one or derives
 * from one, such as the owner of a masked key. What the record shows of the call anyway is not among them.
 */
function secretsOf(rows: Row[], goal: Goal, values: Scalar[], scope: Scope): Set<Scalar> {
  const secrets = new Set<Scalar>();
  const open = new Set<Scalar>();
  for (const [at, term] of goal.terms.entries()) (isSecret(term, scope) ? secrets : open).add(values[at] ?? null);
  for (const row of rows) row.masked?.forEach((masked, at) => (masked ? secrets : open).add(row.values[at] ?? null));
  const touched = new Set<Row>();
  for (let known = 0; known < secrets.size;) {
    known = secrets.size;
    for (const row of rows) {
      if (!row.values.some((value) => secrets.has(value)) && !row.from?.some((premise) => touched.has(premise)))
        continue;
      touched.add(row);
      for (const value of row.values) if (!open.has(value)) secrets.add(value);
    }
  }
  return secrets;
}

/** The proof of a goal that holds. Pointers start at the proof. */
export function proofOf(goal: Goal, scope: Scope): Masked<Proof> | undefined {
  const values = goalValues(goal, scope) ?? [];
  const { row: theorem } = prove(goal, values, scope);
  if (!theorem) return undefined;
  const rows = stepsTo(theorem);
  const numbers = new Map(rows.map((row, number) => [row, number]));
  const secrets = secretsOf(rows, goal, values, scope);
  const masked: string[] = [];
  const atomAt = (pointer: string, row: Row): Atom => [
    row.predicate,
    ...row.values.map((value, at) => (secrets.has(value) && masked.push(`${pointer}/${at + 1}`) ? MASK : value)),
  ];

  const certificate = rows.map((row, number): Step => {
    const holds = atomAt(`/certificate/${number}/holds`, row);
    if (row.from) return { holds, line: row.by?.line, from: row.from.map((premise) => numbers.get(premise) ?? 0) };
    // The line of a fact would give away the values that are masked in it.
    return row.by && !row.values.some((value) => secrets.has(value)) ? { holds, line: row.by.line } : { holds };
  });

  const reasons: string[] = [];
  for (const { by, from } of rows) {
    if (!by || !('positive' in by) || by.because === undefined) continue;
    const bindings: Bindings = new Map();
    for (const [at, atom] of by.positive.entries()) bind(atom, from?.[at]?.values ?? [], bindings);
    for (const [name, value] of bindings) if (secrets.has(value)) bindings.delete(name);
    if ([...by.because.matchAll(PLACEHOLDER)].some(([, name = '']) => !bindings.has(name)))
      masked.push(`/reasons/${reasons.length}`);
    reasons.push(fillIn(by.because, bindings, MASK));
  }
  const facts = rows.filter(({ from }) => !from).map((row, number) => atomAt(`/facts/${number}`, row));
  return { value: { theorem: atomAt('/theorem', theorem), reasons, facts, certificate }, masked, cut: [] };
}
