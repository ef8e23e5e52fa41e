import type { Policy } from '../../core/policy/policy';
import { type Diagnostic, locate } from '../../core/syntax/diagnostic';
import { directoriesWithoutTheirFiles, patternsOfSeveralCommands, unknownEffects } from './acts';
import { isKnownList, testsOnOptionalArguments, textTestsThatAListPasses } from './argument-tests';
import { decomposedText } from './decomposed';
import { outcomesOfErrorAnswers } from './error-answers';
import { changing, widening } from './lets-through';
import { goalsWithAnyValue } from './goals';
import { emptyPolicy, failingExpectations, windowsPastWhatIsKept } from './serious';
import {
  datesThatAreSubtractions,
  datesWithoutTheirDay,
  listsAfterContains,
  monthsThatAreMinutes,
  starsThatAreNoWildcards,
} from './literals';
import { rulesInTheLastSection } from './last-section';
import { termsOverMaskedValues, testsOfMaskedValues } from './masked';
import { unknownNames, webhooksWithoutAddress } from './unknown-names';
import { globsThatStayInOneDirectory, hostsThatNoUrlHas, starsInDirectories } from './places';
import { roundedNumbers } from './rounded';
import { type Kept, KnownOperations, type Setup } from './setup';
import { unreachableRules, unreachableSections } from './unreachable';
import { unknownClauseArguments, unknownMaskPaths, unknownPaths } from './unknown-paths';
import { MOST_OF_A_KIND, type Warning } from './warning';

export type PlacedWarning = Warning & Diagnostic;

/** A place is warned of once, though a `let` may bring it into many rules. */
function firstFew(warnings: Iterable<Warning>): Warning[] {
  const few = new Map<number, Warning>();
  for (const warning of warnings) {
    if (!few.has(warning.from)) few.set(warning.from, warning);
    if (few.size === MOST_OF_A_KIND) break;
  }
  return [...few.values()];
}

function placed({ text }: Policy, kinds: Iterable<Warning>[]): PlacedWarning[] {
  return kinds
    .flatMap(firstFew)
    .sort((a, b) => a.from - b.from)
    .map((warning) => locate(text, warning));
}

const graveKinds = (policy: Policy, kept?: Kept) => [
  emptyPolicy(policy),
  changing(windowsPastWhatIsKept(policy, kept)),
  failingExpectations(policy),
];

/** The warnings that a person must accept before the policy is saved. */
export function seriousWarnings(policy: Policy, kept?: Kept): PlacedWarning[] {
  return placed(policy, [...graveKinds(policy, kept), changing(unknownEffects(policy))]);
}

/** What is legal in a policy and probably not meant, other than what is grave. */
function lesserKinds(policy: Policy, setup: Setup): Iterable<Warning>[] {
  const known = new KnownOperations(setup);
  return [
    widening(policy, unknownNames(policy, known, setup)),
    changing(unknownPaths(policy, known)),
    changing(unknownClauseArguments(policy, known)),
    unknownMaskPaths(policy, known),
    changing(unknownEffects(policy)),
    webhooksWithoutAddress(policy, setup),
    testsOnOptionalArguments(policy, known),
    outcomesOfErrorAnswers(policy, known),
    rulesInTheLastSection(policy, known),
    unreachableRules(policy),
    unreachableSections(policy),
    changing(goalsWithAnyValue(policy)),
    changing(monthsThatAreMinutes(policy)),
    changing(datesThatAreSubtractions(policy)),
    changing(datesWithoutTheirDay(policy)),
    widening(policy, starsThatAreNoWildcards(policy)),
    widening(policy, decomposedText(policy)),
    roundedNumbers(policy),
    widening(policy, hostsThatNoUrlHas(policy)),
    widening(policy, globsThatStayInOneDirectory(policy)),
    widening(policy, starsInDirectories(policy)),
    widening(policy, directoriesWithoutTheirFiles(policy)),
    patternsOfSeveralCommands(policy),
    changing(listsAfterContains(policy, ({ left }) => isKnownList(left, [...known.byName.values()]))),
    textTestsThatAListPasses(policy, known),
    termsOverMaskedValues(policy),
    testsOfMaskedValues(policy, known),
  ];
}

/** The warnings that can be given with no journal and no settings at hand, other than for failing tests. */
export function warningsOfText(policy: Policy): PlacedWarning[] {
  return placed(policy, [emptyPolicy(policy), ...lesserKinds(policy, { recorded: new Map() })]);
}

/** What is legal in a policy and probably not meant, in the order of the text. */
export function warningsFor(policy: Policy, setup: Setup): PlacedWarning[] {
  return placed(policy, [...graveKinds(policy, setup.kept), ...lesserKinds(policy, setup)]);
}
