import { backoffMs, isTemporary, retryAfterMs } from '../http/retry';
import { counted } from '../../core/call/wording';
import type { Progress } from '../../storage/indexeddb/outbox';
import type { Message } from './payload';
import { signatureHeaders } from './signature';
import type { Webhook } from './webhook';

/** With their pauses, these take a day. Time with no studio open does not count against a message. */
const MOST_ATTEMPTS = 105;
const LONGEST_BACKOFF_MS = 15 * 60_000;
export const LONGEST_HOLD_MS = 24 * 60 * 60_000;
const ANSWER_WITHIN_MS = 30_000;

/** What came of one post. `holdMs` is how long the receiver asked to be left alone. No note holds the address. */
interface Posted {
  result: 'delivered' | 'unconfirmed' | 'failed' | 'retry';
  note: string;
  holdMs?: number;
}

export async function post({ url, cors, format, secret }: Webhook, { id, body }: Message): Promise<Posted> {
  const target = new URL(url);
  // Without this, Discord answers 204 even for a message that it then drops.
  if (format === 'discord') target.searchParams.set('wait', 'true');
  const signature = secret === undefined ? {} : await signatureHeaders(secret, id, body);
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
  // Plain text needs no preflight. Following a redirect could turn the post into a GET that looks like success.
  const manner: RequestInit = cors
    ? { headers: { 'content-type': 'application/json', ...signature }, redirect: 'manual' }
    : { mode: 'no-cors' };
  try {
    const common = { method: 'POST', body, signal, credentials: 'omit', referrerPolicy: 'no-referrer' } as const;
    const response = await fetch(target, { ...common, ...manner });
    return cors ? read(response) : { result: 'unconfirmed', note: 'Without CORS, the answer cannot be read.' };
  } catch {
    if (signal.aborted) return { result: 'retry', note: 'The receiver gave no answer in time.' };
    const headers = secret === undefined ? '' : ' with the Webhook-Id, Webhook-Timestamp and Webhook-Signature headers';
    const refusal = cors ? `, or it does not allow CORS${headers}` : '';
    return { result: 'retry', note: `The receiver could not be reached${refusal}.` };
  }
}

function read({ type, ok, status, headers }: Response): Posted {
  if (type === 'opaqueredirect') {
    return { result: 'unconfirmed', note: 'The receiver answered with a redirect, which was not followed.' };
  }
  const note = `The receiver answered HTTP ${status}.`;
  if (!isTemporary(status)) return { result: ok ? 'delivered' : 'failed', note };
  const asked = retryAfterMs(headers.get('retry-after'), Date.now());
  return { result: 'retry', note, holdMs: asked && Math.min(asked, LONGEST_HOLD_MS) };
}

/** Where a delivery stands after the post that was its `attempts`th. */
export function progressAfter({ result, note, holdMs = 0 }: Posted, attempts: number, now: number): Progress {
  if (result !== 'retry') return { state: result, note, attempts, due: now };
  if (attempts >= MOST_ATTEMPTS) {
    return { state: 'failed', note: `${note} Given up after ${counted(attempts, 'attempt')}.`, attempts, due: now };
  }
  const wait = Math.max(holdMs, Math.min(backoffMs(attempts), LONGEST_BACKOFF_MS));
  return { state: 'waiting', note, attempts, due: now + wait };
}
