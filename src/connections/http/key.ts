import { isObject, type Json } from '../../core/call/json';
import type { Typed } from './address';

/** Not `[masked]`, which belongs to the values that a record lists as masked. */
const REMOVED = '[key removed]';

/** Anything shorter is a placeholder, such as `none`, and removing it would damage ordinary text. */
const SHORTEST_KEY = 8;

/** An API key or the value of an Authorization header, which may be pasted with the header's name. Empty means none. */
export function readKey(typed: string): Typed {
  const value = typed.trim().replace(/^authorization\s*:\s*/i, '');
  const at = value.search(/[^ -~]/);
  if (at === -1) return { ok: true, value };
  return {
    ok: false,
    problem: `Character ${at + 1} cannot go in an HTTP header, which takes only plain ASCII. Copy it again from its source.`,
  };
}

/** `text` without the key, whole or without its scheme (`Bearer`), as it is or encoded for a URL or JSON. */
export function textWithoutKey(text: string, key: string): string {
  return [key, key.replace(/^\S+ +/, '')]
    .filter((secret) => secret.length >= SHORTEST_KEY)
    .flatMap((secret) => [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)])
    .reduce((rest, secret) => rest.replaceAll(secret, REMOVED), text);
}

/** A server may quote its caller's key anywhere in what it sends back. */
export function withoutKey(value: Json, key: string): Json {
  if (key === '') return value;
  if (typeof value === 'string') return textWithoutKey(value, key);
  if (Array.isArray(value)) return value.map((item) => withoutKey(item, key));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, member]) => [textWithoutKey(name, key), withoutKey(member, key)]),
  );
}
