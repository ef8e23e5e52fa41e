import type { JournalRecord } from '../../core/journal/record';
import { isUntimed, timeOf } from '../../journal/search/summary-columns';
import { Time } from '../kit/Time';

export function CallTime({ record }: { record: JournalRecord }) {
  if (!isUntimed(record)) return <Time value={timeOf(record)} />;
  return (
    <span className="muted small" title={`Its transcript gives no time. It was imported at ${record.time} (UTC).`}>
      no time of its own
    </span>
  );
}
