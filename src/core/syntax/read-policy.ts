import type { Path } from '../call/path';
import type { HistoryTerm, Policy } from '../policy/policy';
import { readsRequests } from '../policy/requests';
import { nodesOf } from '../policy/walk';
import { type Diagnostic, locate, type Problem, problemAt, Unreadable } from './diagnostic';
import { logicProblems } from './read-logic';
import { type Reading, readStatement } from './read-statement';
import type { Compilers } from './setting';
import { type Source, statementAt, statementsOf } from './statements';

export const MOST_POLICY_BYTES = 2 ** 20;
const MOST_DIAGNOSTICS = 50;
const LET_NAME = /^\s*let(?:\s|#[^\n\r]*[\n\r])+([\p{L}_$][^\s=#]*)/iu;

export type Parsed = { ok: true; policy: Policy } | { ok: false; diagnostics: Diagnostic[] };

/** The paths into the arguments that history is looked up by, or adds up. */
function keysOf({ matches, sum }: HistoryTerm): Path[] {
  const references = [...matches.flatMap(({ their, own }) => [their, own]), ...(sum ? [sum] : [])];
  return references.filter(({ path }) => path[0] === 'arguments').map(({ path }) => path.slice(1));
}

/** Without `keep requests` there would be none to read, for some or all of the agents that the rule is for. */
function* unkeptRequests({ rules, masking: { keepRequests = [] } }: Policy): Generator<Problem> {
  for (const { condition, section, from } of rules) {
    const term = nodesOf(condition, 'history').find(readsRequests);
    if (!term || keepRequests.some((place) => place === 'everyone' || place === section)) continue;
    const help = `Add the line "keep requests"${section === undefined ? '' : ' to this section'}. Records will then hold what users write.`;
    const fix = { from, to: from, insert: 'keep requests\n' };
    yield problemAt(term, 'This rule reads requests, and the policy does not keep them.', help, fix);
  }
}

function problemIn(text: string, source: Source, reading: Reading): Problem | undefined {
  try {
    readStatement(statementAt(text, source), reading);
    return undefined;
  } catch (error) {
    if (error instanceof Unreadable) return error.problem;
    throw error;
  }
}

/** A policy, or what is wrong with each statement that is not right. There is never a policy with a part left out. */
export function readPolicy(text: string, compilers: Compilers): Parsed {
  if (text.length > MOST_POLICY_BYTES || new TextEncoder().encode(text).length > MOST_POLICY_BYTES) {
    const problem = problemAt({ from: 0, to: 0 }, 'This policy is over the limit of 1 MB.', 'Shorten it.');
    return { ok: false, diagnostics: [locate(text, problem)] };
  }
  const policy: Policy = {
    name: 'unnamed',
    text,
    default: 'block',
    defaultLines: [],
    rules: [],
    sections: [],
    lets: [],
    terms: [],
    facts: [],
    clauses: [],
    notifications: [],
    masking: { mask: [], unmask: [] },
    expectations: [],
  };
  const reading: Reading = { policy, terms: new Map(), single: new Map(), lets: new Map(), compilers };
  let problems: Problem[] = [];
  // What goes into a record must be well formed. The offsets stay the same.
  const wellFormed = text.toWellFormed();
  // A rule may use a `let` from anywhere in the policy, so those are read first.
  const [lets, others]: [Source[], Source[]] = [[], []];
  for (const source of statementsOf(wellFormed)) {
    const name = LET_NAME.exec(wellFormed.slice(source.from, source.to))?.[1];
    if (name !== undefined) reading.lets.set(name, undefined);
    (name === undefined ? others : lets).push(source);
  }
  for (const source of [...lets, ...others]) {
    const problem = problemIn(wellFormed, source, reading);
    if (problem && problems.push(problem) === MOST_DIAGNOSTICS) break;
  }
  // A statement that could not be read may be the one that defines a predicate.
  if (problems.length === 0)
    problems = [...logicProblems(policy), ...unkeptRequests(policy)].slice(0, MOST_DIAGNOSTICS);
  if (problems.length > 0)
    return { ok: false, diagnostics: problems.sort((a, b) => a.from - b.from).map((problem) => locate(text, problem)) };
  const terms = [...reading.terms.values()];
  const keys = terms.flatMap(keysOf);
  const masking = { ...policy.masking, ...(keys.length > 0 && { keys }) };
  return { ok: true, policy: { ...policy, terms, masking } };
}
