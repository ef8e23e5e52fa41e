import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../core/call/durations';
import { formatDuration } from '../../../core/call/wording';
import type { RunRow } from '../../../jobs/runs/run-list';
import { requestsIn } from '../../../journal/requests';
import { projectName } from '../../../journal/search/fields';
import { recordWords } from '../../../policy/explain/call-words';
import { textOf } from '../../../policy/explain/preview';
import { UserText } from '../../kit/UserText';

/** A run is known by its first request or, with none, by its first call. */
export function RunTitle({ row: { run, opening } }: { row: RunRow }) {
  if (!opening) return <UserText className="mono">{textOf(run)}</UserText>;
  const [request] = requestsIn(opening);
  if (request?.trim()) return <UserText>{textOf(request).replace(/\s+/g, ' ')}</UserText>;
  const { kind, object } = recordWords(opening);
  return (
    <UserText className="mono">{`${kind === 'command' ? '$' : textOf(opening.action.operation)} ${object}`}</UserText>
  );
}

export const projectsOf = ({ projects }: RunRow) => textOf(Array.from(projects, projectName).join(', '));

/** `40 s`, `12 min`, `3 h 5 min`, `4 days` */
export function formatLength(ms: number): string {
  const minutes = Math.round(ms / MINUTE_MS);
  if (ms < 10 * MINUTE_MS) return formatDuration(ms);
  if (ms >= 2 * DAY_MS) return `${Math.round(ms / DAY_MS)} days`;
  return ms < HOUR_MS ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
