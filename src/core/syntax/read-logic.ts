import { counted } from '../call/wording';
import {
  CALL_PREDICATES,
  type Clause,
  type Fact,
  type Goal,
  type Pattern,
  PLACEHOLDER,
  type Policy,
  type Scalar,
} from '../policy/policy';
import { nodesOf } from '../policy/walk';
import { composed } from '../text/composed';
import { type Problem, problemAt, refuse, shown, Unreadable } from './diagnostic';
import { readComparison, readGoal } from './read-condition';
import { readJson, readString } from './read-literal';
import { VARIABLE } from './read-term';
import type { Setting } from './setting';
import { type Node, partAt, partNamed, stated, type StatementNode, written } from './statements';
import { FUNCTIONS } from './tokens';

const LONGEST_BODY = 100;

function definedName(goal: Node): string {
  const name = partAt(goal, 0);
  if (CALL_PREDICATES.has(name.text))
    refuse(name, `The call supplies ${shown(name.text)}, so a policy cannot define it.`, 'Choose another name.');
  if ([...FUNCTIONS, 'not'].includes(name.text.toLowerCase()))
    refuse(name, `${shown(name.text)} is a word of the language.`, 'Choose another name.');
  return name.text;
}

export function readFact(node: StatementNode): Fact {
  const goal = partAt(node, 0);
  const values = goal.parts.slice(1).map((part): Scalar => {
    const value = readJson(part);
    return typeof value === 'object' && value !== null
      ? refuse(part, 'A fact cannot hold a list or an object.', 'Write a fact for each value.')
      : composed(value);
  });
  return { ...stated(node), predicate: definedName(goal), values };
}

function readPattern(node: Node, setting: Setting): Pattern {
  const { predicate, terms } = readGoal(node, setting);
  return {
    ...written(node),
    predicate,
    terms: terms.map((term) =>
      term.kind === 'literal'
        ? { ...term, value: composed(term.value) }
        : term.kind === 'variable'
          ? term
          : refuse(term, 'An atom holds only variables and values.', 'Calculate in a comparison.'),
    ),
  };
}

function checkVariables(clause: Clause, because?: Node): void {
  const bound = new Set(
    clause.positive.flatMap(({ terms }) => terms.flatMap((term) => (term.kind === 'variable' ? [term.name] : []))),
  );
  bound.delete('_');
  const used = [...clause.head.terms, ...clause.negative.flatMap(({ terms }) => terms), ...clause.comparisons];
  for (const variable of used.flatMap((piece) => nodesOf(piece, 'variable'))) {
    if (bound.has(variable.name)) continue;
    const problem = problemAt(
      variable,
      `${shown(variable.name)} is in no positive atom of the body, so it has no value.`,
      `Add an atom that gives it one, such as argument("amount", ${variable.name}).`,
    );
    throw new Unreadable({ ...problem, undefinedName: { kind: 'variable', defined: [...bound] } });
  }
  for (const [placeholder, name = ''] of clause.because?.matchAll(PLACEHOLDER) ?? []) {
    if (!bound.has(name))
      refuse(
        because ?? clause,
        `${shown(placeholder)} is not a variable of this clause.`,
        'Name one that is in the body.',
      );
  }
}

function pathsIn(node: Node): Node[] {
  return node.name === 'Path' ? [node] : node.parts.flatMap(pathsIn);
}

/** The paths in a comparison that stand for a value of the call. After `=`, a bare word is more likely text. */
function comparedPaths(part: Node): Node[] {
  if (part.name !== 'Comparison') return [];
  const right = partAt(part, 2);
  const isWord = right.name === 'Path' && right.parts.length === 1 && !/^[<>]/.test(partAt(part, 1).text);
  return [...pathsIn(partAt(part, 0)), ...(isWord ? [] : pathsIn(right))];
}

/** A part of a statement on one line, with `variable` in place of each of `uses`. */
function respelt(node: Node, uses: Node[], variable: string): string {
  if (uses.includes(node)) return variable;
  let [done, rest] = ['', node.text];
  for (const part of node.parts) {
    const at = rest.indexOf(part.text);
    done += rest.slice(0, at) + respelt(part, uses, variable);
    rest = rest.slice(at + part.text.length);
  }
  return done + rest;
}

