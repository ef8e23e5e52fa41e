import { wrap } from 'comlink';
import { sha256 } from '../core/call/sha256';
import type { Draft } from '../core/journal/record';
import { parseWithAdvice } from '../policy/mistakes/advice';
import type { Journal } from '../journal/import/once/recorded';
import { batchMasker, batchPreviewer, batchWriter } from '../storage/indexeddb/import';
import { digestsOf } from '../storage/indexeddb/keyed-digests';
import { withImportLock } from '../storage/indexeddb/locks';
import { snapshot, summaryOf } from '../storage/indexeddb/own-journal';
import { Outdated } from '../core/journal/state';
import { FOLLOWED, readSetting } from '../storage/indexeddb/settings';
import { readState } from '../storage/indexeddb/state';
import { counting, emptyReport, importAll, type ImportOptions, type ImportReport } from './import-job';
import { type Preview, PreviewTally } from './import-preview';

const cancelled = new AbortController();
const { signal } = cancelled;

async function readJournal(): Promise<Journal> {
  const { chunks, underWay } = await snapshot();
  const summarized = chunks.map((chunk) => ({ blob: chunk.blob, summary: () => summaryOf(chunk) }));
  return { chunks: summarized, pending: underWay, digestsOf };
}

const store = counting(batchWriter());

export const api = {
  store,
  /** Reads and masks. `writer` leads to another of these workers, whose `store` does the rest. */
  async run(
    files: File[],
    options: ImportOptions,
    progress: (bytes: number) => void,
    writer: MessagePort,
  ): Promise<ImportReport> {
    const work = async () => {
      const { generation } = await readState();
      // A new journal ends the following of a folder, whether or not the tab that follows it has heard yet.
      if (options.growing && !(await readSetting(FOLLOWED))) throw new Outdated('The folder is no longer followed.');
      const steps = { mask: batchMasker(generation), store: wrap<{ store: typeof store }>(writer).store };
      return importAll(files, options, { ...steps, journal: await readJournal(), signal, progress });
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
    const steps = {
      mask: batchPreviewer({ policy: parsed.policy, hash: await sha256(text) }),
      store: counting((drafts: Draft[]) => {
        for (const draft of drafts) tally.add(draft);
        return Promise.resolve(drafts);
      }),
    };
    return tally.result(await importAll(files, options, { ...steps, journal: await readJournal(), signal, progress }));
  },
  cancel: () => cancelled.abort(),
};
