// Signatures as the Standard Webhooks specification defines them: HMAC-SHA256 of `id.timestamp.body`.
import type { Typed } from '../http/address';

const PREFIX = 'whsec_';

const toBase64 = (bytes: Uint8Array) => btoa(String.fromCharCode(...bytes));
const keyIn = (secret: string) => Uint8Array.from(atob(secret.replace(PREFIX, '')), (byte) => byte.charCodeAt(0));

export function newSecret(): string {
  return PREFIX + toBase64(crypto.getRandomValues(new Uint8Array(32)));
}

/** Empty means that messages are not signed. */
export function readSecret(typed: string): Typed {
  const value = typed.trim();
  const isBase64 = /^(?:whsec_)?(?:[A-Za-z\d+/]{4})+(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/.test(value);
  if (value === '' || (isBase64 && keyIn(value).length >= 24 && keyIn(value).length <= 64)) return { ok: true, value };
  return { ok: false, problem: `A secret is ${PREFIX} and then 24 to 64 bytes in Base64. Copy it again, or make one.` };
}

/** The id stays the same in every attempt. The time is the attempt's, since receivers refuse an old one. */
export async function signatureHeaders(secret: string, id: string, body: string): Promise<Record<string, string>> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = await crypto.subtle.importKey('raw', keyIn(secret), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
  const signed = await crypto.subtle.sign('HMAC', key, new TextEncoder().encode(`${id}.${timestamp}.${body}`));
  return {
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${toBase64(new Uint8Array(signed))}`,
  };
}
