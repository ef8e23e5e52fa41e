import type { Companions } from '../../core/journal/source';
import { signedFileEntries } from '../../core/signing/signed-files';
import { CHAIN_FILE, printChain } from './chain-file';
import { dayFileName, JOURNAL_FOLDER, POLICIES_FOLDER, policyFileName } from './folder';

/** The `journal/` folder by path. What the journal came without, `chain.json` or `policies/`, is not made up. */
export function zipEntries(
  days: [day: string, lines: Blob][],
  { chain, policies, signed }: Companions,
): Map<string, Blob> {
  const files = new Map<string, Blob>();
  const add = (path: string, ...content: BlobPart[]) => files.set(`${JOURNAL_FOLDER}/${path}`, new Blob(content));
  add('');
  for (const [day, lines] of days) add(dayFileName(day), lines);
  if (policies) add(`${POLICIES_FOLDER}/`);
  for (const [hash, text] of policies ?? []) add(`${POLICIES_FOLDER}/${policyFileName(hash)}`, text);
  if (chain) add(CHAIN_FILE, printChain(chain));
  for (const [name, text] of signedFileEntries(signed)) add(name, text);
  return files;
}
