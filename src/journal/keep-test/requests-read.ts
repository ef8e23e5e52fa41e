// The requests that a kept test needs. A policy is shared, so they hold no more of the user's words than a rule reads.
import { askedAction, type JournalRecord } from '../../core/journal/record';
import { History } from '../../core/policy/history';
import { readsRequests } from '../../core/policy/requests';
import { nodesOf } from '../../core/policy/walk';
import { type JournalSource, recordsWhere } from '../search/source';
import { ORIGINS_POLICY, RunOrigins } from '../../policy/origins';
import { soughtValues } from '../../policy/replay/sought-values';
import type { RulesMet } from './earlier-calls';

/** Each value that a rule found in a request, by itself, and then the last request if a rule reads that. */
export async function requestsRead(source: JournalSource, record: JournalRecord, met: RulesMet[]): Promise<string[]> {
  const readers = met.flatMap(({ policy, rules }) =>
    rules
      .flatMap(({ condition }) => nodesOf(condition, 'history').filter(readsRequests))
      .map((term) => ({ policy, term })),
  );
  if (readers.length === 0) return [];
  const { run } = record.action;
  const history = new History(ORIGINS_POLICY);
  const { chunks } = await source.snapshot();
  for await (const records of recordsWhere(source, chunks, ({ runs }) => run !== undefined && runs.includes(run))) {
    for (const each of records) if (each.action.run === run) history.addRequests(each, each.seq);
  }
  const origins = new RunOrigins(history, record, record.seq);
  const found = readers
    .flatMap(({ policy, term }) => soughtValues(policy, term, askedAction(record), record.decision.time) ?? [])
    .filter((value) => origins.of(value).from === 'user');
  const values = [...new Set(found.map(String))];
  if (!readers.some(({ term }) => term.gives === 'request')) return values;
  const { text, mayBeStale } = origins.request();
  return text === undefined || mayBeStale ? [] : [...values, text];
}
