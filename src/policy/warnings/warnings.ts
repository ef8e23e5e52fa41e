import type { Policy } from '../../core/policy/policy';
import { type Diagnostic, locate, type Problem, problemAt } from '../../core/syntax/diagnostic';
import { shown } from '../../core/syntax/quoting';
import { nearWords } from '../mistakes/spelling';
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
import { termsOverMaskedValues } from './masked';
import { misspeltOperations } from './operation-names';
import { globsThatStayInOneDirectory, hostsThatNoUrlHas, starsInDirectories } from './places';
import { roundedNumbers } from './rounded';
import { type Kept, KnownOperations, type Setup } from './setup';
import { spellName } from './spell-path';
import { unreachableRules, unreachableSections } from './unreachable';
import { unseenArguments, unseenClauseArguments } from './unknown-arguments';
import type { Warning } from './warning';

const MOST_OF_A_KIND = 25;

export type PlacedWarning = Warning & Diagnostic;

function* webhooksWithoutAddress({ rules, notifications }: Policy, webhooks: string[]): Generator<Problem> {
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

/** The kinds that need nothing but the policy, though they may use what is known of its operations. */
const kindsOfText = (policy: Policy, known: KnownOperations) => [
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
  changing(unknownEffects(policy)),
  changing(listsAfterContains(policy, ({ left }) => isKnownList(left, [...known.byName.values()]))),
  textTestsThatAListPasses(policy, known),
  termsOverMaskedValues(policy),
];

/** The warnings that can be given with no journal and no settings at hand, other than for failing tests. */
export function warningsOfText(policy: Policy): PlacedWarning[] {
  return placed(policy, [emptyPolicy(policy), ...kindsOfText(policy, new KnownOperations({ recorded: new Map() }))]);
}

/** What is legal in a policy and probably not meant, in the order of the text. */
export function warningsFor(policy: Policy, setup: Setup): PlacedWarning[] {
  const known = new KnownOperations(setup);
  return placed(policy, [
    ...graveKinds(policy, setup.kept),
    widening(policy, misspeltOperations(policy, known)),
    changing(unseenArguments(policy, known)),
    changing(unseenClauseArguments(policy, known)),
    testsOnOptionalArguments(policy, known),
    outcomesOfErrorAnswers(policy, known),
    webhooksWithoutAddress(policy, setup.webhooks),
    ...kindsOfText(policy, known),
  ]);
}
