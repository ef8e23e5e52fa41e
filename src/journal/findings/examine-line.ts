import { hasRoundedNumber } from '../../core/call/intake';
import { isObject } from '../../core/call/json';
import type { Bytes } from '../../core/call/sha256';
import { countMarks, isTooLarge, LINE_LIMIT, parseLine } from '../../core/journal/lines';
import { FORMAT } from '../../core/journal/record';
import { bodyOf } from '../../core/journal/verify';
import { decodeExactly, decodeUtf8 } from '../../core/text/decode';
import type { LineNote } from './notes';
import type { Damage } from './rows';

/** An unreadable line stands for no more records than this. */
const MOST_IN_A_LINE = 1000;
const [SPACE, CLOSING_BRACE] = [32, 125];
const LAST_MEMBER = '"webhooks":';

/** Says what is wrong with a line that `verify` does not take for a record that matches its hash. */
export async function examineLine(
  bytes: Bytes,
  line: number,
  digest: (bodies: string[]) => Promise<string[]>,
): Promise<LineNote[]> {
  if (bytes.length > LINE_LIMIT) return [{ line, damage: 'too-long' }];
  // A line that was torn in the middle of a character has no closing brace.
  if (decodeUtf8(bytes) === undefined && bytes.findLast((byte) => byte > SPACE) === CLOSING_BRACE) {
    return [{ line, damage: 'not-utf8' }];
  }
  const text = decodeExactly(bytes)?.trim() ?? '';
  if (text === '{') return [{ line, damage: 'indented' }];
  if (isTooLarge(text)) return [{ line, damage: 'too-long' }];
  const value = parseLine(text);
  if (!isObject(value)) return Array<LineNote>(recordsRunTogether(text)).fill({ line, damage: 'not-record' });

  const { seq, hash, prev, v } = value;
  const claims = {
    seq: typeof seq === 'number' && Number.isSafeInteger(seq) && seq > 0 ? seq : undefined,
    hash: typeof hash === 'string' ? hash : undefined,
    prev: typeof prev === 'string' ? prev : undefined,
  };
  const damaged = (damage: Damage) => [{ line, damage, claims }];
  const matches = async (body: string) => (await digest([body]))[0] === hash;

  if (typeof v === 'number' && v > FORMAT) {
    const asThisFormat = bodyOf({ ...value, v: FORMAT });
    return damaged(asThisFormat !== undefined && (await matches(asThisFormat)) ? 'edited' : 'newer');
  }
  if (claims.hash === undefined && claims.prev === undefined) return [{ line, damage: 'not-record' }];
  const body = bodyOf(value);
  if (hasRepeatedKey(text, body)) return damaged('repeated-key');
  const isEdited = body === undefined || hasRoundedNumber(text) || !(await matches(body));
  return isEdited ? damaged('edited') : [{ line, damage: 'not-record' }];
}

function hasRepeatedKey(text: string, body: string | undefined): boolean {
  return body !== undefined && countMarks(text, ':') > countMarks(body, ':') + 1;
}

/** A lost line break puts two records on a line. That is one fault, and neither record is missing. */
function recordsRunTogether(text: string): number {
  return Math.max(1, text.split(LAST_MEMBER, MOST_IN_A_LINE + 1).length - 1);
}
