import { once } from 'node:events';
import { parseExact } from '../../core/call/intake';
import { isObject, type Json, type JsonObject } from '../../core/call/json';
import { decodeUtf8 } from '../../core/text/decode';
import { unlessFailing } from './unless-failing';

const MB = 2 ** 20;
const MOST_BYTES = 64 * MB;
/** An answer is cut in the record, so the event after a call may be far larger than any that can be allowed. */
const MOST_BYTES_AFTER_CALL = 256 * MB;
const HEAD_BYTES = 16_384;

/** With a `problem`, the members are only those that could be made out at the start of the input. */
export interface HookEvent {
  members: JsonObject;
  problem?: string;
}

/** Reads standard input. `after` names the events that hold a call's answer. */
export async function readEvent(after: string[]): Promise<HookEvent> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  process.stdin.on('data', (chunk: Buffer) => {
    if ((bytes += chunk.length) <= MOST_BYTES_AFTER_CALL) chunks.push(chunk);
  });
  await once(process.stdin, 'end');
  const head = membersAtStart(Buffer.concat(chunks, Math.min(bytes, HEAD_BYTES)).toString());
  const unread = (problem: string) => ({ members: head, problem: `The hook's input is ${problem}.` });

  const limitFor = (name: Json | undefined) =>
    after.some((each) => each === name) ? MOST_BYTES_AFTER_CALL : MOST_BYTES;
  // The event's name may come after its answer, and then only all of it tells which limit holds.
  const mayFit = bytes <= limitFor(head.hook_event_name ?? after[0]);
  const members = mayFit ? unlessFailing(() => parseExact(decodeUtf8(Buffer.concat(chunks)) ?? '')) : undefined;
  const most = limitFor((isObject(members) ? members : head).hook_event_name);
  if (bytes > most) return unread(`over ${most / MB} MB, which is the limit`);
  if (members === undefined) return unread('not whole JSON in UTF-8');
  return isObject(members) ? { members } : unread('not a JSON object');
}

/** The model's own text comes after these, and so cannot pass for them. */
function membersAtStart(text: string): Record<string, string> {
  const [start = ''] = text.split(/"(?:tool_input|tool_response|tool_calls|prompt)"\s*:/, 1);
  const found = start.matchAll(/"(hook_event_name|session_id)"\s*:\s*"([^"\\]+)"/g);
  return Object.fromEntries(Array.from(found, ([, name = '', value = '']) => [name, value]));
}
