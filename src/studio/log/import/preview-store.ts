import { create } from 'zustand';
import type { Diagnostic } from '../../../core/syntax/diagnostic';
import { previewFiles } from '../../../jobs/import';
import type { Preview } from '../../../jobs/import-preview';
import { lastingWorker } from '../../../jobs/threads';
import { createJob } from '../../kit/job';
import { usePolicy, withPlainBreaks } from '../../policy-store';
import { readKept } from '../../policy/kept-days';
import { startImport } from './import-store';
import { chosenOptions, type TypedOptions, useImportOptions } from './options';

interface Previewing {
  /** Absent while no preview is open. */
  files?: File[];
  /** The policy's text, once it has been changed here. */
  edited?: string;
  options: TypedOptions;
  /** What the preview that is shown was made with. */
  shown?: { text: string; options: TypedOptions };
  /** Set while its policy waits for the second step of saving. */
  held?: Diagnostic[];
}

export const usePreviewing = create<Previewing>(() => ({ options: useImportOptions.getState() }));
export const previewJob = createJob<Preview>();

export const textInForce = ({ inForce } = usePolicy.getState()) => withPlainBreaks(inForce?.policy.text ?? '');

export function startPreview(files: File[]): void {
  usePreviewing.setState({ files, options: useImportOptions.getState() }, true);
  previewAgain();
}

export function previewAgain(): void {
  const { files = [], edited, options } = usePreviewing.getState();
  const shown = { text: edited ?? textInForce(), options };
  usePreviewing.setState({ shown });
  void previewJob.run(async (control) => previewFiles(files, await chosenOptions(shown.options), shown.text, control));
}

export function addMaskLine(path: string): void {
  const text = usePreviewing.getState().edited ?? textInForce();
  usePreviewing.setState({ edited: `${text.trimEnd()}\nmask ${path}\n` });
  previewAgain();
}

export function closePreview(): void {
  previewJob.reset();
  usePreviewing.setState({ files: undefined });
}

/** The policy that was previewed is put in force first, if it is another. Without `anyway`, a grave warning holds it back. */
export async function importPreviewed({ anyway = false } = {}): Promise<void> {
  const { files = [], shown } = usePreviewing.getState();
  const policy = shown?.text === textInForce() ? undefined : shown?.text;
  if (policy !== undefined && !anyway) {
    const held = await lastingWorker('review').graveWarnings(policy, await readKept());
    const now = usePreviewing.getState();
    if (now.files !== files || now.shown !== shown) return;
    if (held.length > 0) {
      usePreviewing.setState({ held });
      return;
    }
  }
  closePreview();
  startImport(files, { typed: shown?.options, policy });
}
