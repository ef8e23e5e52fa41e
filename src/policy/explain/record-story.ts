// What happened in a record, for someone who has not read the policy.
// It quotes users' text as it is.
import type { Decision } from '../../core/call/decision';
import { isObject } from '../../core/call/json';
import type { Draft } from '../../core/journal/record';
import { recordWords } from './call-words';
import { preview, textOf } from './preview';

const IRREGULAR: Partial<Record<string, string>> = { run: 'Ran', write: 'Wrote', read: 'Read' };

const pastOf = (verb: string) => IRREGULAR[verb] ?? `${verb.charAt(0).toUpperCase()}${verb.slice(1)}ed`;

/** `Edited` and `src/app.ts`. The past tense is only for what is known to have been done. A command that fails has still run. */
export function whatWasDone({ action, person, outcome }: Pick<Draft, 'action' | 'person' | 'outcome'>) {
  const { kind, verb, object } = recordWords({ action, person });
  const isDone = outcome.status === 'ok' || (outcome.status === 'error' && (kind === 'command' || kind === 'other'));
  const past = verb.replace(/^\w+/, pastOf);
  return { kind, object, did: isDone ? past : `${outcome.status === 'not-sent' ? 'Wanted' : 'Tried'} to ${verb}` };
}

/** Why a call was allowed or blocked, without the rule's text. For one that was held, see `concernWords`. */
export function groundWords({ effect, by, rule, because, error, unknown, values }: Decision): string {
  const read = effect === 'block' && isObject(values) ? Object.entries(values) : [];
  const facts = read.slice(0, 4).map(([term, value]) => `${term} is ${preview(value, 80)}`);
  if (error !== undefined) return by === 'guard' ? textOf(error) : `A rule could not be tried: ${textOf(error)}`;
  if (because !== undefined) return textOf(because);
  if (unknown !== undefined) return textOf(unknown);
  if (by === 'proof') return 'The policy’s facts and the call’s values prove that it may be made';
  if (!rule) return by === 'default' ? 'No rule is about this call' : '';
  return facts.join('; ');
}
