import { sha256 } from '../../core/call/sha256';

/** The records' policies and the replayed one, by their true hash, so that a changed text speaks for no record. */
export async function textsFor(policyText: string, policies = new Map<string, string>()): Promise<Map<string, string>> {
  const texts = [...policies.values(), policyText];
  return new Map(await Promise.all(texts.map(async (text) => [await sha256(text), text] as const)));
}
