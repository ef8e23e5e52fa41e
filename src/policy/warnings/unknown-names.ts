// Names that nothing has: of operations, agents, services, labels and ways in. Each is held against the journal, and
// then against the rest of the policy. A name unlike any known one may be of a call yet to come, so it gets no warning
// unless it heads a section that no recorded agent meets, while one of those has no section.
import { writtenOut } from '../../core/policy/evaluate/compare';
import { covers } from '../../core/policy/operations';
import type { Named, Policy, Rule, Term, Written } from '../../core/policy/policy';
import { sectionFor } from '../../core/policy/sections';
import { meaningOf, nodesOf } from '../../core/policy/walk';
import { type Problem, problemAt, shown } from '../../core/syntax/diagnostic';
import { nearWords } from '../mistakes/spelling';
import { nodesIn, textsOf } from './conditions';
import { type KnownOperations, patternFor, type Setup } from './setup';
import { spellName } from './spell-path';

/** Each name is held against every known one, so a huge policy is searched only so far. */
const MOST_COMPARISONS = 2_000_000;

const KINDS = ['operation', 'agent', 'service', 'via', 'label'] as const;
type Kind = (typeof KINDS)[number];

/** A place where a policy names something. */
interface Use extends Named {
  kind: Kind;
  /** How the name stands there: as a pattern, as a text, or as the start of a text. */
  form: 'pattern' | 'text' | 'start';
  /** The rule whose operations it is among. */
  rule?: Rule;
}

const WAYS_IN = ['form', 'sample', 'model', 'relay'];

/** Names that the studio gives, so a section for one of them is no slip. */
const SAMPLE_AGENTS = ['shop', 'shop-lead'];
const GIVEN_AGENTS = [...SAMPLE_AGENTS, 'claude-code', 'codex', 'gemini'];

/** `set_order` is no slip for `get_order`. */
const VERB = /^(?:get|set|put|add|new|run|read|send|post|list|edit|find|open|load|lock|unlock|un[a-z]+)(?=[_.-])/;

const lettersOf = (name: string) => name.toLowerCase().replace(/[\s_.-]/g, '');
const wordsOf = (name: string) => name.toLowerCase().split(/[\s_.-]+/);

/** The name without its first part, as `delete` is of `shop.delete` and of `mcp__shop__delete`. */
const withoutPrefix = (name: string) => /^.+(?:[./:]|__)(.+)$/.exec(name)?.[1];

/** Whether two names are alike by design, as `bot-1` and `bot-2`, `shop-eu` and `shop-us`, or `get_x` and `set_x`. */
function areSiblings(name: string, other: string): boolean {
  const [verb, otherVerb] = [name, other].map((each) => VERB.exec(each)?.[0]);
  const stemOf = (each: string) => each.replace(/[_.-][a-z]{1,2}$|[_.-]?\d+/gi, '');
  return (verb !== undefined && otherVerb !== undefined && verb !== otherVerb) || stemOf(name) === stemOf(other);
}

/** The known name, or the pattern over known names, that was probably meant. */
function likeliest({ kind, name, form }: Use, known: string[]): string | undefined {
  const isNear = (written: string, among: string[]) =>
    among.find((each) => lettersOf(each) === lettersOf(written)) ??
    nearWords(written, among).find((each) => !areSiblings(written, each));
  if (form === 'start' || (form === 'pattern' && name.includes('*'))) {
    const lower = name.toLowerCase();
    if (form === 'pattern' && known.some((each) => covers(patternFor(lower), each))) return lower;
    const stem = form === 'start' ? name : /^([^*]{4,})\*$/.exec(name)?.[1];
    const stems = known.flatMap((each) => Array.from(each.matchAll(/[_.-]/g), ({ index }) => each.slice(0, index + 1)));
    const near = stem && isNear(stem, stems);
    return near ? `${near}${form === 'start' ? '' : '*'}` : undefined;
  }
  const longer = known.filter((each) =>
    kind === 'operation'
      ? withoutPrefix(each) === name
      : wordsOf(each).includes(name.toLowerCase()) && !areSiblings(name, each),
  );
  return isNear(name, known) ?? (kind === 'operation' || longer.length === 1 ? longer[0] : undefined);
}

