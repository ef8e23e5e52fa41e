// Private keys in PEM, PGP and PuTTY form: whole, in part, with line numbers or diff marks, or inside a program's strings.
import { matchAt } from './reach';
import type { SiftedText } from './sieve';
import { eachMatch, type SecretRange } from './spans';

export const EDGE =
  /-----? ?(BEGIN|END) [A-Z0-9 ]{0,30}(?:PRIVATE KEY(?: BLOCK)?|Static key V1) ?-{4,5}|Private-Lines: \d{1,3}/g;
/** What parts two lines of a key: line breaks, escaped or not, and what tools and programs put around a line. */
const BREAK = String.raw`(?:\\{1,4}[nr]|[\s"',+>#*→|-]|\\(?=\s)|(?<=\n)[\w./-]{1,80}[:-]\d{1,6}[:-]|(?<![\w+/])\d{1,6}[\t→: -])`;
const HEADER = String.raw`(?:Proc-Type|DEK-Info|Version|Comment): [\w ,.:/()-]{1,80}`;
/** A short word is part of the key only if the closing line follows it, so that no command after a key is taken. */
const NEXT_LINE = new RegExp(
  String.raw`${BREAK}{0,60}?(?:${HEADER}|[A-Za-z0-9+/]{20}[A-Za-z0-9+/=]*|[A-Za-z0-9+/=]{1,19}(?=(?:\s{1,9}=\w{4})?${BREAK}{0,60}?-----END)|[A-Za-z0-9+/]{1,19}(?:==?|$)|-----END [A-Z0-9 ]{0,50}-----)`,
  'y',
);
const BASE64_LINE = /(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{40}[A-Za-z0-9+/=]*/g;
/** How the Base64 of a private key begins: PKCS #1, PKCS #8, SEC 1, OpenSSH, and a PEM file that was encoded again. */
export const KEY_START =
  /MII[A-Za-z0-9+/]{3}IBA(?:AK[BC]|DANBg)|MIG[HE]AgEAMB|MH[cQ]CAQEE|MC4CAQAwBQYDK2V|b3BlbnNzaC1rZXktdjE|LS0tLS1CRUdJTiB(?:SU0EgUFJJ|QUklWQVRF|FQyBQUklW|PUEVOU1NI)/g;
const SHORTEST_KEY = 31;
/** A key of 16,384 bits is shorter. */
const LONGEST_KEY = 16_000;

function endOfBody(text: string, start: number): number {
  let end = start;
  for (let line = matchAt(NEXT_LINE, text, end); line !== ''; line = matchAt(NEXT_LINE, text, end)) {
    end += line.length;
    if (line.endsWith('-----')) break;
  }
  return end;
}

export function findPrivateKeys(sifted: SiftedText, spans: SecretRange[]): void {
  const { text } = sifted;
  if (text.length < SHORTEST_KEY) return;
  let done = 0;
  sifted.each(EDGE, ({ index, 1: edge }) => {
    if (edge === 'END') findEndOfKey(text, Math.max(done, index - LONGEST_KEY), index, spans);
    else {
      const end = endOfBody(text, EDGE.lastIndex);
      if (/[A-Za-z0-9+/]{8}/.test(text.slice(EDGE.lastIndex, end))) spans.push([index, end]);
      EDGE.lastIndex = end;
    }
    done = EDGE.lastIndex;
  });
  sifted.each(KEY_START, ({ index }) => {
    KEY_START.lastIndex = Math.max(KEY_START.lastIndex, endOfBody(text, index));
    spans.push([index, KEY_START.lastIndex]);
  });
}

/** The lines that lead up to a closing line whose opening is not in the text, as `tail` prints them. */
function findEndOfKey(text: string, from: number, to: number, spans: SecretRange[]): void {
  const part = text.slice(from, to + '-----END -----'.length + 50);
  eachMatch(BASE64_LINE, part, ({ index }) => {
    const end = endOfBody(part, index);
    if (from + end >= to) spans.push([from + index, from + end]);
    BASE64_LINE.lastIndex = Math.max(BASE64_LINE.lastIndex, end);
  });
}
