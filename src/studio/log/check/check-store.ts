import { create } from 'zustand';
import type { CheckResult } from '../../../journal/findings/result';
import { changesSince } from '../../../journal/findings/sentences';
import { parseCheckpoint } from '../../../journal/checkpoint';
import { type Checkpoint } from '../../../core/journal/chain';
import { coalesced, listen } from '../../../storage/indexeddb/changes';
import { ownJournal } from '../../../storage/indexeddb/own-journal';
import { DAMAGE, GIVEN_CHECKPOINTS } from '../../../storage/indexeddb/signing';
import { readState } from '../../../storage/indexeddb/state';
import { checkJournal } from '../../../jobs/check';
import { checkOwnJournal, type OwnCheck } from '../../../jobs/check-own';
import { UNWATCHED } from '../../../jobs/runner';
import { forgetReplays } from '../../../jobs/replay-thread';
import { signedSnapshot } from '../../../jobs/sign';
import { useJournal } from '../../journal-store';
import { createJob } from '../../kit/job';
import { createSetting } from '../../kit/setting';
import { reportProblem } from '../../shell/problems';
import { forgetCopy } from './copy-store';
import { givenKey, useKeyText } from './key-store';

export const chainJob = createJob<CheckResult>();

/** The last check of this studio's own journal, if it was broken. Only a later check clears it. */
export const damage = createSetting<{ time: string; result: CheckResult } | undefined>(DAMAGE, undefined);

/** Every check of this studio's own journal holds it to these too, until the user has them forgotten. */
const givenBefore = createSetting<Checkpoint[]>(GIVEN_CHECKPOINTS, []);

/** The same for the opened journal, while it is open. */
let givenForOpened: Checkpoint[] = [];

/** The checkpoints that were given for the journal that is shown. */
export async function rememberedCheckpoints(): Promise<Checkpoint[]> {
  await givenBefore.ready;
  return useJournal.getState().opened === undefined ? givenBefore.get() : givenForOpened;
}

interface Checkpoints {
  pasted: string;
  /** Why the pasted text could not be used. */
  problem?: string;
}

export const useCheckpoints = create<Checkpoints>(() => ({ pasted: '' }));

/** The result on show, if it is of this studio's own journal, and what that journal has gained or lost since. */
export const useOwnCheck = create<Partial<OwnCheck> & { outdated?: string }>(() => ({}));

const compareWithJournal = coalesced(async () => {
  if (!useOwnCheck.getState().result) return;
  const { chain } = await readState();
  useOwnCheck.setState(({ result }) => ({ outdated: result && changesSince(result, chain) }));
}, 250);
listen('journal', compareWithJournal);

/** Retention may have removed the records that the findings name, so the journal is checked again after it. */
const checkAfterRemoval = coalesced(async () => {
  await Promise.all([damage.ready, givenBefore.ready]);
  const known = damage.get()?.result;
  if (!known || (await readState()).chain.start.seq <= (known.start ?? 1)) return;
  if (useJournal.getState().opened === undefined) return checkShownJournal();
  await remember(
    await checkJournal(await ownJournal.snapshot(), UNWATCHED, undefined, { remembered: givenBefore.get() }),
  );
});
listen('setting:retention', checkAfterRemoval);
checkAfterRemoval();

/** Checks whichever journal is shown. With `full`, it relies on no earlier check. */
export async function checkShownJournal({ full = false } = {}): Promise<void> {
  const { source, opened } = useJournal.getState();
  const { pasted } = useCheckpoints.getState();
  const parsed = pasted.trim() === '' ? undefined : parseCheckpoint(pasted);
  useCheckpoints.setState({ problem: parsed?.ok === false ? parsed.problem : undefined });
  forgetCopy();
  forgetResult();
  // Whoever checks may suspect that stored lines were edited, and replays take them to be as they were.
  forgetReplays();

  await chainJob.run(async (control) => {
    if (parsed?.ok === false) throw new Error(parsed.problem);
    const key = await givenKey();
    // Signing would vouch for records that this check may be about to find fault with, so it is done only for a key.
    const snapshot = await (key ? signedSnapshot(source, control) : source.snapshot());
    const remembered = await rememberedCheckpoints();
    const checkpoint = parsed?.checkpoint;
    const thorough = full || Boolean(checkpoint ?? key ?? remembered[0] ?? damage.get());
    const own =
      opened === undefined
        ? await checkOwnJournal(snapshot, control, { checkpoint, key, remembered, full: thorough })
        : undefined;
    const found = own?.result ?? (await checkJournal(snapshot, control, checkpoint, { key, remembered }));
    control.signal.throwIfAborted();
    const given = found.checkpoint?.state === 'too-old' ? undefined : checkpoint;
    if (opened !== undefined) givenForOpened = including(givenForOpened, given);
    // A checkpoint that is given to a studio which has no records is another journal's.
    else if (!given || found.head?.seq !== 0 || found.records > 0) await remember(found, given).catch(reportProblem);
    control.signal.throwIfAborted();
    if (own) useOwnCheck.setState(own);
    return found;
  });
  compareWithJournal();
}

function including(checkpoints: Checkpoint[], one: Checkpoint | undefined): Checkpoint[] {
  return !one || checkpoints.some(({ seq, hash }) => seq === one.seq && hash === one.hash)
    ? checkpoints
    : [...checkpoints, one];
}

/** For a checkpoint that was another journal's, or was mistyped. Those that the journal holds stay. */
export async function forgetUnheld({ checkpoint, remembered = [] }: CheckResult): Promise<void> {
  const unheld = [checkpoint ?? [], remembered].flat().filter(({ state }) => state === 'not-held');
  const others = (all: Checkpoint[]) => all.filter(({ seq }) => !unheld.some((each) => each.seq === seq));
  if (useJournal.getState().opened === undefined) await givenBefore.update(others);
  else givenForOpened = others(givenForOpened);
  useCheckpoints.setState({ pasted: '' });
  await checkShownJournal();
}

async function remember(result: CheckResult, given?: Checkpoint): Promise<void> {
  if (given) await givenBefore.update((all) => including(all, given));
  if (result.verdict === 'broken') await damage.set({ time: new Date().toISOString(), result });
  else if (damage.get()) await damage.set(undefined);
}

export function forgetResult(): void {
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
