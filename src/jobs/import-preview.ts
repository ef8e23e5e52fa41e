// What an import would store, summed up from its records as they are made.
import type { Status } from '../core/call/action';
import type { Decision, Effect } from '../core/call/decision';
import { jsonIn } from '../core/call/intake';
import { isObject, type Json } from '../core/call/json';
import { shortened } from '../core/call/limits';
import { MASK } from '../core/call/masked';
import type { Draft } from '../core/journal/record';
import { whyLine } from '../policy/explain/record-sentences';
import type { ImportReport } from './import-job';
import { isPersonalName } from '../policy/drafting/names';
import { commonest } from '../journal/search/tally';

export interface PreviewedCall {
  operation: string;
  effect: Effect;
  status: Status;
  why: string;
  args: string;
  answer?: string;
}

export interface Preview {
  report: ImportReport;
  /** Each list has the commonest first. A number is one of calls. */
  decisions: { effect: Effect; by: string; count: number }[];
  masked: [place: string, count: number][];
  /** Paths, as a `mask` line takes them, whose names suggest personal data and whose values would be stored. */
  personal: [path: string, count: number][];
  calls: PreviewedCall[];
}

const MOST_CALLS = 100;
const MOST_LISTED = 12;
const MOST_COUNTED = 1000;
const LONGEST_TEXT = 20_000;

const textOf = (value: Json) => shortened(typeof value === 'string' ? value : JSON.stringify(value), LONGEST_TEXT);

function decidedBy({ rule, by, error }: Decision): string {
  if (!rule) return by === 'guard' ? (error ?? '') : 'by default, since no rule applies';
  return `line ${rule.line}${error === undefined ? '' : ', which could not be tried'}: ${rule.text}`;
}

/** A `mask` path goes on in each item of a list, and starts afresh inside JSON text. */
function findPersonal(value: Json | undefined, path: string, found: Set<string>): void {
  const spelt = jsonIn(value ?? null);
  if (typeof value === 'string' && spelt !== value) findPersonal(spelt, '', found);
  if (Array.isArray(value)) for (const item of value) findPersonal(item, path && `${path}[*]`, found);
  for (const [key, member] of isObject(value) ? Object.entries(value) : []) {
    if (!/^[a-z_]\w*$/i.test(key) || member === MASK || member === null || member === '') continue;
    const inner = path ? `${path}.${key}` : key;
    if (isPersonalName(key)) found.add(inner);
    else findPersonal(member, inner, found);
  }
}

/** `/action/arguments/cards/0/number` as `arguments.cards[*].number`. */
function pathOf(pointer: string): string {
  const inner = pointer.replace(/^\/\w+\//, '');
  return inner.replace(/\/\d+(?=\/|$)/g, '[*]').replaceAll('/', '.');
}

function countEach(counts: Map<string, number>, keys: Iterable<string>): void {
  for (const key of keys)
    if (counts.has(key) || counts.size < MOST_COUNTED) counts.set(key, (counts.get(key) ?? 0) + 1);
}

export class PreviewTally {
  private readonly decisions = new Map<string, number>();
  private readonly masked = new Map<string, number>();
  private readonly personal = new Map<string, number>();
  private readonly calls: PreviewedCall[] = [];

  add(draft: Draft): void {
    const { action, decision, outcome, masked = [] } = draft;
    countEach(this.decisions, [JSON.stringify([decision.effect, decidedBy(decision)])]);
    const places = masked.filter((pointer) => !pointer.startsWith('/decision'));
    countEach(this.masked, new Set(places.map(pathOf)));
    const personal = new Set<string>();
    for (const value of [action.arguments, outcome.answer]) findPersonal(value, '', personal);
    countEach(this.personal, personal);
    if (this.calls.length === MOST_CALLS) return;
    const answer = outcome.answer === undefined ? undefined : textOf(outcome.answer);
    const { operation, arguments: args } = action;
    this.calls.push({
      operation,
      effect: decision.effect,
      status: outcome.status,
      why: whyLine(draft),
      args: textOf(args),
      answer,
    });
  }

  result(report: ImportReport): Preview {
    const decisions = commonest(this.decisions, MOST_COUNTED).map(([key, count]) => {
      const [effect, by] = JSON.parse(key) as [Effect, string];
      return { effect, by, count };
    });
    return {
      report,
      decisions,
      masked: commonest(this.masked, MOST_LISTED),
      personal: commonest(this.personal, MOST_LISTED),
      calls: this.calls,
    };
  }
}
