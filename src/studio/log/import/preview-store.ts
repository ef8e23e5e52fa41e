import { create } from 'zustand';
import { previewFiles } from '../../../jobs/import';
import type { Preview } from '../../../jobs/import-preview';
import { createJob } from '../../kit/job';
import { usePolicy, withPlainBreaks } from '../../policy-store';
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

/** The policy that was previewed is put in force first, if it is another. */
export function importPreviewed(): void {
  const { files = [], shown } = usePreviewing.getState();
  closePreview();
  startImport(files, { typed: shown?.options, policy: shown?.text === textInForce() ? undefined : shown?.text });
}
