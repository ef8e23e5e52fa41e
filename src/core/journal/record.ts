import type { Action, Outcome, Person } from '../call/action';
import { isObject } from '../call/json';
import { type Masked, type Cut, type Hidden, hiddenInside, hiddenUnder } from '../call/masked';
import type { Decision } from '../call/decision';
import type { SentCall } from '../call/sent-call';

export const FORMAT = 1;

/** A call as it is stored, masked and cut, before it has a place in the chain. */
export interface Draft {
  id: string;
  action: Action;
  policy: { name: string; hash: string };
  decision: Decision;
  person?: Person;
  outcome: Outcome;
  webhooks: string[];
  masked?: string[];
  cut?: Cut[];
  imported?: { format: string; file: string };
}

/** One line of the journal. docs/journal-format.md describes each member. */
export interface JournalRecord extends Draft {
  v: typeof FORMAT;
  seq: number;
  time: string;
  prev: string;
  hash: string;
}

/** The second decision if a person approved, else the only one. */
export function lastDecision(draft: Draft): Decision {
  return draft.person?.decision ?? draft.decision;
}

type Asked = Pick<Draft, 'action' | 'person' | 'masked' | 'cut'>;

/** The action that the first decision was about. */
export function askedAction(draft: Asked): Masked<Action> {
  if (draft.masked === undefined && draft.cut === undefined) return { value: draft.action, masked: [], cut: [] };
  return { value: draft.action, ...hiddenInside('/action', draft) };
}

/** The action that the last decision was about: with the approver's arguments, if they changed any. */
export function lastAction(draft: Asked): Masked<Action> {
  const asked = askedAction(draft);
  const changed = draft.person?.arguments;
  return changed === undefined
    ? asked
    : withArguments(asked, { value: changed, ...hiddenInside('/person/arguments', draft) });
}

export function withArguments(action: Masked<Action>, args: Masked<Action['arguments']>): Masked<Action> {
  const elsewhere = (path: string) => !path.startsWith('/arguments');
  const inside: Hidden = hiddenUnder('/arguments', args);
  return {
    value: { ...action.value, arguments: args.value },
    masked: [...action.masked.filter(elsewhere), ...inside.masked],
    cut: [...action.cut.filter(({ path }) => elsewhere(path)), ...inside.cut],
  };
}

/** What history knows of a record or a pending call. Undefined if it took no ticket. */
export function sentCall(draft: Draft): SentCall | undefined {
  const { ticket } = draft.outcome;
  if (ticket === undefined) return undefined;
  return { ticket, imported: draft.imported !== undefined, time: lastDecision(draft).time, action: lastAction(draft) };
}

/** How many calls this record stands for that were blocked because no tab answered. */
export function callsInOutage({ outcome, action }: Draft): number {
  if (outcome.outage !== 'count') return outcome.outage === undefined ? 0 : 1;
  const calls = isObject(action.arguments) ? action.arguments.calls : undefined;
  return typeof calls === 'number' ? calls : 1;
}

/** The `via` of the record which says that a person set the journal's time back. No caller can have it. */
export const VIA_CLOCK = 'clock';

/** How many calls a record stands for. */
export function callsInRecord(draft: Draft): number {
  return draft.action.via === VIA_CLOCK ? 0 : callsInOutage(draft) || 1;
}
