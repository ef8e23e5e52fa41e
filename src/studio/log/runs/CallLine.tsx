import { FilePen, FileText, Globe, type LucideIcon, Search, SquareTerminal, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JournalRecord } from '../../../core/journal/record';
import { isUntimed, timeOf } from '../../../journal/search/summary-columns';
import { isErrorAnswer } from '../../../policy/error-answers';
import { type CallWords, recordWords } from '../../../policy/explain/call-words';
import { textOf } from '../../../policy/explain/preview';
import { Badge, EffectBadge, OutcomeBadge, VerdictBadge } from '../../kit/Badge';
import { Time } from '../../kit/Time';
import { UserText } from '../../kit/UserText';
import { hrefTo, useRoute } from '../../route';
import { formatLength } from './run-words';

const ICONS: Record<CallWords['kind'], LucideIcon> = {
  command: SquareTerminal,
  file: FilePen,
  search: Search,
  address: Globe,
  other: Wrench,
};

/** A quicker call's duration is not worth a reader's eye. */
const SLOW_MS = 1000;

interface CallLineProps {
  record: JournalRecord;
  /** Stands in place of the call's own words. */
  shown?: string;
  /** It matches the filter. */
  marked?: boolean;
  /** A second line. */
  children?: ReactNode;
}

/** A call on one line, which opens its record. */
export function CallLine({ record, shown, marked, children }: CallLineProps) {
  const { action, decision, person, outcome, seq } = record;
  const isOpen = useRoute().record === seq;
  const { kind, verb, object } = recordWords(record);
  const Icon = kind === 'file' && /^(?:read|list)$/.test(verb) ? FileText : ICONS[kind];
  const effect = person?.decision?.effect === 'block' ? 'block' : person ? 'allow' : decision.effect;
  return (
    <a
      className={`call-line ${marked ? 'marked' : ''}`}
      href={hrefTo({ record: seq })}
      aria-current={isOpen || undefined}
    >
      <Icon aria-hidden />
      <span className="call-line-words truncate">
        {marked && <span className="visually-hidden">Matches: </span>}
        {kind !== 'command' && <UserText className="call-line-tool">{`${textOf(action.operation)} `}</UserText>}
        <UserText className={`mono ${kind === 'other' ? 'muted' : ''}`}>{shown ?? object}</UserText>
      </span>
      <span className="call-line-end bar small muted numeric">
        {person && <VerdictBadge verdict={person.verdict} />}
        {effect !== 'allow' && <EffectBadge imported={record.imported} effect={effect} />}
        {outcome.status !== 'ok' &&
          (outcome.status !== 'not-sent' || (effect !== 'block' && person?.verdict !== 'refused')) && (
            <OutcomeBadge status={outcome.status} />
          )}
        {isErrorAnswer(outcome) && (
          <Badge tone="bad" bare title="It is recorded as ok, though its answer reads as an error">
            error answer
          </Badge>
        )}
        <span className="call-line-time bar">
          {Number(outcome.ms) >= SLOW_MS && <span>took {formatLength(Number(outcome.ms))}</span>}
          {!isUntimed(record) && <Time value={timeOf(record)} form="clock" />}
        </span>
        <span>#{seq}</span>
      </span>
      {children && <span className="call-line-note clamp muted small">{children}</span>}
    </a>
  );
}
