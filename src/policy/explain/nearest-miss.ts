import type { CallFacts } from '../../core/logic/prove';
import { bind, type Bindings, comparisonHolds, valuesUnder, valueUnder } from '../../core/policy/bindings';
import { unlessUnreadable } from '../../core/policy/errors';
import type { Clause, Comparison, Pattern, Scalar } from '../../core/policy/policy';
import { atomText, clip, quote } from '../../core/policy/values';

interface Miss {
  /** How much of its body held. */
  progress: number;
  /** For a comparison of numbers, how far apart they were. */
  gap: number;
  text: string;
  /** If it failed on an atom that nothing gives: that atom's predicate and what was known of its values. */
  lacks?: Wanted;
}

interface Wanted {
  predicate: string;
  values: (Scalar | undefined)[];
}

/** How many clauses deep a miss is followed. */
const DEEPEST = 5;

function spelt(atom: Pattern, bindings: Bindings): string {
  const values = valuesUnder(atom, bindings);
  return atomText(
    atom.predicate,
    atom.terms.map(({ text }, at) => (values[at] === undefined ? text : quote(values[at]))),
  );
}

const VERBS = new Map([
  ['contains', 'does not contain'],
  ['contains text', 'does not contain'],
  ['starts with', 'does not start with'],
  ['ends with', 'does not end with'],
  ['matches', 'does not match'],
]);

/** `is not <=`, `does not contain` */
export const negated = ({ operator }: Comparison) => VERBS.get(operator) ?? `is not ${operator}`;

function failed(comparison: Comparison, bindings: Bindings): Omit<Miss, 'progress'> {
  const [left = null, right = null] = [comparison.left, comparison.right].map(
    (term) => valueUnder(term, bindings) as Scalar | undefined,
  );
  const gap = typeof left === 'number' && typeof right === 'number' ? Math.abs(left - right) : Infinity;
  return { gap, text: `${quote(left)} ${negated(comparison)} ${quote(right)}` };
}

/** The attempt that got furthest through a body. Undefined if no clause fits. */
function furthest({ program, model }: CallFacts, { predicate, values }: Wanted): Miss | undefined {
  let nearest: Miss | undefined;
  const note = (miss: Miss) => {
    if (!nearest || miss.progress > nearest.progress || (miss.progress === nearest.progress && miss.gap < nearest.gap))
      nearest = miss;
  };
  const search = (clause: Clause, at: number, bindings: Bindings): void => {
    const atom = clause.positive[at];
    if (atom) {
      if (at >= (nearest?.progress ?? 0))
        note({
          progress: at,
          gap: Infinity,
          text: `there is no ${spelt(atom, bindings)}`,
          lacks: { predicate: atom.predicate, values: valuesUnder(atom, bindings) },
        });
      model.matches(atom, model.candidates(atom, bindings), bindings, () => search(clause, at + 1, bindings));
      return;
    }
    const denied = clause.negative.find((each) => model.denies(each, bindings));
    const truths = clause.comparisons.map((each) => unlessUnreadable(() => comparisonHolds(each, bindings) === true));
    const [passed, comparison] = [truths.filter(Boolean).length, clause.comparisons[truths.indexOf(false)]];
    if (denied)
      note({ progress: at + passed, gap: Infinity, text: `not ${spelt(denied, bindings)} fails: that is a fact` });
    else if (comparison) note({ progress: at + passed, ...failed(comparison, bindings) });
  };
  // Past the limit on work, the nearest so far will do.
  unlessUnreadable(() => {
    for (const clause of program.clauses.filter(({ head }) => head.predicate === predicate)) {
      const bindings: Bindings = new Map();
      if (bind(clause.head, values, bindings)) search(clause, 0, bindings);
    }
  });
  return nearest;
}

/** Why a goal failed. Where it lacks an atom that clauses define, that is followed down to a test that failed. */
export function nearestMiss(knowledge: CallFacts, goal: Wanted): string | undefined {
  knowledge.model.work = 0;
  const first = furthest(knowledge, goal);
  let cause = first;
  for (let depth = 0; cause?.lacks && depth < DEEPEST; depth++) cause = furthest(knowledge, cause.lacks);
  const deeper = cause && cause !== first && !cause.lacks ? `, because ${cause.text}` : '';
  return first && clip(first.text + deeper, 600);
}
