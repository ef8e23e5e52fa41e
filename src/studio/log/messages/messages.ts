import { type Hidden, hiddenInside } from '../../../core/call/masked';
import type { Effect } from '../../../core/call/decision';
import type { Json } from '../../../core/call/json';
import type { PendingCall } from '../../../core/guard/store';
import type { Draft, JournalRecord } from '../../../core/journal/record';
import { decisionSentences, outcomeSentences, personSentences } from '../../../policy/explain/record-sentences';
import { isTimeSetBack } from '../time-set-back';

/** One thing that was said on a call's way. */
export interface Message {
  kind: 'request' | 'decision' | 'question' | 'verdict' | 'sent' | 'answer' | 'end' | 'clock';
  from: string;
  to: string;
  /** Never before the call's previous message. */
  time: number;
  text: string;
  effect?: Effect;
  /** Whether the effect was not enforced. */
  imported?: boolean;
  /** The arguments or answer that it carried. */
  body?: { value: Json; hidden: Hidden };
  /** Its reply has not come yet. */
  waiting?: boolean;
}

const [GUARD, PERSON] = ['guard', 'person'];

/** A pending call's messages stop where it now is, since its draft's outcome is not yet true. */
export function messagesOf(
  call: Draft & Partial<Pick<JournalRecord, 'time'>>,
  stage?: PendingCall['stage'],
): Message[] {
  const { action, decision, person, outcome, imported } = call;
  const { operation } = action;
  // `shop → shop` would say nothing.
  const [agent, service] = action.agent === action.service ? ['agent', 'service'] : [action.agent, action.service];
  const messages: Message[] = [];
  const add = (time: number, message: Omit<Message, 'time'>) => {
    const before = messages.at(-1)?.time ?? NaN;
    messages.push({ ...message, time: Number.isNaN(time) || time < before ? before : time });
  };
  const body = (pointer: string, value: Json | undefined) =>
    value === undefined ? undefined : { value, hidden: hiddenInside(pointer, call) };

  const made = Date.parse(action.time ?? decision.time ?? call.time ?? '');
  if (isTimeSetBack(call))
    return [{ kind: 'clock', from: PERSON, to: 'journal', time: made, text: decision.because ?? '' }];
  const decided = Date.parse(decision.time ?? '');
  const asked = body('/action/arguments', action.arguments);
  add(made, { kind: 'request', from: agent, to: imported ? service : GUARD, text: operation, body: asked });
  const text = decisionSentences(decision, Boolean(imported)).join(' ');
  add(decided, {
    kind: 'decision',
    from: 'policy',
    to: imported ? 'journal' : GUARD,
    text,
    effect: decision.effect,
    imported: Boolean(imported),
  });

  const isCovered = person?.verdict === 'approved-earlier';
  // A covered call has a second decision only if it had begun to wait.
  if (decision.effect === 'ask' && !imported && !(isCovered && !person.decision)) {
    const question = `May ${action.agent} call ${operation}?`;
    add(decided, { kind: 'question', from: GUARD, to: PERSON, text: question, waiting: stage === 'asking' });
  }
  if (person) {
    const changed = body('/person/arguments', person.arguments);
    const said = personSentences(person).join(' ');
    const from = isCovered ? 'approvals' : person.verdict === 'handed-over' ? agent : (person.name ?? PERSON);
    add(decided + person.ms, { kind: 'verdict', from, to: GUARD, text: said, body: changed });
  }
  if (stage === 'sending') add(NaN, { kind: 'sent', from: GUARD, to: service, text: operation, waiting: true });
  if (stage) return messages;

  const answered = outcome.status === 'ok' || outcome.status === 'error';
  add(imported ? made + (outcome.ms ?? 0) : Date.parse(call.time ?? ''), {
    kind: answered ? 'answer' : 'end',
    from: answered || imported ? service : GUARD,
    to: agent,
    text: outcomeSentences(outcome).join(' '),
    body: body('/outcome/answer', outcome.answer),
  });
  return messages;
}
