import { create } from 'zustand';
import { messageOf } from '../../../core/call/wording';
import type { Checkpoint } from '../../../core/journal/chain';
import { recordsIn } from '../../../core/journal/lines';
import { bytesIn } from '../../../core/journal/source';
import { printCheckpoint } from '../../../journal/checkpoint';
import type { JournalSource } from '../../../journal/search/source';
import { CANNOT_SIGN } from '../../../core/keeping/sign';
import { journalStore } from '../../../storage/indexeddb/journal-store';
import { useJournal } from '../../journal-store';

/** What came of copying a checkpoint or the key. `sound` is false if the message is a caution. */
export const useCopy = create<{ message?: string; text?: string; sound?: boolean }>(() => ({}));

export const forgetCopy = () => useCopy.setState({}, true);

async function copy(text: string, advice: string, caution?: string): Promise<void> {
  const show = (message: string, sound: boolean) =>
    useCopy.setState({ text, sound: sound && !caution, message: [caution, message].filter(Boolean).join(' ') }, true);
  await navigator.clipboard.writeText(text).then(
    () => show(`Copied. ${advice}`, true),
    (error: unknown) => show(`The browser would not copy it (${messageOf(error)}). Copy it from here:`, false),
  );
}

/** `broken` says whether the last check of the shown journal found it so. */
export async function copyCheckpoint(broken: boolean): Promise<void> {
  const head = await headOf(useJournal.getState().source);
  if (!head) {
    useCopy.setState({ message: 'There is no record to make a checkpoint of. Make a call first.' }, true);
    return;
  }
  const caution =
    'The journal is broken: this checkpoint fixes it as it is now, and does not vouch for what came before. Keep your earlier ones.';
  await copy(
    printCheckpoint(head),
    'Copying checks nothing. Keep it where no one who can edit the journal can change it:',
    broken ? caution : undefined,
  );
}

export async function copyOwnKey(): Promise<void> {
  const key = (await journalStore.signingKey())?.verifier;
  if (!key) useCopy.setState({ message: CANNOT_SIGN }, true);
  else
    await copy(
      key.text,
      `This studio’s verifier key has the fingerprint ${key.fingerprint}. It is no secret. Give it to others apart from the files that it signs:`,
    );
}

async function headOf(source: JournalSource): Promise<Checkpoint | undefined> {
  const { chain, chunks } = await source.snapshot();
  for (const { blob } of chunks.toReversed()) {
    const last = [...recordsIn(await bytesIn(blob))].at(-1);
    if (last) return chain && chain.head.seq >= last.seq ? chain.head : last;
  }
  return undefined;
}
