import { create } from 'zustand';
import { isEmpty, parseFilter } from '../../journal/search/filter';
import type { CountName, ReplayReport } from '../../policy/replay/report';
import type { Snapshot } from '../../core/journal/source';
import { replayCsv, replayJournal } from '../../jobs/replay';
import { forgetReplays } from '../../jobs/replay-thread';
import type { Replays } from '../../jobs/replay.worker';
import { useJournal } from '../journal-store';
import { createJob } from '../kit/job';
import { KEPT_MS, saveFile } from '../kit/save-file';
import { draftText, usePolicy } from '../policy-store';
import { routeFilter, useRoute } from '../route';
import { type PolicyFile, readPolicyFile } from '../policy/read-policy-file';

export type Subject = 'saved' | 'draft' | 'file';

interface Replayed extends Replays {
  /** The listed calls are read from it when they are shown. */
  snapshot: Snapshot;
  subject: Subject;
  /** The subject in words. */
  what: string;
  /** The filter that chose the calls. Empty for all. */
  filter: string;
}

/** The one comparison that is on the screen. */
export interface Shown {
  report: ReplayReport;
  snapshot: Snapshot;
}

/** A count whose calls are on the screen. */
export interface OpenCount {
  name: CountName;
  total: number;
  title: string;
}

interface Choice {
  subject: Subject;
  against: keyof Replays;
  /** In the words of Log's filter. */
  filter: string;
  open?: OpenCount;
  /** The last file that was chosen, whether or not it could be read. */
  file?: PolicyFile;
  /** Records were added or removed since the last replay began. */
  journalChanged: boolean;
}

export const useReplayChoice = create<Choice>(() => ({
  subject: 'saved',
  against: 'recorded',
  filter: '',
  journalChanged: false,
}));
export const replayJob = createJob<Replayed>();
export const csvJob = createJob();

let stopWatching: (() => void) | undefined;

// A result links to its records by number, and in another journal those are other records.
useJournal.subscribe(() => {
  stopWatching?.();
  replayJob.reset();
  csvJob.reset();
  forgetReplays();
});

usePolicy.subscribe(({ draft }) => {
  if (draft === undefined && useReplayChoice.getState().subject === 'draft')
    useReplayChoice.setState({ subject: 'saved' });
});

export async function chooseFile(chosen: File): Promise<void> {
  const file = await readPolicyFile(chosen);
  useReplayChoice.setState({ file, subject: file.ok ? 'file' : 'saved' });
}

export function shownOf(replayed: Replayed, against: keyof Replays): Shown {
  return { report: replayed[against] ?? replayed.recorded, snapshot: replayed.snapshot };
}

export function compareWith(against: keyof Replays): void {
  csvJob.reset();
  useReplayChoice.setState({ against, open: undefined });
}

/** A subject's text as it is now, and the words for it. */
export function textOf(subject: Subject, policy = usePolicy.getState(), { file } = useReplayChoice.getState()) {
  if (subject === 'saved') return { text: policy.inForce?.policy.text, what: 'the saved policy' };
  if (subject === 'draft') return { text: draftText(policy), what: 'the unsaved draft' };
  return file?.ok ? { text: file.text, what: `the file ${file.name}` } : { what: 'a file' };
}

export function replay(change: Partial<Choice> = {}): void {
  useReplayChoice.setState(change);
  const { subject, file, filter: typed } = useReplayChoice.getState();
  const { inForce, problem } = usePolicy.getState();
  const { text, what } = textOf(subject);
  const { source } = useJournal.getState();

  stopWatching?.();
  stopWatching = source.watch(() => useReplayChoice.setState({ journalChanged: true }));
  useReplayChoice.setState({ journalChanged: false, open: undefined, file: file?.ok ? file : undefined });
  csvJob.reset();
  void replayJob.run(async (control) => {
    if (text === undefined) throw new Error(problem);
    // Log's own search keeps the moment and the zone of the link that it came from.
    const fromLog = typed.trim() === useRoute.getState().filter.trim();
    const { filter, problems } = fromLog ? routeFilter() : parseFilter(typed, Date.now());
    if (problems[0]) throw new Error(`The filter has a mistake. ${problems[0].message}`);
    const saved = subject !== 'saved' && inForce ? { text: inForce.policy.text, hash: inForce.hash } : undefined;
    const snapshot = await source.snapshot();
    const replays = await replayJournal(
      { source, snapshot },
      { text, saved, filter: isEmpty(filter) ? undefined : filter },
      control,
    );
    return { ...replays, snapshot, subject, what, filter: typed.trim() };
  });
}

export function downloadResult({ snapshot, report }: Shown): void {
  void csvJob.run(async (control) => {
    const { csv, stage } = await replayCsv(snapshot, report, control);
    saveFile(csv, `okay-guard-replay-${report.policy.hash.slice(0, 8)}.csv`);
    setTimeout(stage.release, KEPT_MS);
  });
}
