import { Route } from 'lucide-react';
import { useMemo, useState } from 'react';
import { counted, formatDuration } from '../../../core/call/wording';
import { lastArguments } from '../../../journal/search/argument-path';
import { columnTerm } from '../../../journal/search/edit';
import type { JournalRecord } from '../../../core/journal/record';
import { verdictSentence } from '../../../policy/explain/record-sentences';
import { timeOf } from '../../../journal/search/summary-columns';
import type { JobControl } from '../../../jobs/runner';
import { OutcomeBadge } from '../../kit/Badge';
import { Empty } from '../../kit/Card';
import { Time } from '../../kit/Time';
import { UserText } from '../../kit/UserText';
import { hrefTo } from '../../route';
import { DecisionBadge } from '../DecisionBadge';
import { hrefToMatches } from '../filter/filter-links';
import { previewMembers, textOf } from '../../../policy/explain/preview';
import { Listing } from '../../../jobs/search/listing';
import { Search } from '../../../jobs/search/search';
import { useLoaded } from '../use-loaded';
import { useView } from '../view-store';
import './timeline.css';

/** Of a longer run, this many calls around the open one are drawn. */
const MOST_CALLS = 100;

export function RunExcerpt({ record }: { record: JournalRecord }) {
  const { run } = record.action;
  if (typeof run === 'string') return <Timeline key={run} run={run} seq={record.seq} />;
  return (
    <Empty icon={Route} title="This call is not part of a run">
      Its agent named none. To see the calls around it, filter by the agent and narrow the time.
    </Empty>
  );
}

function Timeline({ run, seq }: { run: string; seq: number }) {
  const chunks = useView((view) => view.chunks);
  const [search] = useState(() => {
    const any = [{ test: 'exactly', text: run } as const];
    return new Search({ summary: [{ kind: 'column', column: 'run', negated: false, any }], line: [] });
  });
  const { value, failure } = useLoaded(
    useMemo(
      () => async (control: JobControl) => {
        await search.run(chunks, control);
        const listing = new Listing(search.matches(chunks));
        const start = Math.max(0, Math.min((await listing.placeOf(seq)) - MOST_CALLS / 2, listing.count - MOST_CALLS));
        const entries = await listing.read(start, start + MOST_CALLS);
        const records = entries.flatMap(({ record }) => record ?? []).reverse();
        return { count: listing.count, records: records.sort((a, b) => timeOf(a) - timeOf(b)) };
      },
      [search, chunks, seq],
    ),
  );
  if (!value) return <p className="muted">{failure ?? 'Finding its calls…'}</p>;

  const { count, records } = value;
  // A transcript without times gives every call the time of its import, which says nothing.
  const timed = records.every(({ action }) => action.time !== undefined);
  const start = Math.min(...records.map(timeOf));
  const length = Math.max(...records.map((record) => timeOf(record) + waited(record) + took(record))) - start;
  const share = (ms: number) => `${(100 * ms) / (length || 1)}%`;

  return (
    <>
      <p>
        Run{' '}
        <a href={hrefToMatches(columnTerm('run', run))} title="List only this run">
          <UserText>{textOf(run)}</UserText>
        </a>{' '}
        has {counted(count, 'call')}.{count > records.length && ` These are the ${records.length} around this one.`}
        {timed && (
          <>
            {' '}
            From <Time value={start} />, over {formatDuration(length)}.
          </>
        )}
      </p>
      <ol className="timeline">
        {records.map((record, index) => (
          <li key={index}>
            <a href={hrefTo({ record: record.seq })} aria-current={record.seq === seq || undefined}>
              <span className="timeline-head">
                <DecisionBadge imported={record.imported} effect={record.decision.effect} />
                <UserText className="truncate">{textOf(record.action.operation)}</UserText>
                <span className="grow" />
                {record.outcome.status !== 'ok' && <OutcomeBadge status={record.outcome.status} />}
                <span className="muted small numeric">
                  {timed && `+${formatDuration(timeOf(record) - start)} · `}#{record.seq}
                </span>
              </span>
              <UserText className="mono muted truncate">{previewMembers(lastArguments(record))}</UserText>
              {record.person && <UserText className="small">{textOf(verdictSentence(record.person))}</UserText>}
              {timed && (
                <span className="timeline-track" style={{ paddingLeft: share(timeOf(record) - start) }} aria-hidden>
                  {record.person && <i className="waited" style={{ flex: waited(record) }} />}
                  <i style={{ flex: took(record) }} />
                  <span style={{ flex: start + length - timeOf(record) - waited(record) - took(record) }} />
                </span>
              )}
            </a>
          </li>
        ))}
      </ol>
    </>
  );
}

function waited({ person }: JournalRecord): number {
  return Number(person?.ms) || 0;
}

function took({ outcome }: JournalRecord): number {
  return Number(outcome.ms) || 0;
}
