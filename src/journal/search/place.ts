// Where in a record a filter's term, a column or a total looks: the arguments, the answer or the labels.
import { isObject, isWithin, type Json } from '../../core/call/json';
import type { Path } from '../../core/call/path';
import type { Draft } from '../../core/journal/record';
import { lastArguments, readPath, spellPath, spellSteps, valuesAt } from './argument-path';
import { jsonIn } from '../../core/call/intake';

export interface Place {
  root: 'arguments' | 'answer' | 'label';
  path: Path;
}

const ROOT = /^(?:answer|label)(?=$|[.[])|^labels(?=\.|\[["“])/i;

/** Every place that a filter's name can mean, since a tool can have an argument called `label` or `answer`. */
export function placesNamed(text: string): Place[] {
  const path = readPath(text);
  if (!path) return [];
  const argument: Place = { root: 'arguments', path };
  if (!ROOT.test(text)) return [argument];
  return [{ root: /^answer/i.test(text) ? 'answer' : 'label', path: path.slice(1) }, argument];
}

/** Reads `amount`, `answer.refund.amount` or `label.ticket`. Undefined if it is not a path. */
export const readPlace = (text: string): Place | undefined => placesNamed(text)[0];

export function spellPlace({ root, path }: Place): string {
  return root === 'arguments' ? spellPath(path) : root + spellSteps(path);
}

/** What a column shows and a total adds up. Of arguments, those are the approver's if they changed any. */
export function lastValues(record: Draft, { root, path }: Place): Json[] {
  if (root === 'arguments') return valuesAt(lastArguments(record), path);
  if (root === 'label') return valuesAt(record.action.labels, path);
  for (const answer of readingsOf(record.outcome.answer)) {
    const values = valuesAt(answer, path);
    if (values.length > 0) return values;
  }
  return [];
}

/** What a filter tests: also the arguments as the agent gave them, and for `label` alone each name and value. */
export function allValues(record: Draft, place: Place): Json[] {
  const { action, person } = record;
  if (place.root === 'label' && place.path.length === 0) {
    const labels = isObject(action.labels) ? Object.entries(action.labels) : [];
    return labels.flatMap(([name, value]) => (typeof value === 'string' ? [name, value, `${name}=${value}`] : []));
  }
  const changed = place.root === 'arguments' && person?.arguments !== undefined;
  return [...(changed ? valuesAt(action.arguments, place.path) : []), ...lastValues(record, place)];
}

/** Whether the record keeps only the start of something under this root, so that a value may be missing. */
export function isCut({ cut, person }: Draft, { root }: Place): boolean {
  const args = person?.arguments === undefined ? '/action/arguments' : '/person/arguments';
  const pointer = { arguments: args, answer: '/outcome/answer', label: '/action/labels' }[root];
  const isHere = (each: unknown) => isObject(each) && typeof each.path === 'string' && isWithin(each.path, pointer);
  return Array.isArray(cut) && cut.some(isHere);
}

/** An answer, and then what it wraps if it is an MCP result or a list of text blocks. */
export function* readingsOf(answer: Json | undefined): Generator<Json> {
  if (answer === undefined) return;
  const whole = jsonIn(answer);
  yield whole;
  if (isObject(whole) && whole.structuredContent) yield whole.structuredContent;
  const blocks = isObject(whole) ? whole.content : whole;
  if (!Array.isArray(blocks)) return;
  const texts = blocks.flatMap((block) =>
    isObject(block) && block.type === 'text' ? [jsonIn(block.text ?? null)] : [],
  );
  if (texts.length > 0) yield texts.length === 1 ? (texts[0] ?? null) : texts;
}