/** For `shop.delete`, where the operation is `delete`. */
function namedWithService(name: string, known: KnownOperations): { meant?: string; help: string } | undefined {
  const bare = withoutPrefix(name);
  const operations = bare ? known.coveredBy(patternFor(bare)) : [];
  if (!bare || operations.length === 0) return undefined;
  const service = name.slice(0, -bare.length).replace(/(?:[./:]|__)$/, '');
  const offering = new Set(operations.flatMap(({ services }) => services));
  if (bare === '*' && !offering.has(service)) return undefined;
  const help = `An operation is named without its service, which a rule tests with service = ${JSON.stringify(service)}.`;
  // Without the service, the rule would reach the other services' operations as well.
  return bare.includes('*') || offering.size > 1
    ? { help }
    : { meant: bare, help: `${help} Did you mean ${shown(bare)}?` };
}

function kindOf(term: Term): Kind | undefined {
  const named = writtenOut(term);
  return named.kind === 'reference' || named.kind === 'earlier'
    ? KINDS.find((kind) => kind === named.path[0])
    : undefined;
}

function* usesIn(policy: Policy): Generator<Use> {
  const patterns = (kind: Kind, names: Named[], rule?: Rule) =>
    names.map((named): Use => ({ ...named, kind, form: 'pattern', rule }));
  const quoted = (kind: Kind, name: string, { from, to }: Written, form: Use['form'] = 'text'): Use[] => {
    const at = policy.text.slice(from, to).indexOf(JSON.stringify(name));
    return at < 0 ? [] : [{ kind, name, form, from: from + at, to: from + at + JSON.stringify(name).length }];
  };

  for (const rule of policy.rules) {
    yield* patterns('operation', rule.operations, rule);
    for (const { operations } of nodesOf(rule.condition, 'history')) yield* patterns('operation', operations);
  }
  for (const { operations = [] } of policy.notifications) yield* patterns('operation', operations);
  for (const { agents } of policy.sections) yield* patterns('agent', agents);
  for (const written of nodesIn(policy, 'comparison')) {
    const { operator, left, right } = written;
    const comparison = kindOf(right) && operator !== 'starts with' ? { ...written, left: right, right: left } : written;
    const kind = kindOf(comparison.left);
    if (!kind || !['=', '!=', 'in', 'starts with'].includes(operator)) continue;
    for (const name of textsOf(comparison).filter((each) => !each.includes('*')))
      yield* quoted(kind, name, writtenOut(comparison.right), operator === 'starts with' ? 'start' : 'text');
  }
  for (const reference of nodesIn(policy, 'reference'))
    if (reference.path[0] === 'labels') yield* quoted('label', String(reference.path[1]), reference);
  for (const { predicate, terms } of policy.clauses.flatMap(({ positive }) => positive)) {
    const [kind, term] = [KINDS.slice(0, 3).find((each) => each === predicate), terms[0]];
    if (kind && term?.kind === 'literal' && typeof term.value === 'string') yield* quoted(kind, term.value, term);
  }
}

/** What the policy itself says there is: its tests' calls and, for a text that is compared, its rules and sections. */
function namesInText({ expectations, rules, sections }: Policy): Record<'tests' | 'headings', Record<Kind, string[]>> {
  const calls = expectations.flatMap((test) => [test, ...test.after]);
  const distinct = (names: (string | undefined)[]) =>
    [...new Set(names)].flatMap((name) => (name && !name.includes('*') ? name : []));
  return {
    tests: {
      operation: distinct(calls.map(({ operation }) => operation)),
      service: distinct(calls.map(({ service }) => service)),
      agent: distinct(expectations.map(({ agent }) => agent)),
      via: distinct(expectations.map(({ via }) => via)),
      label: distinct(expectations.flatMap(({ labels = {} }) => Object.keys(labels))),
    },
    headings: {
      operation: distinct(rules.flatMap(({ operations }) => operations.map(({ name }) => name))),
      agent: distinct(sections.flatMap(({ agents }) => agents.map(({ name }) => name))),
      service: [],
      via: [],
      label: [],
    },
  };
}

/** As in `allow Glob, glob`, which names two programs' tools: the other name already gets the same. */
function changesNothing({ rules }: Policy, { rule }: Use, meant: string): boolean {
  const isAlike = ({ effect, section, condition }: Rule) =>
    effect === rule?.effect &&
    section === rule.section &&
    (!condition || meaningOf(condition) === meaningOf(rule.condition));
  return rule?.effect === 'allow' && rules.some((each) => covers(each.operations, meant) && isAlike(each));
}

