// What happened to a call, in one line for a chat.
import type { Action, Person, Verdict } from '../../core/call/action';
import type { Decision } from '../../core/call/decision';
import { counted } from '../../core/call/wording';
import { type JournalRecord, lastAction, lastDecision } from '../../core/journal/record';
import { concernWords, hasMoreConcerns, rememberedWords } from '../../policy/explain/concern-words';
import { verdictSentence } from '../../policy/explain/record-sentences';
import type { WaitingQuestion } from '../../storage/indexeddb/outbox-delivery';

/** Makes users' text inert in one chat, and shortens it. */
export type Quote = (text: string, longest?: number) => string;

const HEADLINES: Record<Verdict, string> = {
  approved: 'Approved',
  refused: 'Refused',
  'timed-out': 'Timed out',
  'approved-earlier': 'Approved earlier',
  'handed-over': 'Handed over',
};

const ENDS = {
  ok: 'The service answered.',
  error: 'It failed.',
  'not-sent': 'It was not sent.',
  unknown: 'It was sent, and its outcome is unknown.',
};

export function recordSummary(record: JournalRecord, quoted: Quote): string {
  return [
    `${headline(record)}: ${callText(lastAction(record).value, quoted)}`,
    ground(lastDecision(record), quoted),
    ...concerns(record.decision, quoted),
    ...(record.person ? [verdict(record.person, quoted)] : []),
    ENDS[record.outcome.status],
    `(okay-guard record ${record.seq})`,
  ].join(' ');
}

export function questionSummary({ action, decision, deadline }: WaitingQuestion, quoted: Quote): string {
  const until = new Date(deadline).toISOString().slice(0, 19).replace('T', ' ');
  const why = [ground(decision, quoted), ...concerns(decision, quoted)].join(' ');
  return `Waiting for a person: ${callText(action, quoted)} ${why} Answer by ${until} UTC.`;
}

function callText({ agent, service, operation, arguments: args }: Action, quoted: Quote): string {
  const shown = quoted(typeof args === 'string' ? args : JSON.stringify(args), 400);
  return `${quoted(operation)} on ${quoted(service)} by agent ${quoted(agent)}, with ${shown}.`;
}

function headline(record: JournalRecord): string {
  if (lastDecision(record).effect === 'block') return 'Blocked';
  if (record.outcome.status === 'error') return 'Failed';
  if (!record.person) return record.decision.effect === 'ask' ? 'Not answered' : 'Allowed';
  return HEADLINES[record.person.verdict];
}

function ground({ rule, error }: Decision, quoted: Quote): string {
  const by = rule && `Rule on line ${rule.line}: ${quoted(rule.text.replace(/\s*\n\s*/g, ' '), 200)}.`;
  if (error === undefined) return by ?? 'No rule applied, so the default decided.';
  return `${by ?? ''} The call could not be read: ${quoted(error, 200)}.`.trim();
}

function concerns(decision: Decision, quoted: Quote): string[] {
  if (!hasMoreConcerns(decision)) return [];
  const lines = concernWords(decision);
  return [`${counted(lines.length, 'concern')}: ${quoted(lines.map(({ what }) => what).join('; '), 300)}.`];
}

function verdict(person: Person, quoted: Quote): string {
  const { verdict, name, note, arguments: changed } = person;
  if (verdict !== 'approved' && verdict !== 'refused') return verdictSentence(person);
  const how = changed === undefined ? '' : ' with changed arguments';
  const answer = `${name ? quoted(name) : 'A person'} ${verdict} it${how}${note ? `: ${quoted(note, 200)}` : ''}.`;
  if (!person.remembered) return answer;
  const { reach, covers } = rememberedWords(person.remembered);
  return `${answer} The approval is remembered ${reach}, and covers ${quoted(covers, 150)}.`;
}
