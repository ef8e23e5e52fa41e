import { readVerifierKey, type VerifierKey } from '../core/signing/keys';
import { Misuse } from './output';

/** The value of `--key`. It is never a path, since a key that came with the files proves nothing. */
export async function keyFrom(text: string | undefined): Promise<VerifierKey | undefined> {
  if (text === undefined) return undefined;
  const key = await readVerifierKey(text);
  if ('problem' in key) throw new Misuse(`--key ${key.problem}`);
  return key;
}
