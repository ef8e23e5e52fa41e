// The requests that a kept test needs. A policy is shared, so they hold no more of the user's words than a rule reads.
import type { JournalRecord } from '../../core/journal/record';
import { History } from '../../core/policy/history';
import { readsRequests } from '../../core/policy/requests';
import { type JournalSource, recordsWhere } from '../search/source';
import { ORIGINS_POLICY, RunOrigins } from '../../policy/origins';
import { historyReaders, type RuleMet } from './earlier-calls';

/** Each value that a rule found in a request, by itself, and then the last request if a rule reads that. */
export async function requestsRead(source: JournalSource, record: JournalRecord, rules: RuleMet[]): Promise<string[]> {
  const readers = historyReaders(rules, record).filter(({ term }) => readsRequests(term));
  if (readers.length === 0) return [];
  const { run } = record.action;
  const history = new History(ORIGINS_POLICY);
  const { chunks } = await source.snapshot();
  for await (const records of recordsWhere(source, chunks, ({ runs }) => run !== undefined && runs.includes(run))) {
    for (const each of records) if (each.action.run === run) history.addRequests(each, each.seq);
  }
  const origins = new RunOrigins(history, record, record.seq);
  const found = readers.flatMap(({ sought }) => [...sought]).filter((value) => origins.of(value).from === 'user');
  const values = [...new Set(found.map(String))];
  if (!readers.some(({ term }) => term.gives === 'request')) return values;
  const { text, mayBeStale } = origins.request();
  return text === undefined || mayBeStale ? [] : [...values, text];
}
