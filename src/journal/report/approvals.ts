import type { Person } from '../../core/call/action';
import { isObject } from '../../core/call/json';
import { formatDuration } from '../../core/call/wording';
import { type JournalRecord, lastDecision } from '../../core/journal/record';
import { ensure } from '../../core/policy/once';
import { rememberedText } from '../../policy/explain/concern-words';
import { placeInRun } from '../requests';
import { localTime } from './local-time';
import { jsonOf, operationOf, quote, quoteJson } from './quote';
import { RecordNumbers } from './record-numbers';

/** A table of more rows than this is a page that no browser prints. The rest get a line of text each. */
export const MOST_APPROVAL_ROWS = 20_000;

const LONGEST_NOTE = 2000;

/** One answer that a person gave. */
export type Approval = ReturnType<typeof approvalOf>;

/** Every call that a person approved or refused, and apart from those, the questions that no one answered afresh. */
export class Approvals {
  readonly rows: Approval[] = [];
  readonly lines: string[] = [];
  /** Those who gave no name are under the empty one. */
  readonly byName = new Map<string, Record<'approved' | 'changed' | 'refused' | 'longestWaitMs', number>>();
  /** By the id of the call at which an approval was given: the calls that it let through unasked. */
  readonly covered = new Map<string, RecordNumbers>();
  /** By that same id, the approvals that were given in this period. */
  readonly given = new Map<string, Approval>();
  approvedEarlier = 0;
  readonly handedOver = new RecordNumbers();

  add(record: JournalRecord, time: number): void {
    const { person } = record;
    if (person?.verdict === 'handed-over') this.handedOver.add(record.seq);
    if (person?.verdict === 'approved-earlier') {
      this.approvedEarlier++;
      for (const id of Array.isArray(person.approvals) ? person.approvals : [person.approval])
        ensure(this.covered, quote(id), () => new RecordNumbers()).add(record.seq);
    }
    if (person?.verdict !== 'approved' && person?.verdict !== 'refused') return;
    const name = typeof person.name === 'string' ? person.name.trim() : '';
    const approval = approvalOf(record, person, name, time);

    const approver = ensure(this.byName, name, () => ({ approved: 0, changed: 0, refused: 0, longestWaitMs: 0 }));
    approver[person.verdict]++;
    if (approval.approved && approval.changes) approver.changed++;
    approver.longestWaitMs = Math.max(approver.longestWaitMs, approval.waitMs ?? 0);

    if (approval.remembered !== undefined) this.given.set(quote(record.id), approval);
    if (this.rows.length < MOST_APPROVAL_ROWS) this.rows.push(approval);
    else this.lines.push(lineOf(approval));
  }
}

const approvalOf = (record: JournalRecord, person: Person, name: string, time: number) => ({
  seq: record.seq,
  time,
  agent: quote(record.action.agent),
  operation: quote(operationOf(record)),
  asked: quoteJson(record.action.arguments),
  place: placeInRun(record),
  approved: person.verdict === 'approved',
  name: name === '' ? undefined : quote(name),
  waitMs: Number.isFinite(person.ms) ? person.ms : undefined,
  note: person.note ? quote(person.note, LONGEST_NOTE) : undefined,
  /** Absent if the arguments went as they were asked for. */
  changes: changesOf(record, person),
  /** What they gave for later calls too. */
  remembered: isObject(person.remembered) ? quote(rememberedText(person.remembered), LONGEST_NOTE) : undefined,
  blockedAfter: person.verdict === 'approved' && lastDecision(record).effect === 'block',
  outcome: quote(record.outcome.status),
});

/** Users' texts are in quotes, so that none can pass for another answer's line. */
function lineOf({
  seq,
  time,
  operation,
  approved,
  name,
  waitMs,
  changes,
  note,
  remembered,
  blockedAfter,
  outcome,
}: Approval): string {
  return [
    `#${seq} ${localTime(time)} ${jsonOf(operation)}`,
    `${approved ? 'approved' : 'refused'} ${name === undefined ? 'with NO NAME' : `by ${jsonOf(name)}`}`,
    waitMs !== undefined && `after ${formatDuration(waitMs)}`,
    changes &&
      `changed ${changes.map(({ name, from, to }) => `${jsonOf(name)}: ${from} → ${to}`).join(', ') || 'a masked or cut value'}`,
    note !== undefined && `note ${jsonOf(note)}`,
    remembered !== undefined && `remembered ${jsonOf(remembered)}`,
    blockedAfter ? 'then blocked' : outcome,
  ]
    .filter(Boolean)
    .join('; ');
}

function changesOf({ action: { arguments: asked } }: JournalRecord, { arguments: sent }: Person) {
  if (sent === undefined) return undefined;
  if (!isObject(asked) || !isObject(sent)) return [{ name: 'arguments', from: quoteJson(asked), to: quoteJson(sent) }];
  const [before, after] = [new Map(Object.entries(asked)), new Map(Object.entries(sent))];
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => jsonOf(before.get(name)) !== jsonOf(after.get(name)))
    .map((name) => ({ name: quote(name), from: quoteJson(before.get(name)), to: quoteJson(after.get(name)) }));
}
