import type { JournalRecord } from '../../../core/journal/record';
import { findingAbout } from '../../../journal/findings/named';
import type { CheckResult } from '../../../journal/findings/result';
import { useJournal } from '../../journal-store';
import { chainJob, damage } from './check-store';

/** The last check of the shown journal, if it is on show or was kept for its findings. */
export function useLastResult(): CheckResult | undefined {
  const job = chainJob.useState();
  const stored = damage.useValue();
  const own = useJournal(({ opened }) => opened === undefined);
  return job.stage === 'done' ? job.result : own ? stored?.result : undefined;
}

/** What the last check of the shown journal says against a record, or undefined if no finding names it. */
export function useFinding(record: JournalRecord): string | undefined {
  const result = useLastResult();
  return result && findingAbout(result, record);
}
