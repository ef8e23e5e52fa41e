import { isObject } from '../call/json';
import type { JournalRecord } from './record';

const decoder = new TextDecoder();

/** Whether a parsed line has the members that every reader relies on. It says nothing about the hash. */
export function isRecord(value: unknown): value is JournalRecord {
  if (!isObject(value)) return false;
  const { action, decision, outcome, policy } = value;
  return (
    Number.isSafeInteger(value.seq) &&
    typeof value.time === 'string' &&
    typeof value.hash === 'string' &&
    typeof value.prev === 'string' &&
    Array.isArray(value.webhooks) &&
    isObject(action) &&
    typeof action.operation === 'string' &&
    typeof action.agent === 'string' &&
    typeof action.service === 'string' &&
    isObject(decision) &&
    typeof decision.effect === 'string' &&
    Array.isArray(decision.tried) &&
    isObject(outcome) &&
    typeof outcome.status === 'string' &&
    isObject(policy) &&
    typeof policy.hash === 'string'
  );
}

/** Undefined if the line is not a record. Readers pass such lines over; the check reports them. */
export function parseRecord(line: string): JournalRecord | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The readable records in a run of whole lines. */
export function* recordsIn(bytes: Uint8Array): Generator<JournalRecord> {
  for (const line of decoder.decode(bytes).split('\n')) {
    const record = line === '' ? undefined : parseRecord(line);
    if (record) yield record;
  }
}
