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

const ROOT = new Member();
const MEMBERS: Member[] = [];

function member(name: string, parent = ROOT, comesLast = false): Member {
  const made = new Member(comesLast);
  parent.inside.set(name, made);
  MEMBERS.push(made);
  return made;
}

function decisionIn(parent: Member) {
  const whole = member('decision', parent);
  const [effect, by, proofs] = [member('effect', whole), member('by', whole), member('proofs', whole)];
  return { whole, effect, by, proofs, tried: member('tried', whole), line: member('line', member('rule', whole)) };
}

const [V, SEQ, PREV, HASH] = [member('v'), member('seq'), member('prev'), member('hash', ROOT, true)];
const [TIME, WEBHOOKS, MASKED, CUT] = [member('time'), member('webhooks'), member('masked'), member('cut')];
const ACTION = member('action');
const [AGENT, OPERATION, SERVICE] = [member('agent', ACTION), member('operation', ACTION), member('service', ACTION)];
const [DECISION, SECOND_DECISION] = [decisionIn(ROOT), decisionIn(member('person'))];
const STATUS = member('status', member('outcome'));
const POLICY_HASH = member('hash', member('policy'));

const NO_ITEMS: unknown[] = [];

const LONGEST_SHORT = 64;
const CODES_BY_LENGTH = Array.from({ length: LONGEST_SHORT + 1 }, (_, length) => Array.from({ length }, () => 0));

/** Reads the lines of one chunk, in order. */
export class SealedLines {
  readonly #json: CanonicalBytes;
  /** The same few texts come in line after line, and each `prev` has just been read as a `hash`. */
  readonly #recent = Array.from({ length: 256 }, () => ({ start: 0, length: 0, text: '' }));

  constructor(bytes: Uint8Array) {
    this.#json = new CanonicalBytes(bytes, ROOT);
  }

  /** Undefined for any other line, which says nothing about it. */
  read(start: number): SealedLine | undefined {
    const { bytes } = this.#json;
    for (let at = 0; at < MEMBERS.length; at++) (MEMBERS[at] as Member).start = UNSURE;
    const closed = this.#json.skipObject(start);
    if (closed === UNSURE || closed - start > LONGEST) return undefined;
    const end = bytes[closed] === CR ? closed + 1 : closed;
    if (end < bytes.length && bytes[end] !== LF) return undefined;

    const record = {
      v: this.#valueOf(V),
      seq: this.#valueOf(SEQ),
      prev: this.#valueOf(PREV),
      hash: this.#valueOf(HASH),
      time: emptyLike(bytes, TIME),
      webhooks: emptyLike(bytes, WEBHOOKS),
      person: { decision: this.#decision(SECOND_DECISION) },
      masked: this.#valueOf(MASKED),
      cut: this.#valueOf(CUT),
      action: { agent: this.#valueOf(AGENT), operation: this.#valueOf(OPERATION), service: emptyLike(bytes, SERVICE) },
      decision: this.#decision(DECISION),
      outcome: { status: emptyLike(bytes, STATUS) },
      policy: { hash: this.#valueOf(POLICY_HASH) },
    };
    if (!isRecord(record) || !isOfThisFormat(record)) return undefined;
    // A proof can rest on anything in the call.
    const enough = hasProof(record) ? (this.#json.parse(start, closed) as JournalRecord) : record;
    return { record: enough, comma: HASH.start - ',"hash":'.length, end };
  }

  #decision({ whole, effect, by, line, tried, proofs }: typeof DECISION): unknown {
    const { bytes } = this.#json;
    if (whole.start === UNSURE || bytes[whole.start] !== OPENING_BRACE) return this.#valueOf(whole);
    return {
      effect: this.#valueOf(effect),
      by: this.#valueOf(by),
      rule: { line: this.#valueOf(line) },
      tried: emptyLike(bytes, tried),
      proofs: emptyLike(bytes, proofs),
    };
  }

  #valueOf({ start, end }: Member): unknown {
    if (start === UNSURE) return undefined;
    const { bytes } = this.#json;
    const quick = bytes[start] === QUOTE ? this.#text(start + 1, end - start - 2) : wholeNumber(bytes, start, end);
    return quick ?? this.#json.parse(start, end);
  }

  #text(start: number, length: number): string | undefined {
    const { bytes } = this.#json;
    const slot = (31 * (bytes[start] as number) + 7 * (bytes[start + length - 1] as number) + length) & 255;
    const recent = this.#recent[slot] as { start: number; length: number; text: string };
    // With the quotes, which make four bytes of most texts.
    if (recent.length === length && length >= 2 && this.#json.areSame(recent.start - 1, start - 1, length + 2))
      return recent.text;
    const text = shortText(bytes, start, length);
    if (text === undefined) return undefined;
    recent.start = start;
    recent.length = length;
    return (recent.text = text);
  }
}

/** Stands for a member of which only the type matters. */
function emptyLike(bytes: Uint8Array, { start }: Member): unknown {
  if (start === UNSURE) return undefined;
  return bytes[start] === QUOTE ? '' : bytes[start] === OPENING_BRACKET ? NO_ITEMS : null;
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

/** Undefined unless it is short, ASCII, and has no escape. A decoder would take longer than the whole pass. */
function shortText(bytes: Uint8Array, start: number, length: number): string | undefined {
  const codes = CODES_BY_LENGTH[length];
  if (!codes) return undefined;
  for (let at = 0; at < length; at++) {
    const byte = bytes[start + at] as number;
    if (byte === BACKSLASH || byte > 127) return undefined;
    codes[at] = byte;
  }
  return String.fromCharCode.apply(null, codes);
}
