// What a journal's signed files claim, and who signed that. Whether the records agree is for `signed-check.ts`.
import type { SignedFiles } from '../../core/journal/source';
import type { Signature } from '../findings/result';
import type { VerifierKey } from '../../core/signing/keys';
import { checkReceipt, readReceipt } from './receipt';
import { readCheckpoint, type SignedCheckpoint, signerOf } from '../../core/signing/signed-checkpoint';
import { entriesOf } from './signed-files';
import { asWritten } from '../../core/signing/text-forms';
import { readTree } from '../../core/signing/tree-file';
import { digestVersions } from './versions';

/** `problem` is the finding, for a signature that is invalid. */
export interface SignatureReading {
  signature?: Signature;
  problem?: string;
}

/** `given` is the key that the reader supplied. Those in the files are never trusted. */
export async function readSignature(signed: SignedFiles = {}, given?: VerifierKey): Promise<SignatureReading> {
  const periodText = signed['period.tlog-proof'];
  const known = { required: given !== undefined, keys: entriesOf(signed.keys) };
  const invalid = (problem: string): SignatureReading => ({ signature: { ...known, state: 'invalid' }, problem });
  const trusted = given ? [given] : [];

  let checkpoint: SignedCheckpoint;
  let reach: Pick<Signature, 'head' | 'period' | 'note'>;
  if (periodText !== undefined) {
    const receipt = readReceipt(periodText);
    if ('problem' in receipt) return invalid(`The file period.tlog-proof ${receipt.problem}`);
    const check = await checkReceipt(receipt, trusted);
    if (check.kind === 'not-genuine')
      return invalid(`The period's receipt is not genuine: its ${check.changed} was changed.`);
    ({ checkpoint } = check);
    const { seq, hash } = check.record;
    if (checkpoint.period && checkpoint.period.last !== seq) {
      return invalid(`The period was signed as ending at #${checkpoint.period.last}, but its receipt is for #${seq}.`);
    }
    reach = {
      head: { seq, hash },
      period: { first: checkpoint.period?.first },
      note: asWritten(periodText.slice(periodText.indexOf(checkpoint.origin))),
    };
  } else if (signed.checkpoint) {
    const read = readCheckpoint(signed.checkpoint);
    if ('problem' in read) return invalid(`The file named checkpoint ${read.problem} Put it back from a copy.`);
    // As a journal's, it would let the period's first records pass for days that retention removed.
    if (read.period) return invalid("The file named checkpoint is a period's, and came without that period's receipt.");
    checkpoint = read;
    reach = { head: read.head, note: asWritten(signed.checkpoint) };
  } else {
    return given ? { signature: { ...known, state: 'unsigned' } } : {};
  }

  const signer = await signerOf(checkpoint, trusted);
  if (signer.kind === 'none') return invalid('The signed checkpoint was changed: its signature is wrong.');
  const { count, hash } = checkpoint.versions;
  if ((await digestVersions(signed.versions, count)).hash !== hash) {
    return invalid('The list of policy changes, the file named versions, is absent or is not the one that was signed.');
  }
  const { id, text, fingerprint } = signer.key;
  const signature: Signature = {
    ...known,
    ...reach,
    state: (
      { trusted: 'confirmed', unchecked: 'unchecked', unconfirmed: given ? 'other-key' : 'unconfirmed' } as const
    )[signer.kind],
    key: { text, fingerprint },
    time: checkpoint.time,
    from: readTree(signed.tree)?.signers[id],
    unsignedVersions: entriesOf(signed.versions).length - count,
  };
  return { signature };
}
