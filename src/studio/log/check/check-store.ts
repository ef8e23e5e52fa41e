import { create } from 'zustand';
import type { Checkpoint } from '../../../core/journal/chain';
import type { Snapshot } from '../../../core/journal/source';
import type { Trust } from '../../../core/journal/verify-journal';
import { forgetCheckpoints, remembering } from '../../../core/keeping/check';
import { type Damage, isOwn } from '../../../core/keeping/journal-store';
import { checkJournal } from '../../../jobs/check';
import { checkOwnJournal, type OwnCheck, type Summaries } from '../../../jobs/check-own';
import { forgetReplays } from '../../../jobs/replay-thread';
import { UNWATCHED } from '../../../jobs/runner';
import { parseCheckpoint } from '../../../journal/checkpoint';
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
import { givenKey, useKeyText } from './key-store';

export const chainJob = createJob<CheckResult>();

/** The last check of this studio's own journal, if it was broken. Only a later check clears it. */
export const damage = createSetting<Damage<CheckResult> | undefined>(noteName('damage'), undefined);

/** The checkpoints that were given for the opened journal. The studio's own has its in its snapshot. */
let givenForOpened: Checkpoint[] = [];

/** `problem` is why the pasted text could not be used. */
export const useCheckpoints = create<{ pasted: string; problem?: string }>(() => ({ pasted: '' }));

/** What the fields hold, and what was given before for this journal. Throws, with a sentence, at a mistyped field. */
export async function trustFor(snapshot?: Snapshot): Promise<Trust> {
  const { pasted } = useCheckpoints.getState();
  const parsed = pasted.trim() === '' ? undefined : parseCheckpoint(pasted);
  useCheckpoints.setState({ problem: parsed?.ok === false ? parsed.problem : undefined });
  if (parsed?.ok === false) throw new Error(parsed.problem);
  const remembered = snapshot && isOwn(snapshot) ? snapshot.notes.checkpoints : givenForOpened;
  return { checkpoint: parsed?.checkpoint, remembered, key: await givenKey() };
}

/** The result on show, if it is of this studio's own journal, and what that journal has gained or lost since. */
export const useOwnCheck = create<Partial<OwnCheck> & { summaries?: Summaries; outdated?: string }>(() => ({}));

const compareWithJournal = coalesced(async () => {
  if (!useOwnCheck.getState().result) return;
  const { chain } = await readState();
  useOwnCheck.setState(({ result }) => ({ outdated: result && changesSince(result, chain) }));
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

/** Whether a verdict other than "broken" is on show. That one stays true whatever is typed or found next. */
let showsNoFault = false;

/** The summaries of so few records are waited for, since a notice about them would only flicker. */
const COMPARED_AT_ONCE = 2000;
let comparing: AbortController | undefined;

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
      useOwnCheck.setState(own);
      const { signal } = (comparing = new AbortController());
      const tell = (summaries: Summaries) => signal.aborted || useOwnCheck.setState({ summaries });
      // It rejects only when this result is withdrawn.
      const compared = compareSummaries(signal, tell).catch(() => undefined);
      if (own.result.records <= COMPARED_AT_ONCE) await compared;
      control.signal.throwIfAborted();
      return own.result;
    }
    const result = await checkJournal(await source.snapshot(), trust, control);
    control.signal.throwIfAborted();
    givenForOpened = remembering(givenForOpened, trust.checkpoint, result);
    return result;
  });
  if (!shown) return;
  showsNoFault = shown.verdict !== 'broken';
  if (typed() !== fields) withdrawVerdict();
  compareWithJournal();
}

const typed = () => `${useCheckpoints.getState().pasted}\n${useKeyText.getState()}`;

/** A verdict is on what was given when it was reached, and would be taken for one on what has been given since. */
function withdrawVerdict(): void {
  if (showsNoFault) forgetResult();
}
useKeyText.subscribe(withdrawVerdict);
useCheckpoints.subscribe(({ pasted }, before) => pasted !== before.pasted && withdrawVerdict());
damage.subscribe((found) => found && useJournal.getState().opened === undefined && withdrawVerdict());

/** For a checkpoint that was another journal's, or was mistyped. Those that the journal holds stay. */
export async function forgetCheckpointsNotHeld({ checkpoint, remembered = [] }: CheckResult): Promise<void> {
  const notHeld = [checkpoint ?? [], remembered].flat().filter(({ state }) => state === 'not-held');
  const unwanted = ({ seq }: Checkpoint) => notHeld.some((each) => each.seq === seq);
  if (useJournal.getState().opened !== undefined) givenForOpened = givenForOpened.filter((each) => !unwanted(each));
  else await forgetCheckpoints(journalStore, (await readState()).generation, unwanted);
  useCheckpoints.setState({ pasted: '' });
  await checkShownJournal();
}

export function forgetResult(): void {
  showsNoFault = false;
  comparing?.abort();
  useOwnCheck.setState({}, true);
  chainJob.reset();
}

useJournal.subscribe(({ source, opened }, before) => {
  if (source === before.source) return;
  forgetResult();
  forgetCopy();
  givenForOpened = [];
  // What was given for an opened journal says nothing of this studio's own.
  if (opened === undefined) {
    useCheckpoints.setState({ pasted: '', problem: undefined });
    useKeyText.setState('', true);
  }
  if (opened !== undefined) void checkShownJournal();
});
