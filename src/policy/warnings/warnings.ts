import type { Policy } from '../../core/policy/policy';
import { type Diagnostic, locate, type Problem } from '../../core/syntax/diagnostic';
import { testsOnOptionalArguments, textTestsThatAListPasses } from './argument-tests';
import { historyTermsOf, MOST_OF_A_KIND, nodesIn } from './conditions';
import { goalsWithAnyValue } from './goals';
import { outcomeOfErrorAnswers, termsOverMaskedValues, testsOfMaskedValues } from './history';
import { rulesInTheLastSection } from './last-section';
import { changing, type FixEffect, widening } from './lets-through';
import {
  dateThatIsASubtraction,
  dateWithoutItsDay,
  decomposedText,
  listAfterContains,
  monthsThatAreMinutes,
  roundedNumbers,
  starThatIsNoWildcard,
} from './literals';
import {
  actsOf,
  directoryWithoutItsFiles,
  globsThatStayInOneDirectory,
  hostThatNoUrlHas,
  patternOfSeveralCommands,
  starInDirectory,
  unknownEffects,
} from './patterns';
import { emptyPolicy, failingExpectations, windowPastWhatIsKept } from './serious';
import { type Kept, KnownOperations, type Setup } from './setup';
import { unknownNames, webhooksWithoutAddress } from './unknown-names';
import { unknownClauseArguments, unknownMaskPaths, unknownPaths } from './unknown-paths';
import { unreachableRules, unreachableSections } from './unreachable';

/** The warnings of one kind, and what their fixes do. */
type Kind = [found: Iterable<Problem>, effect?: FixEffect];

/** It looks no further than it is read, since a fix may spell out a long list. */
function* inEach<Item>(items: Item[], check: (item: Item) => Problem | undefined): Generator<Problem> {
  for (const item of items) {
    const found = check(item);
    if (found) yield found;
  }
}

/** A place is warned of once, though a `let` may bring it into many rules. */
function firstFew(policy: Policy, [found, effect]: Kind): Problem[] {
  const few = new Map<number, Problem>();
  for (const warning of found) {
    if (few.has(warning.from)) continue;
    const words = warning.fix && effect?.(policy, warning);
    few.set(warning.from, words ? { ...warning, help: `${warning.help ?? ''} ${words}` } : warning);
    if (few.size === MOST_OF_A_KIND) break;
  }
  return [...few.values()];
}

function placed(policy: Policy, kinds: Kind[]): Diagnostic[] {
  return kinds
    .flatMap((kind) => firstFew(policy, kind))
    .sort((a, b) => a.from - b.from)
    .map((warning) => locate(policy.text, warning));
}

const graveKinds = (policy: Policy, kept?: Kept): Kind[] => [
  [emptyPolicy(policy)],
  [inEach(historyTermsOf(policy), (term) => windowPastWhatIsKept(term, kept)), changing],
  [failingExpectations(policy)],
];

/** The warnings that a person must accept before the policy is saved. */
export function seriousWarnings(policy: Policy, kept?: Kept): Diagnostic[] {
  return placed(policy, [...graveKinds(policy, kept), [unknownEffects(policy), changing]]);
}

/** What is legal in a policy and probably not meant, other than what is grave. */
function lesserKinds(policy: Policy, setup: Setup): Kind[] {
  const known = new KnownOperations(setup);
  const [comparisons, history] = [nodesIn(policy, 'comparison'), historyTermsOf(policy)];
  const durations = [...history.flatMap(({ window }) => window ?? []), ...nodesIn(policy, 'duration')];
  // In `allow`, a glob that matches too little lets nothing through.
  const stopping = policy.rules.filter(({ effect }) => effect !== 'allow');
  return [
    [unknownNames(policy, known, setup), widening],
    [unknownPaths(policy, known), changing],
    [unknownClauseArguments(policy, known), changing],
    [unknownMaskPaths(policy, known)],
    [unknownEffects(policy), changing],
    [webhooksWithoutAddress(policy, setup)],
    [testsOnOptionalArguments(policy, known)],
    [inEach(history, (term) => outcomeOfErrorAnswers(term, known))],
    [rulesInTheLastSection(policy, known)],
    [unreachableRules(policy)],
    [unreachableSections(policy)],
    [goalsWithAnyValue(policy), changing],
    [inEach(durations, monthsThatAreMinutes), changing],
    [inEach(nodesIn(policy, 'arithmetic'), dateThatIsASubtraction), changing],
    [inEach(comparisons, dateWithoutItsDay), changing],
    [inEach(comparisons, starThatIsNoWildcard), widening],
    [decomposedText(policy), widening],
    [roundedNumbers(policy)],
    [inEach(comparisons, hostThatNoUrlHas), widening],
    [globsThatStayInOneDirectory(stopping), widening],
    [inEach(comparisons, starInDirectory), widening],
    [inEach(stopping.flatMap(actsOf), directoryWithoutItsFiles), widening],
    [inEach(policy.rules.flatMap(actsOf), patternOfSeveralCommands)],
    [inEach(comparisons, (comparison) => listAfterContains(comparison, known)), changing],
    [textTestsThatAListPasses(policy, known)],
    [termsOverMaskedValues(policy)],
    [testsOfMaskedValues(policy, known)],
  ];
}

/** The warnings that can be given with no journal and no settings at hand, other than for failing tests. */
export function warningsOfText(policy: Policy): Diagnostic[] {
  return placed(policy, [[emptyPolicy(policy)], ...lesserKinds(policy, { recorded: new Map() })]);
}

/** What is legal in a policy and probably not meant, in the order of the text. */
export function warningsFor(policy: Policy, setup: Setup): Diagnostic[] {
  return placed(policy, [...graveKinds(policy, setup.kept), ...lesserKinds(policy, setup)]);
}
