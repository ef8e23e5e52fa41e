import { messageOf } from '../../../core/call/wording';
import { readSetting, writeSetting } from '../../../storage/indexeddb/settings';
import { importFiles } from '../../../jobs/import';
import { confirmClock } from '../../clock-store';
import { oldestFirst } from '../../../journal/import/file-names';
import { filesUnder } from './folder';
import { type Followed, NOT_YET, useFollowing } from './followed';
import { cautions } from './sentences';

/** Each file's size and time when it was last read, by its path. Only a file that differs is read again. */
interface FileStamps {
  id: string;
  byPath: Map<string, string>;
  /** The paths of the latest files with a call that was left, whose result may come in another file. */
  unfinished?: string[];
  /** The paths of the files that were not read, since version 0.1 may have imported them. */
  old?: string[];
}

const STAMPS = 'followed-files';
const MOST_UNFINISHED = 20;
const MOST_NOTES = 4;
const PAUSE_MS = 1500;
/** After a long round it pauses this many times as long, so that a huge transcript does not keep a core busy. */
const REST = 4;
const LONGEST_PAUSE_MS = 30_000;

const stampOf = (file: File) => `${file.size}:${file.lastModified}`;

export async function follow(wanted: Followed, signal: AbortSignal): Promise<void> {
  useFollowing.setState(NOT_YET, true);
  while (!signal.aborted) {
    const began = performance.now();
    let failure: string | undefined;
    try {
      // Tabs take turns, and share what they have read.
      await navigator.locks.request('okay-guard:follow', { signal }, () => round(wanted, signal));
    } catch (error) {
      const isGone = error instanceof Error && error.name === 'NotFoundError';
      failure = isGone ? 'The folder was moved or deleted. Put it back, or stop following it.' : messageOf(error);
    }
    show(signal, { failure, progress: undefined });
    const pause = Math.min(LONGEST_PAUSE_MS, Math.max(PAUSE_MS, REST * (performance.now() - began)));
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

function show(signal: AbortSignal, change: Partial<typeof NOT_YET>): void {
  if (!signal.aborted) useFollowing.setState(change);
}

async function round({ id, folder, ...options }: Followed, signal: AbortSignal): Promise<void> {
  const needsPermission = (await folder.queryPermission({ mode: 'read' })) !== 'granted';
  show(signal, { needsPermission });
  if (needsPermission) return;

  const present = await filesUnder(folder);
  const stored = await readSetting<FileStamps>(STAMPS);
  const known = stored?.id === id ? stored.byPath : undefined;
  const changed = present.flatMap(([path, file]) => (known?.get(path) === stampOf(file) ? [] : file)).sort(oldestFirst);
  const wereOld = present.flatMap(([path]) => (known && stored?.old?.includes(path) ? path : []));
  show(signal, { files: present.length, old: wereOld });
  if (changed.length === 0) return;
  if (!(await confirmClock())) throw new Error('Set the clock right, and importing will go on.');

  const again = present.flatMap(([path, file]) => (known && stored?.unfinished?.includes(path) ? file : []));
  const files = [...new Set([...again, ...changed])].sort(oldestFirst);
  const progress = (done: number, total: number) => show(signal, { progress: { done, total } });
  const report = await importFiles(files, { ...options, growing: true }, { signal, progress });
  const { added, troubled, notes } = useFollowing.getState();
  const names = new Set(report.files.map(({ name }) => name));
  show(signal, {
    added: added + report.added,
    left: report.left,
    notes: [...new Set([...notes, ...cautions({ ...report, added: 0, left: 0, guarded: 0, unfinished: 0 })])].slice(
      -MOST_NOTES,
    ),
    troubled: [
      ...troubled.filter(({ name }) => !names.has(name)),
      ...report.files.filter(
        ({ problemCount, unreadable, cause }) =>
          unreadable ?? (problemCount > 0 || /limit|UTF-8|shape|CR alone/.test(cause ?? '')),
      ),
    ],
  });
  if (report.stopped?.by === 'failure') throw new Error(report.stopped.message);
  if (report.stopped) return;
  const readings = new Map(files.map((file, index) => [file, report.files[index]]));
  const read = present.filter(([, file]) => !readings.get(file)?.unreadable).sort((a, b) => oldestFirst(a[1], b[1]));
  const old = present.flatMap(([path, file]) =>
    (readings.has(file) ? readings.get(file)?.mayBeOld : wereOld.includes(path)) ? path : [],
  );
  show(signal, { old });
  await writeSetting(STAMPS, {
    id,
    old,
    byPath: new Map(read.map(([path, file]) => [path, stampOf(file)])),
    unfinished: read.flatMap(([path, file]) => (readings.get(file)?.unfinished ? path : [])).slice(-MOST_UNFINISHED),
  });
}
