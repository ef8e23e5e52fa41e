// A record in plain sentences. They quote users' text as it is: whoever shows them must make it safe for that place.
// Nothing here throws on a damaged record.
import type { Outcome, Person } from '../../core/call/action';
import type { Decision } from '../../core/call/decision';
import { isObject, listOf } from '../../core/call/json';
import { formatDuration } from '../../core/call/wording';
import type { Draft } from '../../core/journal/record';
import { concernTexts, hasMoreConcerns, rememberedText } from './concern-words';

const DONE = new Map([
  ['allow', 'Allowed'],
  ['ask', 'Held for a person'],
  ['block', 'Blocked'],
]);

/** The decision, what the person said, and what came of the call. */
export function whySentences(record: Draft): string[] {
  return [
    ...(record.imported ? [importedSentence(record.imported)] : []),
    ...decisionSentences(record.decision, Boolean(record.imported)),
    ...concernSentences(record.decision),
    ...(record.person ? personSentences(record.person) : []),
    ...outcomeSentences(record.outcome),
  ];
}

/** Why the call was allowed or not, on one line. */
export function whyLine({ decision, person, imported }: Pick<Draft, 'decision' | 'person' | 'imported'>): string {
  const sentences = decisionSentences(decision, Boolean(imported));
  if (person) sentences.push(verdictSentence(person));
  if (person?.decision?.effect === 'block') sentences.push(...secondDecisionSentences(person.decision));
  return oneLine(sentences);
}

/** One decision's reason, on one line. */
export function decisionLine(decision: Decision): string {
  return oneLine(decisionSentences(decision));
}

export function decisionSentences(decision: Decision, observed = false): string[] {
  const done = DONE.get(decision.effect) ?? `Decided "${quote(decision.effect)}"`;
  const sentences = [`${observed ? `Would have been ${lowerFirst(done)}` : done} ${ground(decision)}`];
  // A rule's text usually has its reason in it already.
  if (typeof decision.because === 'string' && !sentences.join().includes(decision.because)) {
    sentences.push(`Reason: ${decision.because}`);
  }
  if (decision.error !== undefined) {
    const what = decision.by === 'guard' ? 'The call could not be made' : 'The condition could not be worked out';
    sentences.push(`${what}: ${quote(decision.error)}`);
  }
  if (decision.unknown !== undefined) sentences.push(quote(decision.unknown));
  const values = isObject(decision.values) ? Object.entries(decision.values) : [];
  if (values.length > 0) {
    sentences.push(`Here ${values.map(([term, value]) => `${term} = ${json(value)}`).join(', ')}`);
  }
  const reasons = listOf(decision.proofs).flatMap((proof) => listOf(isObject(proof) ? proof.reasons : []));
  if (reasons.length > 0) sentences.push(`Proved because ${reasons.map(quote).join('; ')}`);
  return sentences.map(ended);
}

/** None if the deciding rule says it all. */
function concernSentences(decision: Decision): string[] {
  return hasMoreConcerns(decision) ? [ended(`It was asked about for this: ${concernTexts(decision).join('; ')}`)] : [];
}

export function personSentences(person: Person): string[] {
  return [
    verdictSentence(person),
    ...(isObject(person.remembered) ? [`The approval is remembered ${rememberedText(person.remembered)}.`] : []),
    ...(person.note ? [`Their note: “${quote(person.note)}”`] : []),
    ...(person.decision ? secondDecisionSentences(person.decision) : []),
  ];
}

export function verdictSentence({ verdict, name, ms, arguments: changed }: Person): string {
  if (verdict === 'timed-out') return `No one answered${lasting(' within', ms)}.`;
  if (verdict === 'approved-earlier') return 'No one was asked, because an earlier approval covered it.';
  if (verdict === 'handed-over')
    return "The question was handed to the agent's own prompt, whose answer is not known here.";
  const who = name ? quote(name) : 'A person';
  const how = changed === undefined ? '' : ' with changed arguments';
  return `${who} ${quote(verdict)} it${how}${lasting(' after', ms)}.`;
}

export function outcomeSentences({ status, ms, note }: Outcome): string[] {
  const said = new Map([
    ['ok', `The service answered${lasting(' in', ms)}`],
    ['error', `The service answered with an error${lasting(' in', ms)}`],
    ['not-sent', 'The call was not sent'],
    ['unknown', 'The call was let through, and what came of it is unknown'],
  ]);
  return [said.get(status) ?? `The outcome is "${status}"`, ...(note ? [quote(note)] : [])].map(ended);
}

export function importedSentence({ file }: NonNullable<Draft['imported']>): string {
  return `This call was imported from ${quote(file)}: it was observed, not enforced.`;
}

/** An approved call is decided again, and only `block` stops it then. */
function secondDecisionSentences(decision: Decision): string[] {
  if (decision.effect !== 'block') return ['Decided again after the approval, and nothing blocked it.'];
  const [first = '', ...rest] = decisionSentences(decision);
  return [`Decided again after the approval, it was ${lowerFirst(first)}`, ...rest];
}

function ground({ by, rule }: Decision): string {
  if (rule) return `by line ${quote(rule.line)}: ${quote(rule.text).replace(/\r?\n\s*/g, ' ')}`;
  if (by === 'default') return 'by default, as no rule applied';
  return by === 'guard' ? 'before any rule was tried' : 'by the policy';
}

function lasting(word: string, ms: unknown): string {
  return typeof ms === 'number' ? `${word} ${formatDuration(ms)}` : '';
}

function quote(value: unknown): string {
  return typeof value === 'string' ? value : json(value);
}

function json(value: unknown): string {
  try {
    return value === undefined ? '?' : JSON.stringify(value);
  } catch {
    return '(nested too deep to show)';
  }
}

function ended(sentence: string): string {
  return /[.!?]$|because ".*[.!?]"$/.test(sentence) ? sentence : `${sentence}.`;
}

function lowerFirst(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

function oneLine(sentences: string[]): string {
  return sentences.join(' ').replace(/[\r\n]+/g, ' ');
}
