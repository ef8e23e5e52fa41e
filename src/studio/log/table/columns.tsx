import { type LucideIcon, PencilLine, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDuration } from '../../../core/call/wording';
import { type JournalRecord, lastDecision } from '../../../core/journal/record';
import { readPath, valuesAt } from '../../../journal/search/argument-path';
import { columnTerm, valueTerm } from '../../../journal/search/edit';
import { policyLabel, projectName } from '../../../journal/search/fields';
import { lastValues, type Place, readPlace, spellPlace } from '../../../journal/search/place';
import { recordWords } from '../../../policy/explain/call-words';
import { whyLine } from '../../../policy/explain/record-sentences';
import { type Column, isUntimed, timeOf } from '../../../journal/search/summary-columns';
import { EffectBadge, OutcomeBadge, VerdictBadge } from '../../kit/Badge';
import { PathText, UserText } from '../../kit/UserText';
import { CallTime } from '../CallTime';
import { useFinding } from '../check/check-store';
import { preview, previewMembers, textOf } from '../../../policy/explain/preview';
import { CLOCK_BADGE, isTimeSetBack, TIME_SET_BACK } from '../time-set-back';

/** A column's least width in pixels, and its share of any room left over. */
type Width = [least: number, share: number];

type Reader = (record: JournalRecord) => string | undefined;

export interface LogColumn {
  /** The key in `FIXED_COLUMNS`, or what `columnId` gives. */
  id: string;
  title: string;
  width: Width;
  show: (record: JournalRecord) => ReactNode;
  /** About how many pixels a cell needs, or 0 if it is empty. */
  measure?: (record: JournalRecord) => number;
  /** The filter term for the calls that have the same value here. */
  term?: Reader;
  /** For the column of an argument, a label or a value in the answer. */
  place?: Place;
}

const ARGUMENT_PREFIX = 'argument:';
export const DEFAULT_COLUMNS = ['seq', 'time', 'decision', 'operation', 'arguments', 'agent', 'verdict', 'outcome'];

const text = (value: unknown, className?: string) => <UserText className={className}>{textOf(value)}</UserText>;

/** An estimate that suits names at 13px, with the cell's padding. */
const widthOf = (value: unknown) => (textOf(value) === '' ? 0 : 16 + Math.ceil(7.2 * textOf(value).length));

/** A column whose value the filter has a field for. */
function field(id: Column, title: string, width: Width, read: Reader): LogColumn {
  return {
    id,
    title,
    width,
    show: (record) => text(read(record)),
    measure: (record) => widthOf(read(record)),
    term: (record) => {
      const value = read(record);
      return typeof value === 'string' ? columnTerm(id, value) : undefined;
    },
  };
}

export const FIXED_COLUMNS: LogColumn[] = [
  { id: 'seq', title: '#', width: [64, 0], show: (record) => <RecordNumber record={record} /> },
  { id: 'time', title: 'Time', width: [132, 0], show: (record) => <CallTime record={record} /> },
  {
    id: 'utc',
    title: 'Time (UTC)',
    width: [196, 0],
    show: (record) =>
      isUntimed(record) ? (
        <CallTime record={record} />
      ) : (
        <span className="numeric">{new Date(timeOf(record)).toJSON()}</span>
      ),
  },
  {
    ...field('decision', 'Decision', [100, 0], ({ decision }) => decision.effect),
    show: decisionOf,
    measure: undefined,
  },
  field('operation', 'Operation', [84, 0], ({ action }) => action.operation),
  {
    id: 'arguments',
    title: 'Arguments',
    width: [220, 6],
    show: (record) => withChange(record, <CallCell record={record} />),
  },
  field('agent', 'Agent', [56, 0], ({ action }) => action.agent),
  field('service', 'Service', [64, 0], ({ action }) => action.service),
  field('via', 'Via', [40, 0], ({ action }) => action.via),
  field('project', 'Project', [64, 0], ({ action: { cwd } }) =>
    typeof cwd === 'string' ? projectName(cwd) : undefined,
  ),
  field('cwd', 'Directory', [76, 2], ({ action }) => action.cwd),
  {
    id: 'labels',
    title: 'Labels',
    width: [140, 3],
    measure: ({ action: { labels } }) => widthOf(labels),
    show: ({ action: { labels } }) => labels && text(previewMembers(labels), 'mono muted'),
  },
  field('run', 'Run', [96, 1], ({ action }) => action.run),
  field('by', 'Decided by', [88, 0], ({ decision }) => decision.by),
  field('rule', 'Rule', [160, 3], ({ decision }) => decision.rule?.text),
  { id: 'why', title: 'Why', width: [200, 5], show: (record) => text(whyLine(record)) },
  field('policy', 'Policy', [150, 1], ({ policy }) => policyLabel(policy)),
  {
    ...field('verdict', 'Verdict', [64, 0], ({ person }) => person?.verdict),
    measure: ({ person }) =>
      person ? 22 + widthOf(person.verdict) + (person.name ? widthOf(`by ${textOf(person.name)}`) - 16 : 0) : 0,
    show: ({ person }) =>
      person && (
        <>
          <VerdictBadge verdict={person.verdict} /> {person.name && text(`by ${textOf(person.name)}`, 'muted small')}
        </>
      ),
  },
  field('approver', 'Approver', [76, 0], ({ person }) => person?.name),
  {
    ...field('outcome', 'Outcome', [84, 0], ({ outcome }) => outcome.status),
    measure: undefined,
    show: ({ outcome }) => <OutcomeBadge status={outcome.status} />,
  },
  { id: 'answers', title: 'Answer', width: [160, 4], show: ({ outcome: { answer } }) => text(answer, 'mono muted') },
  {
    id: 'took',
    title: 'Took',
    width: [72, 0],
    show: ({ outcome: { ms } }) => ms !== undefined && <span className="numeric">{formatDuration(ms)}</span>,
  },
  {
    id: 'webhooks',
    title: 'Webhooks',
    width: [88, 0],
    show: ({ webhooks }) => text(webhooks.join(', ')),
    measure: ({ webhooks }) => widthOf(webhooks.join(', ')),
  },
];

