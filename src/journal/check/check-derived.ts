// Holds the summary and index that the Log reads in a segment's place against that segment's lines.
import { isObject } from '../../core/call/json';
import { sha256 } from '../../core/call/sha256';
import type { Derived } from '../search/derive';
import { SUMMARY_VERSION } from '../search/summary';
import { INDEX_VERSION } from '../search/text-index';

const DERIVED_VERSIONS = [SUMMARY_VERSION, INDEX_VERSION];

/**
 * Gives what the lines say, and its digest. `stored` may be anything at all. If it has the digest that an `earlier`
 * check got from the same lines, they are not parsed again.
 */
export async function rightDerived(
  stored: Partial<Derived>,
  earlier: string | undefined,
  fromLines: () => Promise<Derived>,
): Promise<{ derived: Derived; digest: string }> {
  if (earlier && earlier === (await digestOfDerived(stored))) return { derived: stored as Derived, digest: earlier };
  const derived = await fromLines();
  return { derived, digest: await digestOfDerived(derived) };
}

/** Typed arrays are hashed as bytes, since they would take long to spell. */
async function digestOfDerived({ summary, index }: Partial<Derived>): Promise<string> {
  const arrays: Promise<string>[] = [];
  const spell = (value: unknown): unknown => {
    if (ArrayBuffer.isView(value)) {
      arrays.push(sha256(new Uint8Array(value.buffer as ArrayBuffer, value.byteOffset, value.byteLength)));
      return { typed: value.constructor.name };
    }
    if (Array.isArray(value)) return value.every((item) => typeof item === 'string') ? value : value.map(spell);
    return isObject(value) ? { members: spell(Object.entries(value)) } : value;
  };
  try {
    return await sha256(JSON.stringify([DERIVED_VERSIONS, spell([summary, index]), await Promise.all(arrays)]));
  } catch {
    // What was stored has a cycle or a BigInt, and so is not what was derived.
    return '';
  }
}
