import { wrap } from 'comlink';
import { sha256 } from '../core/call/sha256';
import { parseWithAdvice } from '../policy/mistakes/advice';
import type { Journal } from '../journal/import/once/recorded';
import { batchMasker, ImportPreview, ImportWriter, type MaskBatch } from '../storage/indexeddb/import';
import type { commitBatch } from '../storage/indexeddb/import-commit';
import { digestsOf } from '../storage/indexeddb/keyed-digests';
import { withImportLock } from '../storage/indexeddb/locks';
import { ownJournal } from '../storage/indexeddb/own-journal';
import { pendingCalls } from '../storage/indexeddb/pending';
import { Outdated } from '../core/journal/state';
import { FOLLOWED, readSetting } from '../storage/indexeddb/settings';
import { readState } from '../storage/indexeddb/state';
import { emptyReport, importAll, type ImportOptions, type ImportReport } from './import-job';
import { type Preview, PreviewTally } from './import-preview';

const cancelled = new AbortController();
const { signal } = cancelled;

async function readJournal(): Promise<Journal> {
  // In this order, a call that ends meanwhile is in one or both.
  const pending = (await pendingCalls()).map(({ draft }) => draft);
  return { pending, chunks: await ownJournal.chunks(), digestsOf };
}

const maskHere = batchMasker();

/** A batch that is nested too deeply to be posted is masked here. */
function maskAt(port: MessagePort): MaskBatch {
  const other = wrap<{ mask: MaskBatch }>(port);
  return (calls, policy) => other.mask(calls, policy).catch(() => maskHere(calls, policy));
}

export const api = {
  mask: maskHere,
  /** `masker` leads to another of these workers, which then does the masking. */
  async run(
    files: File[],
    options: ImportOptions,
    progress: (bytes: number) => void,
    commit: typeof commitBatch,
    masker?: MessagePort,
  ): Promise<ImportReport> {
    const work = async () => {
      const { generation } = await readState();
      // A new journal ends the following of a folder, whether or not the tab that follows it has heard yet.
      if (options.growing && !(await readSetting(FOLLOWED))) throw new Outdated('The folder is no longer followed.');
      const sink = new ImportWriter({ generation, commit, mask: masker ? maskAt(masker) : maskHere, signal });
      return importAll(files, options, { journal: await readJournal(), sink, signal, progress });
    };
    try {
      return await withImportLock(work, signal);
    } catch (error) {
      if (error !== signal.reason) throw error;
      return { ...emptyReport(), stopped: { by: 'cancel' } };
    }
  },
  /** Stores nothing. It rejects if `text` is no policy. */
  async preview(
    files: File[],
    options: ImportOptions,
    text: string,
    progress: (bytes: number) => void,
  ): Promise<Preview> {
    const parsed = parseWithAdvice(text);
    if (!parsed.ok) {
      const [first] = parsed.diagnostics;
      throw new Error(`The policy has a problem on line ${first?.line ?? 1}: ${first?.message ?? ''}`);
    }
    const tally = new PreviewTally();
    const sink = new ImportPreview({ policy: parsed.policy, hash: await sha256(text) }, (drafts) => {
      for (const draft of drafts) tally.add(draft);
    });
    return tally.result(await importAll(files, options, { journal: await readJournal(), sink, signal, progress }));
  },
  cancel: () => cancelled.abort(),
};
