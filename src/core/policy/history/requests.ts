// What the user wrote in each run. Every decided call counts here, whether or not it was sent, so the order is that of
// decisions and not of tickets.
import type { Action } from '../../call/action';
import type { Decision } from '../../call/decision';
import type { Masked } from '../../call/masked';
import { askedAction, type Draft } from '../../journal/record';
import { keysIn, type Phrase, phraseOf, type Words, wordsOf } from '../../text/words';
import type { HistoryResult } from '../history';
import { type HiddenReason, hiddenReasonAt } from '../lookup';
import { once } from '../once';
import type { Policy } from '../policy';
import { readsRequests } from '../requests';
import type { Entry } from './entries';
import { type HistoryKey, keyOf, millisecondsOf } from './keys';
import { TextIndex } from './text-index';

/** The requests that came with one call, as its record keeps them. */
export interface CallRequests {
  texts: { text: string; hidden?: HiddenReason }[];
  /** As `Action.requestsLost`. Under a policy without `keep requests`, any number may have come. */
  lost?: 'earlier' | 'last' | 'not-kept';
}

const TURN = 2 ** -20;

/** A call's place among decisions. `seq` is its record's, for a decision that does not say what was sealed. */
export function orderOf({ sealed, turn = 0 }: Pick<Decision, 'sealed' | 'turn'>, seq = Infinity): number {
  return (sealed ?? seq - 1) + turn * TURN;
}

/** Undefined if it is known that none came. In a damaged record, a member can be of any type. */
export function requestsOf(stored: Masked<Action>): CallRequests | undefined {
  const { requests, requestsLost } = stored.value;
  if (!Array.isArray(requests)) return { texts: [], lost: 'not-kept' };
  if (requests.length === 0) return requestsLost && { texts: [], lost: 'last' };
  const texts = requests.map((text, at) => ({
    text: typeof text === 'string' ? text : '',
    hidden: hiddenReasonAt(stored, ['requests', at]),
  }));
  return { texts, lost: requestsLost };
}

/** What one call, pending or with the record `seq`, adds to the terms that read requests. */
export function requestEntriesOf(policy: Policy, draft: Draft, seq = Infinity): Entry[] {
  const terms = policy.terms.filter(readsRequests);
  const stored = terms.length > 0 ? askedAction(draft) : undefined;
  const requests = stored && requestsOf(stored);
  if (!requests) return [];
  const { decision, imported } = draft;
  // Such a call has no turn on record, and must not take the place of a call that has.
  const order = orderOf(requests.lost === 'not-kept' && !imported ? { ...decision, turn: 0.5 } : decision, seq);
  const time = millisecondsOf(decision.time);
  return terms.flatMap((term): Entry | [] => {
    const key = keyOf(term, stored, { imported: imported !== undefined, time, ticket: decision.seen, seq, order });
    return key ? { ...key, counting: 'certain', amount: 0, requests } : [];
  });
}

const wordsIn = once(({ texts }: CallRequests): Words[] =>
  texts.map(({ text, hidden }) => wordsOf(text, hidden === 'cut')),
);

/** Why these requests may hold a value that is not to be seen in them. */
function doubtIn({ texts, lost }: CallRequests): Partial<HistoryResult> | undefined {
  if (lost === 'not-kept') return { most: Infinity, absent: lost };
  const flaw = texts.find(({ hidden }) => hidden)?.hidden;
  return flaw || lost ? { most: Infinity, flaw } : undefined;
}

/** The latest of one call's requests, which a rule may read only if there is no `most`. `seq` is the number of its record. */
export function lastRequest({ texts, lost }: CallRequests, seq: number): HistoryResult {
  const last = texts.at(-1);
  if (lost === 'not-kept') return { total: 0, most: Infinity, absent: lost };
  const found = last && { call: { value: { answer: last.text }, masked: [], cut: [] }, seq };
  if (!last || lost === 'last') return { total: 0, most: Infinity, found };
  return last.hidden ? { total: 0, most: Infinity, flaw: last.hidden, found } : { total: 1, found };
}

/** The key of the requests that `doubtIn` has a doubt about. No piece of a text is spelt like this. */
const IN_DOUBT = 'in doubt';
const CHARACTERS_A_STEP = 64;

/** Whether one call's requests hold the phrase. */
export function searchRequests(requests: CallRequests, phrase: Phrase): HistoryResult {
  const holds = wordsIn(requests).some(
    (words) => phrase.keys.every((key) => keySetOf(words).has(key)) && phrase.isIn(words),
  );
  const steps = requests.texts.reduce((sum, { text }) => sum + 1 + text.length / CHARACTERS_A_STEP, 0);
  return holds ? { total: 1, steps } : { total: 0, steps, ...doubtIn(requests) };
}

const keySetOf = once((words: Words) => new Set(keysIn(words)));

const groupOf = ({ term, who, run }: HistoryKey) => `${term}${who}\t${run}`;
const before = ({ order = Infinity }: HistoryKey) => order - TURN / 4;

export class RequestHistory {
  private readonly index = new TextIndex(({ requests }) =>
    requests ? [...wordsIn(requests).flatMap(keysIn), ...(doubtIn(requests) ? [IN_DOUBT] : [])] : [],
  );

  add(entry: Entry): void {
    this.index.add(groupOf(entry), entry);
  }

  dropFrom(entry: Entry): void {
    this.index.dropFrom(groupOf(entry), entry);
  }

  /** How many of the run's calls before this one came with requests, or may have. */
  count(key: HistoryKey): number {
    return this.index.count(groupOf(key), before(key));
  }

  /** The last of those. */
  latest(key: HistoryKey): Entry | undefined {
    const [latest] = this.index.upTo(groupOf(key), before(key));
    return latest;
  }

  search(key: HistoryKey, value: string | number): HistoryResult {
    const phrase = phraseOf(value);
    const rarest = phrase.keys
      .map((each) => ({ each, count: this.index.count(groupOf(key), before(key), each) }))
      .reduce((a, b) => (b.count < a.count ? b : a)).each;
    let steps = 0;
    for (const { requests, seq } of this.index.upTo(groupOf(key), before(key), rarest)) {
      const result = requests && searchRequests(requests, phrase);
      steps += result?.steps ?? 0;
      if (result?.total) return { total: 1, found: { seq }, steps };
    }
    const [doubtful] = this.index.upTo(groupOf(key), before(key), IN_DOUBT);
    return { total: 0, steps, ...(doubtful?.requests && doubtIn(doubtful.requests)) };
  }
}
