import { Bot, ChevronRight, CircleHelp, UserRound } from 'lucide-react';
import { type CSSProperties, useMemo, useState } from 'react';
import { counted } from '../../../core/call/wording';
import type { JournalRecord } from '../../../core/journal/record';
import { type Fold, foldReads, type Line } from '../../../journal/runs/story';
import { textOf } from '../../../policy/explain/preview';
import { LinkButton } from '../../kit/Button';
import { LongText, UserText } from '../../kit/UserText';
import { hrefTo } from '../../route';
import { CallLine } from './CallLine';
import './story.css';

interface StoryProps {
  lines: Line[];
  /** The record that must be among the lines that are drawn. */
  at?: number;
  /** How many lines are drawn at first, and added by each press. */
  page: number;
  /** The records that match the filter. */
  marked?: Set<number>;
  /** Whether reads that follow one another become one line. */
  folds?: boolean;
}

export function Story({ lines, at, page, marked, folds }: StoryProps) {
  const place = useMemo(() => lines.findIndex(({ kind, record }) => kind === 'call' && record.seq === at), [lines, at]);
  const around = () => {
    const start = place < page ? 0 : place - page / 2;
    return { place, start, end: Math.max(start + page, place + page / 2) };
  };
  const [drawn, setDrawn] = useState(around);
  if (place !== drawn.place && place !== -1) {
    setDrawn(place >= drawn.start && place < drawn.end ? { ...drawn, place } : around());
  }
  const { start, end } = drawn;
  const items = useMemo(
    () => foldReads(lines.slice(start, end), ({ seq }) => !folds || marked?.has(seq) === true),
    [lines, start, end, marked, folds],
  );
  const more = (some: Line[], when: string, change: Partial<typeof drawn>) =>
    some.length > 0 && (
      <LinkButton className="story-more" onClick={() => setDrawn({ ...drawn, ...change })}>
        {counted(some.filter(({ kind }) => kind === 'call').length, `${when} call`)}
      </LinkButton>
    );
  // A call can carry several requests, and each line keeps its state while lines are added around it.
  const seen = new Map<string, number>();
  const keyOf = (item: Line | Fold) => {
    const key = `${item.kind} ${(item.kind === 'reads' ? item.records[0] : item.record)?.seq}`;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return `${key} ${seen.get(key)}`;
  };
  return (
    <div className="run-story">
      {more(lines.slice(0, start), 'earlier', { start: Math.max(0, start - page) })}
      <ol>
        {items.map((item) => (
          <li key={keyOf(item)} aria-level={item.depth + 1} style={{ '--depth': item.depth } as CSSProperties}>
            <Item item={item} at={at} marked={marked} />
          </li>
        ))}
      </ol>
      {more(lines.slice(end), 'later', { end: end + page })}
    </div>
  );
}

function Item({ item, at, marked }: { item: Line | Fold } & Pick<StoryProps, 'at' | 'marked'>) {
  switch (item.kind) {
    case 'call':
      return <CallLine record={item.record} marked={marked?.has(item.record.seq)} />;
    case 'reads':
      return <Reads records={item.records} at={at} />;
    case 'request':
      return (
        <div className="story-request with-icon tone-info">
          <UserRound role="img" aria-label="The user wrote" />
          <p>
            <LongText>{item.text}</LongText>
          </p>
          <a className="small muted numeric" href={hrefTo({ record: item.record.seq })}>
            #{item.record.seq}
          </a>
        </div>
      );
    case 'lost request':
      return (
        <p className="story-note bar small tone-warn">
          <CircleHelp aria-hidden /> Some of what the user wrote may be missing from here on.
        </p>
      );
    case 'subagent':
      return (
        <p className="story-note bar small tone-info">
          <Bot aria-hidden /> Subagent <UserText>{textOf(item.name)}</UserText>{' '}
          <span className="muted">{counted(item.calls, 'call')}</span>
        </p>
      );
  }
}

function Reads({ records, at }: { records: JournalRecord[]; at?: number }) {
  const [chosen, setOpen] = useState<boolean>();
  const open = chosen ?? records.some(({ seq }) => seq === at);
  const lines = records.map((record, index) => <CallLine key={index} record={record} />);
  if (records.length === 1) return <div className="story-reads muted">{lines}</div>;
  const tools = [...new Set(records.map(({ action }) => action.operation))].join(', ');
  return (
    <div className="story-reads muted">
      <button type="button" className="run-fold bar" aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight aria-hidden />
        {counted(records.length, 'read')} <UserText className="truncate small">{textOf(tools)}</UserText>
      </button>
      {open && lines}
    </div>
  );
}
