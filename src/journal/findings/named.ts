// Which records a check's findings name, for marking them where they are shown.
import type { JournalRecord } from '../../core/journal/record';
import type { CheckResult } from './result';
import { at, fingerprint } from './rows';

/** What the check says against a record, or undefined if no finding names it. */
export function findingAbout({ named, findings }: CheckResult, record: JournalRecord): string | undefined {
  const hash = fingerprint(record.hash);
  for (let index = 0; named && (index = named.claimed.indexOf(record.seq, index)) !== -1; index++) {
    if (named.hash[index] !== hash) continue;
    return findings[at(named.finding, index)]?.text ?? 'A finding past the first 1,000 names this record.';
  }
  return findings.find(
    ({ kind, policy, seq, last = seq }) =>
      policy === record.policy.hash ||
      (kind !== 'missing' && seq !== undefined && last !== undefined && seq <= record.seq && record.seq <= last),
  )?.text;
}
