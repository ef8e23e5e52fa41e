import { create } from 'zustand';
import type { Checkpoint } from '../../../core/journal/chain';
import type { JournalRecord } from '../../../core/journal/record';
import type { Snapshot } from '../../../core/journal/source';
import type { Trust } from '../../../core/journal/verify-journal';
import { forgetCheckpoints, remembering } from '../../../core/keeping/check';
import { type Damage, isOwn } from '../../../core/keeping/journal-store';
import { readVerifierKey, type VerifierKey } from '../../../core/signing/keys';
import { checkJournal } from '../../../jobs/check';
import { checkOwnJournal, type OwnCheck, type Summaries } from '../../../jobs/check-own';
import { forgetReplays } from '../../../jobs/replay-thread';
import { UNWATCHED } from '../../../jobs/runner';
import { parseCheckpoint } from '../../../journal/checkpoint';
import { findingAbout } from '../../../journal/findings/named';
import type { CheckResult } from '../../../journal/findings/result';
import { changesSince } from '../../../journal/findings/sentences';
import { coalesced, listen } from '../../../storage/indexeddb/changes';
import { journalStore } from '../../../storage/indexeddb/journal-store';
import { noteName } from '../../../storage/indexeddb/settings';
import { readState } from '../../../storage/indexeddb/state';
import { useJournal } from '../../journal-store';
import { createJob } from '../../kit/job';
import { createSetting } from '../../kit/setting';
import { forgetCopy } from './copy-store';

export const chainJob = createJob<OwnCheck>();

/** The last check of this studio's own journal, if it was broken. Only a later check clears it. */
export const damage = createSetting<Damage<CheckResult> | undefined>(noteName('damage'), undefined);

/** The checkpoints that were given for the opened journal. The studio's own has its in its snapshot. */
let givenForOpened: Checkpoint[] = [];

/** The texts in the fields Checkpoint and Verifier key. `problem` is why the checkpoint could not be used. */
export const useGiven = create<{ checkpoint: string; key: string; problem?: string }>(() => ({
  checkpoint: '',
  key: '',
}));

/** The only key that a check trusts, if one is given. Throws, with a sentence, if the field holds something else. */
export async function givenKey(): Promise<VerifierKey | undefined> {
  const text = useGiven.getState().key;
  if (text.trim() === '') return undefined;
  const key = await readVerifierKey(text);
  if ('problem' in key) throw new Error(`The text in Verifier key ${key.problem}`);
  return key;
}

/** What the fields hold, and what was given before for this journal. Throws, with a sentence, at a mistyped field. */
export async function trustFor(snapshot?: Snapshot): Promise<Trust> {
  const pasted = useGiven.getState().checkpoint;
  const parsed = pasted.trim() === '' ? undefined : parseCheckpoint(pasted);
  useGiven.setState({ problem: parsed?.ok === false ? parsed.problem : undefined });
  if (parsed?.ok === false) throw new Error(parsed.problem);
  const remembered = snapshot && isOwn(snapshot) ? snapshot.notes.checkpoints : givenForOpened;
  return { checkpoint: parsed?.checkpoint, remembered, key: await givenKey() };
}

/** What has been learned since the result on show, if that is of this studio's own journal. */
export const useSinceCheck = create<{ summaries?: Summaries; outdated?: string }>(() => ({}));

const compareWithJournal = coalesced(async () => {
  const { result: shown } = chainJob.getState();
  if (!shown || useJournal.getState().opened !== undefined) return;
  const { chain } = await readState();
  if (chainJob.getState().result === shown) useSinceCheck.setState({ outdated: changesSince(shown.result, chain) });
}, 250);
listen('journal', compareWithJournal);

/** Retention may have removed the records that the findings name, so the journal is checked again after it. */
const checkAfterRemoval = coalesced(async () => {
  await damage.ready;
  const known = damage.get()?.result;
  if (!known || (await readState()).chain.start.seq <= (known.start ?? 1)) return;
  await (useJournal.getState().opened === undefined ? checkShownJournal() : checkOwnJournal({ full: true }, UNWATCHED));
});
listen('setting:retention', checkAfterRemoval);
checkAfterRemoval();

/** The summaries of so few records are waited for, since a notice about them would only flicker. */
const COMPARED_AT_ONCE = 2000;

/** Checks whichever journal is shown. With `full`, it relies on no earlier check. */
export async function checkShownJournal({ full = false } = {}): Promise<void> {
  const { source, opened } = useJournal.getState();
  forgetCopy();
  forgetResult();
  // Whoever checks may suspect that stored lines were edited, and replays take them to be as they were.
  forgetReplays();

  const fields = typed();
  const shown = await chainJob.run(async (control) => {
    const trust = await trustFor();
    if (opened === undefined) {
      const { compareSummaries, ...own } = await checkOwnJournal({ ...trust, full }, control);
      control.signal.throwIfAborted();
      const { signal } = control;
      const tell = (summaries: Summaries) => signal.aborted || useSinceCheck.setState({ summaries });
      // It rejects only when this result is withdrawn.
      const compared = compareSummaries(signal, tell).catch(() => undefined);
      if (own.result.records <= COMPARED_AT_ONCE) await compared;
      return own;
    }
    const result = await checkJournal(await source.snapshot(), trust, control);
    control.signal.throwIfAborted();
    givenForOpened = remembering(givenForOpened, trust.checkpoint, result);
    return { result };
  });
  if (shown && typed() !== fields) withdrawVerdict();
  compareWithJournal();
}

const typed = ({ checkpoint, key } = useGiven.getState()) => `${checkpoint}\n${key}`;

/** A verdict would be taken for one on what has been given since. Only "broken" stays true whatever comes next. */
function withdrawVerdict(): void {
  const shown = chainJob.getState().result;
  if (shown && shown.result.verdict !== 'broken') forgetResult();
}
useGiven.subscribe((given, before) => typed(given) !== typed(before) && withdrawVerdict());
damage.subscribe((found) => found && useJournal.getState().opened === undefined && withdrawVerdict());

/** For a checkpoint that was another journal's, or was mistyped. Those that the journal holds stay. */
export async function forgetCheckpointsNotHeld({ checkpoint, remembered = [] }: CheckResult): Promise<void> {
  const notHeld = [checkpoint ?? [], remembered].flat().filter(({ state }) => state === 'not-held');
  const unwanted = ({ seq }: Checkpoint) => notHeld.some((each) => each.seq === seq);
  if (useJournal.getState().opened !== undefined) givenForOpened = givenForOpened.filter((each) => !unwanted(each));
  else await forgetCheckpoints(journalStore, (await readState()).generation, unwanted);
  useGiven.setState({ checkpoint: '' });
  await checkShownJournal();
}

export function forgetResult(): void {
  useSinceCheck.setState({}, true);
  chainJob.reset();
}

useJournal.subscribe(({ source, opened }, before) => {
  if (source === before.source) return;
  forgetResult();
  forgetCopy();
  givenForOpened = [];
  // What was given for an opened journal says nothing of this studio's own.
  if (opened === undefined) useGiven.setState(useGiven.getInitialState(), true);
  else void checkShownJournal();
});

/** The last check of the shown journal, if it is on show or was kept for its findings. */
export function useLastResult(): CheckResult | undefined {
  const job = chainJob.useState();
  const stored = damage.useValue();
  const own = useJournal(({ opened }) => opened === undefined);
  return (job.result ?? (own ? stored : undefined))?.result;
}

/** What the last check of the shown journal says against a record, or undefined if no finding names it. */
export function useFinding(record: JournalRecord): string | undefined {
  const result = useLastResult();
  return result && findingAbout(result, record);
}
