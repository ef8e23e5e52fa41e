// Ed25519 keys, written as C2SP's signed-note has them: `<name>+<id in hex>+<Base64 of 0x01 and the public key>`.
import { base64urlnopad, hex } from '@scure/base';
import { type Bytes, sha256 } from '../call/sha256';
import { fromBase64, type Malformed, toBase64 } from './text-forms';

const ED25519 = 1;
const LONGEST_KEY = 1000;
/** Our keys' names spell their public key, so that a receipt alone shows which key signed it, and that it did. */
const NAME_PREFIX = 'okay-guard/key/';

export interface VerifierKey {
  /** As it is given to others. */
  text: string;
  name: string;
  /** 8 hex digits. It only tells keys apart, and is too short to trust one by. */
  id: string;
  publicKey: Bytes;
  /** For people to compare: the first half of the public key's SHA-256, in groups of four. */
  fingerprint: string;
}

/** What a studio stores. The private key cannot be exported. */
export interface SigningKey {
  privateKey: CryptoKey;
  verifier: VerifierKey;
}

async function verifierKey(name: string, publicKey: Bytes): Promise<VerifierKey> {
  const typed = Uint8Array.of(ED25519, ...publicKey);
  const id = (await sha256(Uint8Array.of(...new TextEncoder().encode(`${name}\n`), ...typed))).slice(0, 8);
  const fingerprint = (await sha256(publicKey)).slice(0, 32).replace(/.{4}(?!$)/g, '$& ');
  return { text: `${name}+${id}+${toBase64(typed)}`, name, id, publicKey, fingerprint };
}

export async function newSigningKey(): Promise<SigningKey> {
  const pair = await crypto.subtle.generateKey('Ed25519', false, ['sign', 'verify']);
  const publicKey = new Uint8Array(await crypto.subtle.exportKey('raw', pair.publicKey));
  return {
    privateKey: pair.privateKey,
    verifier: await verifierKey(NAME_PREFIX + base64urlnopad.encode(publicKey), publicKey),
  };
}

/** Takes a key as people paste it: wrapped over lines, in quotes, or at the end of a sentence. */
export async function readVerifierKey(text: string): Promise<VerifierKey | Malformed> {
  if (text.length > LONGEST_KEY) return { problem: 'is too long to be a verifier key, which is one short line.' };
  const bare = text.replace(/[\s\p{Cf}"'`“”‘’<>]/gu, '').replace(/\.$/, '');
  const [, name, id, encoded] = /^([^+]+)\+([\da-f]{8})\+(.+)$/i.exec(bare) ?? [];
  if (name === undefined || id === undefined) {
    return { problem: 'is not a verifier key. One is a single line with three parts, joined by +.' };
  }
  const typed = fromBase64(encoded, 33);
  if (typed?.[0] !== ED25519) return { problem: 'does not end in a whole Ed25519 key. Copy all of its line again.' };
  const key = await verifierKey(name, typed.slice(1));
  return key.id === id.toLowerCase()
    ? key
    : { problem: 'was changed: its parts do not belong together. Copy it again.' };
}

/** The key that one of our names spells. Anyone can make one, so it confirms nothing. */
export async function keyInName(name: string): Promise<VerifierKey | undefined> {
  const spelt = name.slice(NAME_PREFIX.length);
  if (!name.startsWith(NAME_PREFIX) || !/^[\w-]{42}[AEIMQUYcgkosw048]$/.test(spelt)) return undefined;
  return verifierKey(name, base64urlnopad.decode(spelt) as Bytes);
}

/** The key's id, and then the signature of the text's UTF-8. */
export async function signText(text: string, { privateKey, verifier }: SigningKey): Promise<Bytes> {
  const signature = await crypto.subtle.sign('Ed25519', privateKey, new TextEncoder().encode(text));
  return Uint8Array.of(...hex.decode(verifier.id), ...new Uint8Array(signature));
}

export const isSignatureOf = (key: VerifierKey, name: string, signature: Bytes) =>
  name === key.name && hex.encode(signature.subarray(0, 4)) === key.id;

export const lacksEd25519 = (error: unknown) => error instanceof Error && error.name === 'NotSupportedError';

/** Undefined where WebCrypto has no Ed25519. */
export async function checkText(text: string, signature: Bytes, key: VerifierKey): Promise<boolean | undefined> {
  try {
    const imported = await crypto.subtle.importKey('raw', key.publicKey, 'Ed25519', false, ['verify']);
    return await crypto.subtle.verify('Ed25519', imported, signature.slice(4), new TextEncoder().encode(text));
  } catch (error) {
    return lacksEd25519(error) ? undefined : false;
  }
}
