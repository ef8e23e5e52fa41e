import { create } from 'zustand';
import { readVerifierKey, type VerifierKey } from '../../../core/signing/keys';

/** The text in the field Verifier key. It is the only key that a check trusts. */
export const useKeyText = create<string>(() => '');

/** Undefined while the field is empty. Throws, with a sentence for the user, if it holds no key. */
export async function givenKey(): Promise<VerifierKey | undefined> {
  const text = useKeyText.getState();
  if (text.trim() === '') return undefined;
  const key = await readVerifierKey(text);
  if ('problem' in key) throw new Error(`The text in Verifier key ${key.problem}`);
  return key;
}
