// A receipt's check, in the words that the studio and the command share.
import type { JournalRecord } from '../../core/journal/record';
import { whySentences } from '../../policy/explain/record-sentences';
import { MAY_BE_LOST, requestsIn } from '../requests';
import type { VerifierKey } from '../../core/signing/keys';
import type { ReceiptCheck } from '../../core/signing/receipt';

const CHANGED = {
  record: 'its record does not match its own hash',
  proof: 'its proof does not lead from the record to the signed checkpoint',
  signature: 'the signature on its checkpoint is wrong',
};

/** `2026-12-01 10:00:00 UTC`. A time in any other form stays as it is. */
const plainTime = (time: string) => time.replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d:\d\d)(\.\d+)?Z$/, '$1 $2 UTC');

/** `given` is the key that the reader supplied. */
export function receiptHeadline(check: ReceiptCheck, given?: VerifierKey): string {
  if (check.kind === 'not-genuine') {
    return `The receipt is not genuine: ${CHANGED[check.changed]}. Ask whoever gave it to you for another copy.`;
  }
  const { key, record, checkpoint } = check;
  if (check.kind === 'genuine') {
    return `The receipt is genuine: the key that you gave (${key.fingerprint}) signed record #${record.seq} at ${plainTime(checkpoint.time)}, by the signer's clock.`;
  }
  if (check.kind === 'unchecked') {
    return 'The receipt was not checked, so it proves nothing yet: this browser has no Ed25519 to check its signature with. Update it, or use another.';
  }
  const advice = given
    ? `That is not the key that you gave (${given.fingerprint}).`
    : "Anyone can make a key. Get the verifier key from the journal's keeper by a way that you trust, and give it too.";
  return `The receipt is signed by an unconfirmed key (${key.fingerprint}), so it proves nothing yet. ${advice}`;
}

/** The call, for someone who has never seen a journal. The values are users' text. */
export function callFacts(record: JournalRecord): [label: string, value: string][] {
  const { action, person, outcome } = record;
  const changed: [string, string][] =
    person?.arguments === undefined ? [] : [['Changed to', inWords(person.arguments)]];
  return [
    ['When', action.time ? plainTime(action.time) : `Not known. It was recorded at ${plainTime(record.time)}.`],
    ...requestFacts(record),
    ['What', `The agent ${action.agent} asked the service ${action.service} for ${action.operation}.`],
    ['With', inWords(action.arguments)],
    ...changed,
    ['What happened', whySentences(record).join(' ')],
    ['Answer', outcome.answer === undefined ? 'None was recorded.' : inWords(outcome.answer)],
  ];
}

/** A receipt holds one record, so it cannot show a request that came with an earlier call. */
function requestFacts(record: JournalRecord): [string, string][] {
  const { requests, requestsLost } = record.action;
  if (requests === undefined) return [];
  const facts = requestsIn(record).map((text): [string, string] => ['The user wrote', text]);
  if (requestsLost === 'last') return [...facts, ['Request', MAY_BE_LOST]];
  return facts.length > 0
    ? facts
    : [['Request', 'None since the run’s previous call. This receipt holds no earlier one.']];
}

function inWords(value: unknown): string {
  const plain = (each: unknown) => (typeof each === 'string' ? each : JSON.stringify(each));
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return plain(value);
  return (
    Object.entries(value)
      .map(([name, each]) => `${name}: ${JSON.stringify(each)}`)
      .join(', ') || 'nothing'
  );
}
