// A certificate's steps in words. Whether they follow is for the checker to say, not for this.
import type { Atom, Proof, Step } from '../../core/call/decision';
import type { Json } from '../../core/call/json';
import { MASK } from '../../core/call/masked';
import { CALL_PREDICATES, type Clause, PLACEHOLDER, type Policy, type Term } from '../../core/policy/policy';
import { atomText, quote } from '../../core/policy/values';
import { preview, textOf } from './preview';

export interface ProofStep {
  /** Its place in the certificate. */
  index: number;
  kind: 'derived' | 'fact' | 'call';
  /** What holds: `may_refund("shop", 9000)`. */
  claim: string;
  line?: number;
  /** Its clause's `because` text, filled in. */
  because?: string;
  /** Its clause's comparisons and `not`s, with the values. */
  checks: string[];
  from: ProofStep[];
  /** It was drawn earlier, so its own grounds are left out. */
  repeated: boolean;
}

/** Past this depth a step's grounds are drawn as a tree of their own. */
const DEEPEST = 6;
const MOST_STEPS = 300;

const SIGNS = new Map([
  ['=', 'is'],
  ['!=', 'is not'],
  ['<', 'is less than'],
  ['<=', 'is at most'],
  ['>', 'is more than'],
  ['>=', 'is at least'],
]);

/** The theorem's tree, then a tree for each step that lay too deep in it. Without the policy there are fewer words. */
export function proofTrees({ certificate }: Proof, policy?: Policy): { trees: ProofStep[]; leftOut: number } {
  const drawn = new Set<number>();
  const roots = [certificate.length - 1];
  const draw = (index: number, depth: number): ProofStep[] => {
    const step = certificate[index];
    if (!step) return [];
    const grounds = (step.from ?? []).filter((earlier) => earlier < index);
    const repeated = grounds.length > 0 && (drawn.has(index) || depth === DEEPEST || drawn.size >= MOST_STEPS);
    if (!repeated) drawn.add(index);
    else if (!drawn.has(index)) roots.push(index);
    // A stated fact with a masked value has no line either.
    const ofCall = step.line === undefined && CALL_PREDICATES.has(step.holds[0]);
    const clause = step.from && policy?.clauses.find(({ line }) => line === step.line);
    return [
      {
        index,
        kind: ofCall ? 'call' : step.from ? 'derived' : 'fact',
        claim: ofCall ? callClaim(step.holds) : claimOf(step.holds),
        line: step.line,
        checks: [],
        ...(clause && clauseWords(clause, step, certificate)),
        from: repeated ? [] : grounds.flatMap((earlier) => draw(earlier, depth + 1)),
        repeated,
      },
    ];
  };
  const trees: ProofStep[] = [];
  for (const root of roots) if (!drawn.has(root) && drawn.size < MOST_STEPS) trees.push(...draw(root, 0));
  return { trees, leftOut: drawn.size < MOST_STEPS ? 0 : certificate.length - drawn.size };
}

/** As the policy writes it. A name does not tell which way round its values go, so no sentence is made of it. */
function claimOf([predicate, ...values]: Atom): string {
  return atomText(textOf(predicate), values.map(written));
}

const written = (value: Json | undefined) => (value === MASK ? MASK : quote(value ?? null));

function callClaim([predicate, first, second]: Atom): string {
  return predicate === 'argument' ? `${textOf(first)} is ${preview(second)}` : `the ${predicate} is ${textOf(first)}`;
}

function clauseWords(clause: Clause, step: Step, certificate: Step[]): Pick<ProofStep, 'because' | 'checks'> {
  const bound = new Map<string, Json | undefined>();
  const atoms = [step.holds, ...(step.from ?? []).map((index) => certificate[index]?.holds)];
  [clause.head, ...clause.positive].forEach(({ terms }, atom) => {
    terms.forEach((term, place) => term.kind === 'variable' && bound.set(term.name, atoms[atom]?.[place + 1]));
  });
  const say = (term: Term): string => {
    if (term.kind === 'variable') return written(bound.get(term.name));
    if (term.kind === 'literal') return written(term.value);
    if (term.kind === 'length') return `the length of ${say(term.of)}`;
    if (term.kind !== 'arithmetic') return term.text;
    const part = (each: Term) => (each.kind === 'arithmetic' ? `(${say(each)})` : say(each));
    return [part(term.first), ...term.rest.map(({ sign, term: next }) => `${sign} ${part(next)}`)].join(' ');
  };
  return {
    because: clause.because?.replace(PLACEHOLDER, (_, name: string) => textOf(bound.get(name))),
    checks: [
      ...clause.comparisons.map(
        ({ left, operator, right }) => `${say(left)} ${SIGNS.get(operator) ?? operator} ${say(right)}`,
      ),
      ...clause.negative.map(({ predicate, terms }) => `not ${atomText(predicate, terms.map(say))}`),
    ],
  };
}
