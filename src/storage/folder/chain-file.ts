import { isObject, type Json } from '../../core/call/json';
import type { Chain } from '../../core/journal/chain';
import { FORMAT } from '../../core/journal/record';
import { decodeUtf8, NOT_UTF8 } from '../../core/text/decode';

export const CHAIN_FILE = 'chain.json';

/** `problem` is a whole sentence. `newer` tells a later release's file from a damaged one. */
export type ChainReading = { ok: true; chain: Chain } | { ok: false; problem: string; newer: boolean };

export function readChainFile(bytes: Uint8Array): ChainReading {
  const text = decodeUtf8(bytes);
  return text === undefined ? { ok: false, problem: `${CHAIN_FILE} ${NOT_UTF8}`, newer: false } : readChain(text);
}

/** Reads the text of a `chain.json`. Members that it does not know are kept. */
export function readChain(text: string): ChainReading {
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch {
    return damaged('it is not JSON');
  }
  if (!isObject(value)) return damaged('it is not a JSON object');
  const { v, start, head } = value;
  if (typeof v === 'number' && v > FORMAT) {
    const problem = `${CHAIN_FILE} is in format ${v}, and this release reads format ${FORMAT}. Update okay-guard.`;
    return { ok: false, problem, newer: true };
  }
  if (v !== FORMAT) return damaged(`its "v" is not ${FORMAT}`);
  if (!isObject(start) || !isCount(start.seq) || start.seq < 1 || !isHash(start.prev)) {
    return damaged('its "start" is not a record number and a hash');
  }
  if (!isObject(head) || !isCount(head.seq) || !isHash(head.hash)) {
    return damaged('its "head" is not a record number and a hash');
  }
  if (head.seq < start.seq - 1) return damaged('its "head" comes before its "start"');
  const { started } = value;
  const after = isObject(started) && typeof started.time === 'string' ? started.after : undefined;
  if (started !== undefined && !(isObject(after) && isCount(after.seq) && isHash(after.hash))) {
    return damaged('its "started" is not a time and the head of an earlier journal');
  }
  const { removed } = value;
  const day = isObject(removed) && isCount(removed.seq) ? removed.day : undefined;
  if (removed !== undefined && !(typeof day === 'string' && new Date(day).toJSON() === `${day}T00:00:00.000Z`)) {
    return damaged('its "removed" is not a record number and a day');
  }
  return {
    ok: true,
    chain: {
      ...value,
      v,
      start: { ...start, seq: start.seq, prev: start.prev },
      head: { ...head, seq: head.seq, hash: head.hash },
    },
  };
}

export function printChain(chain: Chain): string {
  return `${JSON.stringify(chain)}\n`;
}

function damaged(why: string): ChainReading {
  return { ok: false, problem: `${CHAIN_FILE} cannot be read: ${why}. Put it back from a copy.`, newer: false };
}

function isCount(value: Json | undefined): value is number {
  return Number.isSafeInteger(value);
}

function isHash(value: Json | undefined): value is string {
  return typeof value === 'string' && /^[0-9a-f]{64}$/.test(value);
}
