import type { Decision } from '../../core/call/decision';
import { callsInRecord, type JournalRecord, lastDecision } from '../../core/journal/record';
import { ensure } from '../../core/policy/once';
import { placeInRun, type RunPlace } from '../requests';
import { outcomeOf } from './amounts';
import { operationOf, quote } from './quote';
import { RecordNumbers } from './record-numbers';

/**
 * `unanswered`: held for a person, and ended with no verdict. `hindered`: allowed or approved, and yet not sent.
 * An imported call was never stopped, whatever its decision.
 */
export type ExceptionKind =
  'blocked' | 'timed-out' | 'unanswered' | 'hindered' | 'unknown' | 'imported-block' | 'imported-unknown';

interface ExceptionGroup {
  operation: string;
  reason: string;
  calls: number;
  records: RecordNumbers;
  /** Of its first call. */
  place?: RunPlace;
}

/** The calls that did not simply go through, grouped by operation and reason. */
export class Exceptions {
  readonly byKind = new Map<ExceptionKind, { calls: number; groups: Map<string, ExceptionGroup> }>();

  add(record: JournalRecord): void {
    const calls = callsInRecord(record);
    for (const [kind, reason] of exceptionsIn(record)) {
      const ofKind = ensure(this.byKind, kind, () => ({ calls: 0, groups: new Map<string, ExceptionGroup>() }));
      const key = { operation: operationOf(record), reason };
      const group = ensure(ofKind.groups, JSON.stringify(key), () => ({
        ...key,
        calls: 0,
        records: new RecordNumbers(),
        place: placeInRun(record),
      }));
      ofKind.calls += calls;
      group.calls += calls;
      group.records.add(record.seq);
    }
  }
}

function* exceptionsIn(record: JournalRecord): Generator<[ExceptionKind, reason: string]> {
  const { decision, person, imported, outcome } = record;
  const last = lastDecision(record);
  if (outcome.outage !== undefined) yield ['blocked', 'no tab answered, so no rule was tried'];
  else if (last.effect === 'block') {
    yield [imported ? 'imported-block' : 'blocked', `${last === decision ? '' : 'After an approval, '}${ground(last)}`];
  }
  if (person?.verdict === 'timed-out') yield ['timed-out', ground(decision)];
  if (decision.effect === 'ask' && !person && !imported) yield ['unanswered', quote(outcome.note ?? ground(decision))];
  const isApproved = person?.verdict === 'approved' || person?.verdict === 'approved-earlier';
  const letThrough = last.effect === 'allow' || (isApproved && last.effect !== 'block');
  if (letThrough && !imported && outcome.status === 'not-sent')
    yield ['hindered', quote(outcome.note ?? 'not recorded')];
  if (outcomeOf(record) === 'unknown') {
    yield [imported ? 'imported-unknown' : 'unknown', quote(outcome.note ?? 'no answer was stored')];
  }
}

function ground({ by, rule, error }: Decision): string {
  if (!rule) return by === 'guard' ? 'the call could not be read, so no rule was tried' : 'the policy’s default';
  return `line ${quote(rule.line)}: ${quote(rule.text)}${error === undefined ? '' : ' (its condition failed)'}`;
}
