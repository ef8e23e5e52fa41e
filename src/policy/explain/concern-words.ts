// Why a call is held, and what an approval covers, in a few words each.
// They quote users' text as it is. Nothing here throws on a damaged record.
import type { ApprovalScope, Remembered } from '../../core/call/action';
import type { Concern, Decision } from '../../core/call/decision';
import { isObject } from '../../core/call/json';
import { preview, textOf } from './preview';

export interface ConcernWords {
  /** What the call does that is asked about: `pushes fix-login to origin`. Without targets, the rule's reason. */
  what: string;
  /** The rule's reason, or the values that it read, if `what` leaves them out. */
  more?: string;
  /** A later rule would block the call, or cannot be tried. */
  blocks: boolean;
  concerns: Concern[];
}

const UNTOLD = 'Cannot tell what this runs';
const MOST_TARGETS = 8;

export const SCOPE_WORDS: Record<ApprovalScope, string> = {
  run: 'this run',
  project: 'this project',
  agent: 'this agent',
};

const objectsIn = <Item>(list: Item[] | undefined): Item[] =>
  Array.isArray(list) ? list.filter((item) => isObject(item)) : [];
const given = (text: unknown) => (typeof text === 'string' ? text : undefined);

function listed(texts: string[]): string {
  const distinct = [...new Set(texts)];
  const rest = distinct.length - MOST_TARGETS;
  return distinct.slice(0, MOST_TARGETS).join('; ') + (rest > 0 ? `; and ${rest} more` : '');
}

function askedWhen({ rule, when, effect }: Concern): string {
  if (!rule) return 'No rule decides this call, so the policy asks';
  const verb = effect === 'ask' ? 'asks' : 'blocks';
  if (when !== undefined) return `The policy ${verb} when ${textOf(when)}`;
  // A record from before concerns were kept has only the rule's text.
  return / when /i.test(textOf(rule.text))
    ? `The policy says: ${textOf(rule.text)}`
    : `The policy always ${verb} for this tool`;
}

/** A line for each concern of an `ask`, and one for all that cannot be told. None for another decision. */
export function concernWords(decision: Decision): ConcernWords[] {
  const { effect, rule, because, values } = decision;
  if (effect !== 'ask') return [];
  const concerns = decision.concerns ? objectsIn(decision.concerns) : [{ effect, rule, because }];
  const lines: ConcernWords[] = [];
  const untold: Concern[] = [];
  const untoldPieces: string[] = [];
  for (const [index, concern] of concerns.entries()) {
    const blocks = concern.effect === 'block';
    const targets = objectsIn(concern.targets);
    const hidden = blocks ? [] : targets.filter(({ reach }) => reach === 'untold');
    const shown = targets.filter((target) => !hidden.includes(target)).map((target) => textOf(target.shown));
    const add = (what: string, more?: string) =>
      lines.push({ what: blocks ? `A later rule would block it: ${what}` : what, more, blocks, concerns: [concern] });
    if (hidden.length > 0) untold.push(concern);
    untoldPieces.push(...hidden.map((target) => textOf(target.shown)));

    const read = Object.entries(index === 0 && isObject(values) ? values : {}).map(
      ([term, value]) => `${term} is ${preview(value, 80)}`,
    );
    if (concern.error !== undefined)
      lines.push({ what: 'A later rule cannot be tried', more: textOf(concern.error), blocks, concerns: [concern] });
    else if (shown.length > 0) add(listed(shown), given(concern.because));
    else if (hidden.length === 0) add(given(concern.because) ?? askedWhen(concern), listed(read) || undefined);
  }
  if (untold.length > 0) lines.push({ what: UNTOLD, more: listed(untoldPieces), blocks: false, concerns: untold });
  return lines;
}

/** Whether the concerns tell anything that the deciding rule does not. */
export function hasMoreConcerns({ concerns }: Decision): boolean {
  const [first, second] = objectsIn(concerns);
  return second !== undefined || first?.targets !== undefined;
}

/** Each concern as one text. */
export function concernTexts(decision: Decision): string[] {
  return concernWords(decision).map(({ what, more }) => (more === undefined ? what : `${what} (${more})`));
}

/** `for this project, until 2027-01-31 at the latest`, and what it covers. */
export function rememberedWords({ for: scope, until, covers }: Remembered): { reach: string; covers: string } {
  const where = Object.hasOwn(SCOPE_WORDS, scope) ? SCOPE_WORDS[scope] : textOf(scope);
  return {
    reach: `for ${where}, until ${textOf(until).slice(0, 10)} at the latest`,
    covers: (Array.isArray(covers) ? covers : []).map((each) => given(each) ?? '?').join('; '),
  };
}

/** It follows "remembered". */
export function rememberedText(remembered: Remembered): string {
  const { reach, covers } = rememberedWords(remembered);
  return `${reach}, covering ${covers}`;
}
