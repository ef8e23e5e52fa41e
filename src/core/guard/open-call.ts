import type { Action, Outcome, Person } from '../call/action';
import type { Decision } from '../call/decision';
import type { Json, JsonObject } from '../call/json';
import { MASK, type Masked } from '../call/masked';
import { jsonText } from '../journal/canonical';
import type { Draft } from '../journal/record';
import type { Masker } from '../mask/masker';
import { webhooksFor } from '../policy/notify';
import type { AnswerNews } from './deps';
import { composeDraft, joinMasked } from './draft';
import type { Writes } from './sequencer';
import type { FiledPolicy, RemoteTerms } from './store';

/** A decided call, in the memory of a tab. `action` and `exact` are real; all else is safe to store. */
export interface OpenCall {
  id: string;
  action: Action;
  /** The arguments to send, if they hold a number that `action` can only keep as text. */
  exact?: JsonObject;
  filed: FiledPolicy;
  masker: Masker;
  stored: Masked<Action>;
  decision: Masked<Decision>;
  person?: Masked<Person>;
  /** Set once it may be sent. */
  ticket?: number;
  /** While a person is asked: since and until when, in milliseconds since 1970. */
  question?: { asked: number; deadline: number };
  remote?: RemoteTerms;
}

/** How a call ended, before masking. */
export interface Ending extends Pick<Outcome, 'status' | 'ms' | 'note'> {
  answer?: Json;
  /** The answer may hold secrets that the masker has not met, so all of it is masked. */
  withheld?: boolean;
  /** Those to tell besides the ones that the call's own policy names. */
  webhooks?: string[];
}

const ALL_MASKED: Masked<Json> = { value: MASK, masked: [''], cut: [] };

/** The call's record if it ends like this. A secret met anywhere in the call is masked everywhere in it. */
export async function draftOf(
  call: OpenCall,
  { answer, withheld, note, webhooks = [], ...plain }: Ending,
): Promise<Draft> {
  const { masker, filed } = call;
  const members = {
    answer: answer === undefined ? undefined : withheld ? ALL_MASKED : await masker.answer(answer),
    note: note === undefined ? undefined : await masker.text(note),
  };
  const released = plain.status === 'not-sent' && { released: true as const };
  const ticket = call.ticket === undefined ? {} : { ticket: call.ticket, ...released };
  const outcome = masker.sweep(joinMasked<Outcome>({ ...plain, ...ticket }, members));
  const person = call.person && masker.sweep(call.person);
  const decision = masker.sweep(call.decision);
  const ended = { action: call.action, decision: decision.value, person: person?.value, outcome: outcome.value };
  return composeDraft({
    id: call.id,
    policy: { name: filed.policy.name, hash: filed.hash },
    action: masker.sweep(call.stored),
    decision,
    person,
    outcome,
    webhooks: [...new Set([...webhooksFor(filed.policy, ended), ...webhooks])],
  });
}

/** What gives a call its record and, if it is remote, notes that it has ended. */
export function sealing(draft: Draft, remote?: RemoteTerms, reported = false): Writes {
  if (!remote) return { seal: draft };
  const reason = reported ? undefined : whyNotSent(draft);
  const asked = draft.masked ? undefined : remote.asked;
  const ticketed = draft.outcome.status !== 'not-sent';
  return { seal: draft, endedCall: { key: remote.key, agent: remote.agent, ticketed, reason, asked } };
}

/** What the agent is told about a call that was not sent. It is made from the record, so it holds no secret. */
export function whyNotSent({ decision, person, outcome }: Draft): string {
  if (outcome.note !== undefined) return outcome.note;
  if (person?.verdict === 'timed-out') return 'A person was asked, and nobody answered in time.';
  if (person?.verdict === 'refused') {
    return `Refused by ${person.name ?? 'a person'}${person.note === undefined ? '.' : `: ${person.note}`}`;
  }
  return whyBlocked(person?.decision ?? decision);
}

export function whyBlocked({ rule, error, unknown, by, because }: Decision): string {
  if (by === 'guard') return `Blocked: ${error ?? 'the arguments could not be read'}`;
  const cause = error ?? unknown;
  if (!rule) return `Blocked by the policy's default: ${cause ?? 'no rule allows this call.'}`;
  const blocked = `Blocked by line ${rule.line} of the policy: ${rule.text}${cause === undefined ? '' : ` (${cause})`}`;
  return because === undefined || rule.text.includes(because) ? blocked : `${blocked} Reason: ${because}`;
}

/** What whoever answered a call is told of its record. */
export function newsOf(draft: Draft): AnswerNews {
  const { status, note, answer } = draft.outcome;
  if (status === 'not-sent') return { status, reason: whyNotSent(draft) };
  const said = status !== 'error' || answer === undefined ? '' : typeof answer === 'string' ? answer : jsonText(answer);
  return { status, reason: `${note ?? ''} ${said.slice(0, 500)}`.trim() };
}
