// A quicker `readLine` for a line that is still exactly as it was sealed. Its own bytes are then its body, and only
// the few members that the check reads need be made into values.
import { hasProof } from '../../core/certificate/check-proofs';
import { isRecord } from '../../core/journal/lines';
import type { JournalRecord } from '../../core/journal/record';
import { isOfThisFormat } from '../../core/journal/verify';
import { LF } from '../../core/text/lines';
import { BACKSLASH, CanonicalBytes, Member, OPENING_BRACE, OPENING_BRACKET, QUOTE, UNSURE } from './canonical-bytes';

export interface SealedLine {
  /** As much of it as `checkRecord` reads. */
  record: JournalRecord;
  /** The place of the comma before `"hash"`. With a closing brace there, the line up to it is the body. */
  comma: number;
  /** The place of its LF, or the end of the bytes. */
  end: number;
}

/** A longer line may be past one of `readLine`'s limits. */
const LONGEST = 2 ** 21;
const CR = 13;

const ROOT = new Member('');
const MEMBERS: Member[] = [];

function member(name: string, parent = ROOT, comesLast = false): Member {
  const made = new Member(name, parent, comesLast);
  MEMBERS.push(made);
  return made;
}

const [V, SEQ, PREV, HASH] = [member('v'), member('seq'), member('prev'), member('hash', ROOT, true)];
const [TIME, WEBHOOKS] = [member('time'), member('webhooks')];
const [PERSON, MASKED, CUT] = [member('person'), member('masked'), member('cut')];
const [ACTION, DECISION] = [member('action'), member('decision')];
const [AGENT, OPERATION, SERVICE] = [member('agent', ACTION), member('operation', ACTION), member('service', ACTION)];
const [EFFECT, BY] = [member('effect', DECISION), member('by', DECISION)];
const [TRIED, PROOFS] = [member('tried', DECISION), member('proofs', DECISION)];
const RULE_LINE = member('line', member('rule', DECISION));
const STATUS = member('status', member('outcome'));
const POLICY_HASH = member('hash', member('policy'));

const NO_ITEMS: unknown[] = [];

/** Undefined for any other line, which says nothing about it. */
export function readSealedLine(lines: CanonicalBytes, start: number): SealedLine | undefined {
  const { bytes } = lines;
  for (const each of MEMBERS) each.start = UNSURE;
  const closed = bytes[start] === OPENING_BRACE ? lines.skipValue(start, ROOT, 0) : UNSURE;
  if (closed === UNSURE || closed - start > LONGEST) return undefined;
  const end = bytes[closed] === CR ? closed + 1 : closed;
  if (end < bytes.length && bytes[end] !== LF) return undefined;

  const record = {
    v: valueOf(lines, V),
    seq: valueOf(lines, SEQ),
    prev: valueOf(lines, PREV),
    hash: valueOf(lines, HASH),
    time: emptyLike(bytes, TIME),
    webhooks: emptyLike(bytes, WEBHOOKS),
    person: valueOf(lines, PERSON),
    masked: valueOf(lines, MASKED),
    cut: valueOf(lines, CUT),
    action: { agent: valueOf(lines, AGENT), operation: valueOf(lines, OPERATION), service: emptyLike(bytes, SERVICE) },
    decision: {
      effect: valueOf(lines, EFFECT),
      by: valueOf(lines, BY),
      rule: { line: valueOf(lines, RULE_LINE) },
      tried: emptyLike(bytes, TRIED),
      proofs: emptyLike(bytes, PROOFS),
    },
    outcome: { status: emptyLike(bytes, STATUS) },
    policy: { hash: valueOf(lines, POLICY_HASH) },
  };
  if (!isRecord(record) || !isOfThisFormat(record)) return undefined;
  // A proof can rest on anything in the call.
  const enough = hasProof(record) ? (lines.parse(start, closed) as JournalRecord) : record;
  return { record: enough, comma: HASH.start - ',"hash":'.length, end };
}

/** Stands for a member of which only the type matters. */
function emptyLike(bytes: Uint8Array, { start }: Member): unknown {
  if (start === UNSURE) return undefined;
  return bytes[start] === QUOTE ? '' : bytes[start] === OPENING_BRACKET ? NO_ITEMS : null;
}

function valueOf(lines: CanonicalBytes, { start, end }: Member): unknown {
  if (start === UNSURE) return undefined;
  const { bytes } = lines;
  const quick = bytes[start] === QUOTE ? shortText(bytes, start + 1, end - 1) : wholeNumber(bytes, start, end);
  return quick ?? lines.parse(start, end);
}

function wholeNumber(bytes: Uint8Array, start: number, end: number): number | undefined {
  let number = 0;
  for (let at = start; at < end; at++) {
    const digit = (bytes[at] as number) - 48;
    if (digit < 0 || digit > 9) return undefined;
    number = 10 * number + digit;
  }
  return number <= Number.MAX_SAFE_INTEGER ? number : undefined;
}

const SHORT = 64;
/** The same few names come in line after line, and each `prev` has just been read as a `hash`. */
const recent: string[] = Array.from({ length: 4096 }, () => '');
const codesByLength = Array.from({ length: SHORT + 1 }, (_, length) => Array.from({ length }, () => 0));

/** Undefined unless it is short, ASCII, and has no escape. A decoder would take longer than the whole pass. */
function shortText(bytes: Uint8Array, start: number, end: number): string | undefined {
  const codes = codesByLength[end - start];
  if (!codes) return undefined;
  const { length } = codes;
  const ends = 961 * (bytes[start] as number) + 31 * (bytes[end - 1] as number);
  const slot = (ends + 97 * (bytes[start + (length >> 1)] as number) + 7 * length) % recent.length;
  const known = recent[slot] as string;
  let at = 0;
  if (known.length === length) {
    while (at < length && known.charCodeAt(at) === bytes[start + at]) at++;
    if (at === length) return known;
  }
  for (at = 0; at < length; at++) {
    const byte = bytes[start + at] as number;
    if (byte === BACKSLASH || byte > 127) return undefined;
    codes[at] = byte;
  }
  return (recent[slot] = String.fromCharCode.apply(null, codes));
}