const NOTHING_HAS: Record<Kind, (name: string) => string> = {
  operation: (name) => `No service offers ${name}, and no recorded call has it, so it matches nothing.`,
  agent: (name) => `No recorded call is by the agent ${name}, so it matches nothing.`,
  service: (name) => `No recorded call is to the service ${name}, so it matches nothing.`,
  via: (name) => `No recorded call came in via ${name}, so it matches nothing.`,
  label: (name) => `No recorded call has the label ${name}.`,
};

function spelt({ form }: Use, name: string): string {
  return form !== 'pattern' ? JSON.stringify(name) : /^[\w.-]*\*$/.test(name) ? name : spellName(name);
}

/** For the first name of a section that may be meant for an agent that the journal knows by quite another name. */
function* sectionOfNobody(policy: Policy, use: Use, recorded: string[], tested: string[]): Generator<Problem> {
  const agents = policy.sections.find((section) => section.agents[0]?.from === use.from)?.agents;
  if (!agents || [...recorded, ...tested, ...GIVEN_AGENTS].some((agent) => covers(agents, agent))) return;
  if (agents.some(({ name }) => likeliest({ ...use, name }, recorded))) return;
  const [stray, another] = recorded.filter(
    (agent) =>
      agent !== '' &&
      !SAMPLE_AGENTS.includes(agent) &&
      (sectionFor(policy, agent)?.agents.some(({ name }) => name === '*') ?? true),
  );
  if (stray === undefined) return;
  const help = `No section names ${shown(stray)}, which has made calls. If this one is for a new agent, its first call ends this warning.`;
  yield problemAt(use, NOTHING_HAS.agent(shown(use.name)), help, another === undefined ? spellName(stray) : undefined);
}

/** The names that match nothing known, and nearly match something. */
export function* unknownNames(
  policy: Policy,
  operations: KnownOperations,
  { names, services = [] }: Setup,
): Generator<Problem> {
  const real: Record<Kind, Set<string>> = {
    operation: new Set(operations.byName.keys()),
    agent: new Set(names?.agent),
    service: new Set([...(names?.service ?? []), ...services.map(({ name }) => name)]),
    via: new Set([...(names?.via ?? []), ...WAYS_IN]),
    label: new Set(names?.label),
  };
  const { tests, headings } = namesInText(policy);
  let budget = MOST_COMPARISONS;
  for (const use of usesIn(policy)) {
    const { kind, name, form } = use;
    if (real[kind].has(name)) continue;
    const [known, written] = [[...real[kind]], [...tests[kind], ...(form === 'pattern' ? [] : headings[kind])]];
    if ((budget -= 10 * (known.length + written.length)) < 0) return;
    const fits = (each: string) =>
      form === 'pattern' ? covers([use], each) : form === 'start' ? each.startsWith(name) : each === name;
    if (known.some(fits)) continue;

    const message = NOTHING_HAS[kind](shown(name));
    const isSameLetters = known.some((each) => lettersOf(each) === lettersOf(name));
    const prefixed = kind === 'operation' && !isSameLetters ? namedWithService(name, operations) : undefined;
    if (prefixed) {
      yield problemAt(use, message, prefixed.help, prefixed.meant && spelt(use, prefixed.meant));
      continue;
    }
    const recorded = likeliest(use, known);
    // A test may well try a name that is near another on purpose, but then a rule or a section names that one too.
    const unclaimed = form === 'pattern' ? written.filter((each) => !headings[kind].includes(each)) : written;
    const meant = recorded ?? (written.some(fits) ? undefined : likeliest(use, unclaimed));
    if (meant === undefined && kind === 'agent') yield* sectionOfNobody(policy, use, known, tests.agent);
    if (meant === undefined || changesNothing(policy, use, meant)) continue;
    const help = `${meant.toLowerCase() === name.toLowerCase() ? 'Letter case counts. ' : ''}Did you mean ${shown(meant)}?`;
    yield problemAt(
      use,
      recorded ? message : `Elsewhere this policy has ${shown(meant)}, which ${shown(name)} does not match.`,
      help,
      spelt(use, meant),
    );
  }
}

export function* webhooksWithoutAddress({ rules, notifications }: Policy, { webhooks }: Setup): Generator<Problem> {
  if (!webhooks) return;
  for (const named of [...rules.flatMap(({ notify }) => notify), ...notifications.flatMap(({ names }) => names)]) {
    if (webhooks.includes(named.name)) continue;
    const [meant] = nearWords(named.name, webhooks);
    yield problemAt(
      named,
      `The webhook ${shown(named.name)} has no address, so nobody is notified.`,
      meant ? `Did you mean ${shown(meant)}?` : 'Add it in Settings.',
      meant && spellName(meant),
    );
  }
}