const TIME_SET_BACK_CELLS = new Map<string, ReactNode>([
  ['decision', CLOCK_BADGE],
  ['arguments', TIME_SET_BACK],
  ['why', TIME_SET_BACK],
  ['by', null],
  ['outcome', null],
]);

export function cellOf({ id, show }: LogColumn, record: JournalRecord): ReactNode {
  return isTimeSetBack(record) && TIME_SET_BACK_CELLS.has(id) ? TIME_SET_BACK_CELLS.get(id) : show(record);
}

/** The chosen columns in a fixed order, with those that have a place after the operation. */
export function columnsFor(ids: string[]): LogColumn[] {
  const ofPlaces = ids.flatMap((id) => placeColumn(id) ?? []);
  return FIXED_COLUMNS.flatMap((column) => [
    ...(ids.includes(column.id) || column.id === 'seq' ? [column] : []),
    ...(column.id === 'operation' ? ofPlaces : []),
  ]);
}

/** `argument:amount`, `answer.amount` or `label.ticket` */
export function columnId(place: Place): string {
  return (place.root === 'arguments' ? ARGUMENT_PREFIX : '') + spellPlace(place);
}

export function placeOfColumn(id: string): Place | undefined {
  if (id.startsWith(ARGUMENT_PREFIX)) {
    const path = readPath(id.slice(ARGUMENT_PREFIX.length));
    return path && { root: 'arguments', path };
  }
  const place = readPlace(id);
  return place?.root === 'arguments' ? undefined : place;
}

function placeColumn(id: string): LogColumn | undefined {
  const place = placeOfColumn(id);
  if (!place) return undefined;
  const values = (record: JournalRecord) => lastValues(record, place);
  const shown = (found: unknown[]) => (found.length === 0 ? '' : preview(found.length === 1 ? found[0] : found));
  return {
    id,
    title: spellPlace(place),
    place,
    width: [104, 1],
    show: (record) => {
      const now = shown(values(record));
      const cell = text(now, 'mono');
      const changed = place.root === 'arguments' && now !== shown(valuesAt(record.action.arguments, place.path));
      return changed ? withChange(record, cell) : cell;
    },
    term: (record) => {
      const [value] = values(record);
      return value === undefined || typeof value === 'object' ? undefined : valueTerm(place, value);
    },
  };
}

function RecordNumber({ record }: { record: JournalRecord }) {
  const finding = useFinding(record);
  if (finding === undefined) return <span className="muted numeric">{record.seq}</span>;
  return (
    <span className="has-finding numeric">
      {record.seq}
      <CellIcon icon={TriangleAlert} says={`The check has a finding: ${finding}`} />
    </span>
  );
}

function decisionOf(record: JournalRecord): ReactNode {
  const blockedAfterAll = record.decision.effect !== 'block' && lastDecision(record).effect === 'block';
  return (
    <>
      <EffectBadge imported={record.imported} effect={blockedAfterAll ? 'block' : record.decision.effect} />
      {blockedAfterAll && <span className="muted small"> 2nd</span>}
    </>
  );
}

function withChange({ person }: JournalRecord, cell: ReactNode): ReactNode {
  return (
    <>
      {person?.arguments !== undefined && <CellIcon icon={PencilLine} says="Changed by the approver" />}
      {cell}
    </>
  );
}

function CellIcon({ icon: Icon, says }: { icon: LucideIcon; says: string }) {
  return (
    <span className="cell-icon muted" role="img" title={says}>
      <Icon aria-hidden />
    </span>
  );
}

/** A call's arguments on one line: a command as a command, and a path as a path. */
function CallCell({ record }: { record: JournalRecord }) {
  const { kind, object } = recordWords(record);
  if (kind === 'file') return <PathText>{object}</PathText>;
  return <UserText className={`mono ${kind === 'other' ? 'muted' : `call-${kind}`}`}>{object}</UserText>;
}