/** Refuses a clause that names a value of the call as a rule would. The fix binds it to a variable with an atom. */
function refuseCallValues(clause: Node): void {
  const [head, body] = [partAt(clause, 0), partAt(clause, 1)];
  const paths = [...pathsIn(head), ...pathsIn(body)];
  const own = paths.find(({ text }) => CALL_PREDICATES.get(text) === 1);
  const found = own ?? body.parts.flatMap(comparedPaths).find(({ text }) => !VARIABLE.test(text));
  if (!found || /^(?:run|args)\b|\[[^*]/.test(found.text)) return;

  const word = own ? found.text.charAt(0) : (/([a-z]\w*)\W*$/i.exec(found.text)?.[1] ?? 'value');
  let variable = word.charAt(0).toUpperCase() + word.slice(1);
  while (paths.some(({ text }) => text === variable)) variable += '2';
  const atom = own ? `${found.text}(${variable})` : `argument(${JSON.stringify(found.text)}, ${variable})`;
  const uses = paths.filter(({ text }) => text === found.text);
  const insert = `${respelt(head, uses, variable)} if ${atom}, ${respelt(body, uses, variable)}`;
  const help = `Add ${atom} to the body, and write ${variable} here.`;
  refuse(found, `A clause cannot read ${shown(found.text)} by its name.`, help, {
    from: head.from,
    to: body.to,
    insert,
  });
}

export function readClause(node: StatementNode, setting: Setting): Clause {
  definedName(partAt(node, 0));
  refuseCallValues(node);
  const because = partNamed(node, 'Because');
  const clause: Clause = {
    ...stated(node),
    head: readPattern(partAt(node, 0), setting),
    positive: [],
    negative: [],
    comparisons: [],
    ...(because && { because: readString(partAt(because, 0)) }),
  };
  const body = partAt(node, 1);
  if (body.parts.length > LONGEST_BODY)
    refuse(body, `This body has over ${LONGEST_BODY} parts.`, 'Split it into several clauses.');
  for (const part of body.parts) {
    if (part.name === 'Goal') clause.positive.push(readPattern(part, setting));
    else if (part.name === 'Comparison') clause.comparisons.push(readComparison(part, setting));
    else if (part.name === 'Not' && partAt(part, 0).name === 'Goal')
      clause.negative.push(readPattern(partAt(part, 0), setting));
    else
      refuse(
        part,
        `${shown(part.text)} cannot stand in a clause.`,
        'A body holds atoms, comparisons, and "not" before an atom. For "or", write a second clause.',
      );
  }
  checkVariables(clause, because);
  return clause;
}

/** What only the whole policy shows: predicates that nothing defines, wrong numbers of values, and unsafe `not`. */
export function* logicProblems({ facts, clauses, rules }: Policy): Generator<Problem> {
  const arities = new Map(CALL_PREDICATES);
  const derived = new Set(clauses.map(({ head }) => head.predicate));
  const definitions = [...facts.map((fact) => ({ ...fact, terms: fact.values })), ...clauses.map(({ head }) => head)];
  for (const { predicate, terms } of definitions) if (!arities.has(predicate)) arities.set(predicate, terms.length);

  const nameOf = ({ from, predicate }: Pattern | Goal | Fact) => ({ from, to: from + predicate.length });
  const negated = clauses.flatMap(({ negative }) => negative);
  const used = [
    ...clauses.flatMap(({ positive }) => positive),
    ...negated,
    ...rules.flatMap(({ condition }) => nodesOf(condition, 'goal')),
  ];
  for (const atom of [...definitions, ...used]) {
    const arity = arities.get(atom.predicate);
    if (arity === undefined) {
      const message = `No fact or clause defines ${shown(atom.predicate)}.`;
      const problem = problemAt(nameOf(atom), message, 'Add a fact or a clause for it.');
      yield { ...problem, undefinedName: { kind: 'predicate', defined: [...arities.keys()] } };
    } else if (arity !== atom.terms.length) {
      yield problemAt(
        atom,
        `${shown(atom.predicate)} takes ${counted(arity, 'value')}, and has ${atom.terms.length} here.`,
        'A predicate takes the same number everywhere.',
      );
    }
  }
  for (const atom of negated.filter(({ predicate }) => derived.has(predicate) || CALL_PREDICATES.has(predicate))) {
    yield problemAt(
      nameOf(atom),
      `"not" needs a predicate that only fact lines define, and ${shown(atom.predicate)} is not one.`,
      `Put the "not" in the rule's condition, or compare with !=.`,
    );
  }
}
