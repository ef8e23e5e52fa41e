// What a journal's signed files claim, and who signed that. Whether the records agree is for `verifyJournal`.
import type { SignedFiles } from '../journal/source';
import type { Checkpoint } from '../journal/chain';
import type { VerifierKey } from './keys';
import { checkReceipt, readReceipt } from './receipt';
import { readCheckpoint, type SignedCheckpoint, signerOf } from './signed-checkpoint';
import { entriesOf } from './signed-files';
import { asWritten } from './text-forms';
import { readTree } from './tree-file';
import { digestVersions } from './versions';

/** What a journal's signed checkpoint, or a period's receipt, shows. */
export interface Signature {
  /** `confirmed`: the reader's key signed it, and the journal holds the signed record. `other-key`: another key did. */
  state: 'confirmed' | 'unconfirmed' | 'other-key' | 'unchecked' | 'unsigned' | 'invalid' | 'not-held' | 'too-old';
  key?: { text: string; fingerprint: string };
  /** The last record that is signed. */
  head?: Checkpoint;
  /** The record that the signer's own journal began with. Only those before it are gone with the signer's word. */
  start?: number;
  time?: string;
  /** The signed checkpoint's text. */
  note?: string;
  /** The first record that no earlier key had signed, if the files say. */
  from?: number;
  /** The lines of `journal/keys`. */
  keys: string[];
  /** Set for a period's zip. `first` is its first record, if the signature covers that. */
  period?: { first?: number };
  /** How many lines of `journal/versions` came after the checkpoint. */
  unsignedVersions?: number;
  /** Set if the root could not be worked out again, for want of the hashes that stand for removed records. */
  rootUnchecked?: boolean;
}

/** `problem` is the finding, for a signature that is invalid. */
export interface SignatureReading {
  signature?: Signature;
  problem?: string;
}

/** `given` is the key that the reader supplied. Those in the files are never trusted. */
export async function readSignature(signed: SignedFiles = {}, given?: VerifierKey): Promise<SignatureReading> {
  const periodText = signed['period.tlog-proof'];
  const known = { keys: entriesOf(signed.keys) };
  const invalid = (problem: string): SignatureReading => ({ signature: { ...known, state: 'invalid' }, problem });
  const trusted = given ? [given] : [];

  let checkpoint: SignedCheckpoint;
  let reach: Pick<Signature, 'head' | 'start' | 'period' | 'note'>;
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
    reach = { head: read.head, start: read.start ?? read.first, note: asWritten(signed.checkpoint) };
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
