import type { Json } from '../../core/call/json';
import { MASK } from '../../core/call/masked';
import { formatNumber } from '../../core/call/wording';
import { recallOrigin, recallRequest } from '../../core/policy/evaluate/origins';
import type { Scope } from '../../core/policy/evaluate/scope';
import { bindingOf, valueOf } from '../../core/policy/evaluate/terms';
import { Uncertain } from '../../core/policy/evaluate/uncertain';
import { hiddenReasonAt, lookUp, placed, WrongShape } from '../../core/policy/lookup';
import { once } from '../../core/policy/once';
import type { HistoryTerm, Policy, Term } from '../../core/policy/policy';
import { clip, LONGEST_QUOTE, pathText, quote } from '../../core/policy/values';
import { nodesOf, type PolicyNode } from '../../core/policy/walk';
import { DURATION, fixedType, TIME } from '../../core/syntax/fixed-types';
import { DURATION_UNITS } from '../../core/syntax/read-literal';

/** Part of an explanation, and whether something in it is masked. */
export interface MaybeMasked<Value = string> {
  value: Value;
  masked: boolean;
}

export const unmasked = <Value>(value: Value): MaybeMasked<Value> => ({ value, masked: false });

/** The node, and the lists that the elements named in it come from. */
function withLists(node: PolicyNode, scope: Scope): PolicyNode[] {
  const lists = (scope.bound ? nodesOf(node, 'element') : []).flatMap(({ name }) => {
    const binding = bindingOf(name, scope);
    return binding ? withLists(binding.over.list, { ...scope, bound: binding.outer }) : [];
  });
  return [node, ...new Set(lists)];
}

/** Whether a term or test reads a value that the record does not show, also through a `let`, a function or a list. */
export function isSecret(node: PolicyNode, scope: Scope): boolean {
  const { stored, indexes } = scope;
  if (stored.masked.length + stored.cut.length === 0) return false;
  return withLists(node, scope).some((each) =>
    nodesOf(each, 'reference').some(({ path }) => hiddenReasonAt(stored, path, indexes) !== undefined),
  );
}

const readsAnswers = once(({ terms }: Policy) => terms.some(({ gives }) => gives !== 'count' && gives !== 'sum'));

/** The records whose answers or requests a term or test reads. */
export function recordsBehind(node: PolicyNode, scope: Scope): number[] {
  if (!readsAnswers(scope.policy)) return [];
  const recall = (term: HistoryTerm) =>
    term.gives === 'request' ? recallRequest(term, scope) : term.gives === 'answer' ? scope.recall(term) : undefined;
  const results =
    node.kind === 'origin'
      ? [recallOrigin(node, scope)]
      : withLists(node, scope).flatMap((each) => nodesOf(each, 'history').map(recall));
  return [...new Set(results.flatMap((result) => result?.found?.seq ?? []))].filter(Number.isFinite);
}

/** `2d 3h 20m` */
function durationText(ms: number): string {
  let rest = Math.abs(ms);
  const parts = [...DURATION_UNITS].reverse().flatMap(([unit, size]) => {
    const count = unit === 's' ? rest / size : Math.floor(rest / size);
    rest %= size;
    return count > 0 ? formatNumber(count) + unit : [];
  });
  return (ms < 0 ? '-' : '') + (parts.join(' ') || '0s');
}

/** Words for a value that is not plain JSON. */
function wordsFor(term: Term, value: Json | Uncertain): string | undefined {
  if (value instanceof Uncertain) {
    const { least, most, doubt } = value;
    const spelt = (bound: number) => wordsFor(term, bound) ?? String(bound);
    if (least === -Infinity)
      return most < Infinity ? `at most ${spelt(most)}` : doubt.flaw === 'masked' ? 'masked earlier' : 'unknown';
    return most === Infinity ? `at least ${spelt(least)}` : `${spelt(least)} to ${spelt(most)}`;
  }
  if (typeof value !== 'number') return undefined;
  const type = fixedType(term);
  // A time that is too far off has no spelling.
  if (type === TIME) return Number.isNaN(new Date(value).getTime()) ? undefined : new Date(value).toISOString();
  return type === DURATION ? durationText(value) : undefined;
}

/** What a record may show of a term's value: null if it is missing, and a value masked in part as it was stored. */
export function shownValue(term: Term, scope: Scope): MaybeMasked<Json> & { inWords: boolean } {
  if (isSecret(term, scope)) {
    const kept = term.kind === 'reference' ? lookUp(scope.stored.value, term.path, scope.indexes) : undefined;
    const value = kept === undefined || kept instanceof WrongShape ? MASK : kept;
    return { value, masked: true, inWords: value === MASK };
  }
  scope.work = 0;
  const value = valueOf(term, scope) ?? null;
  const words = wordsFor(term, value);
  return { value: words ?? (value as Json), masked: false, inWords: words !== undefined };
}

export function quotedValue(term: Term, scope: Scope): string {
  const { value, inWords } = shownValue(term, scope);
  return inWords ? (value as string) : quote(value);
}

/** A value as `values` keeps it: itself if it is short, else the start of its text. */
export function shortened(value: Json): Json {
  if (typeof value === 'string') return clip(value);
  const text = JSON.stringify(value);
  return text.length > LONGEST_QUOTE ? clip(text) : value;
}

/** A term as written, or with the index of the element that is meant. */
export function nameOf(term: Term, { indexes }: Scope): string {
  return clip(term.kind === 'reference' && term.text.includes('*') ? pathText(placed(term.path, indexes)) : term.text);
}
