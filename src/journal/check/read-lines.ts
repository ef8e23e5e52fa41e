import type { Bytes } from '../../call/sha256';
import { LINE_LIMIT } from '../jsonl';
import { type Digest, examineLine, type Reading, unreadable } from './examine-line';
import { Fault } from './rows';

/** What a browser and Node each do fastest in their own way. */
export interface Platform {
  digest: Digest;
  /** One character for each byte, so that a place in the text is a place in the bytes. Only ASCII is looked at. */
  latin1: (bytes: Bytes) => string;
}

export interface Line extends Reading {
  /** Counted from 0. */
  line: number;
  start: number;
  end: number;
  mentionsProof: boolean;
}

const LINKS_START = ',"policy":{"hash":"';
const HASH = String.raw`([^"\\]{64})`;
const TEXT = String.raw`"(?:[^"\\\n]|\\.){0,999}"`;

/** The end of a line as this format's writers seal it. It reaches the closing brace, so these are top-level members. */
const LINKS = new RegExp(
  String.raw`${HASH}","name":${TEXT}\},"prev":"${HASH}","seq":([1-9]\d{0,14}),"time":"[^"\\]{24}","v":1,` +
    String.raw`"webhooks":\[(?:${TEXT},?){0,99}\],"hash":"${HASH}"\}`,
  'y',
);
const HASH_MEMBER = ',"hash":""}'.length + 64;
const [CR, COMMA, CLOSING_BRACE] = [13, 44, 125];

/** An unreadable line stands for no more records than this. */
const MOST_IN_A_LINE = 1000;

/** Hashes every line and reads its links. A line is parsed only if its bytes do not match its hash. */
export async function readLines(bytes: Bytes, { digest, latin1 }: Platform): Promise<Line[]> {
  const text = latin1(bytes);
  const lines = splitLines(text);
  const sealed = lines.filter(({ hash }) => hash !== '');

  // Each body is hashed where it lies, with a brace in place of the comma before "hash".
  for (const { end } of sealed) bytes[end - HASH_MEMBER] = CLOSING_BRACE;
  const digests = await digest(sealed.map(({ start, end }) => bytes.subarray(start, end - HASH_MEMBER + 1)));
  sealed.forEach((line, index) => {
    bytes[line.end - HASH_MEMBER] = COMMA;
    if (digests[index] === line.hash) line.fault = Fault.none;
  });
  if (lines.every(({ fault }) => fault === Fault.none)) return lines;

  const examined = lines.map(async (line): Promise<Line[]> => {
    if (line.fault === Fault.none || line.fault === Fault.tooLong) return [line];
    const reading = await examineLine(bytes.subarray(line.start, line.end), digest);
    if (reading === 'blank') return [];
    const read = { ...line, ...reading, mentionsProof: true };
    return Array<Line>(reading.fault === Fault.notRecord ? recordsRunTogether(text, line) : 1).fill(read);
  });
  return (await Promise.all(examined)).flat();
}

function splitLines(text: string): Line[] {
  const lines: Line[] = [];
  const proof = /"proof/g;
  let proofAt = -1;
  for (let start = 0, line = 0; start < text.length; line++) {
    const feed = text.indexOf('\n', start);
    const stop = feed === -1 ? text.length : feed;
    const end = text.charCodeAt(stop - 1) === CR ? stop - 1 : stop;
    if (proofAt < start) {
      proof.lastIndex = start;
      proofAt = proof.test(text) ? proof.lastIndex : Infinity;
    }
    if (end > start) {
      const { fault, seq, hash, prev, policy } = readLinks(text.slice(start, end));
      lines.push({ fault, seq, hash, prev, policy, line, start, end, mentionsProof: proofAt <= end });
    }
    start = stop + 1;
  }
  return lines;
}

function readLinks(line: string): Reading {
  if (line.length > LINE_LIMIT) return unreadable(Fault.tooLong);
  const at = line.lastIndexOf(LINKS_START, line.length - 3 * HASH_MEMBER);
  LINKS.lastIndex = at + LINKS_START.length;
  const links = at === -1 ? null : LINKS.exec(line);
  if (!links || LINKS.lastIndex !== line.length) return unreadable(Fault.notRecord);
  const [, policy = '', prev = '', seq, hash = ''] = links;
  return { fault: Fault.edited, seq: Number(seq), hash, prev, policy };
}

/** A lost line break puts two records on a line. That is one fault, and neither record is missing. */
function recordsRunTogether(text: string, { start, end }: Line): number {
  return Math.max(1, text.slice(start, end).split('"webhooks":', MOST_IN_A_LINE + 1).length - 1);
}
