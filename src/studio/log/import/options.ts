import { create } from 'zustand';
import { messageOf } from '../../../core/call/wording';
import type { ImportOptions } from '../../../jobs/import-job';

/** As typed. They hold for the files or the folder that are chosen next. */
export const useImportOptions = create(() => ({
  agent: '',
  date: '',
  errorPattern: '',
  leaveUnfinished: false,
  separateFiles: false,
}));

export type TypedOptions = ReturnType<typeof useImportOptions.getState>;

/** Throws, with what to correct, if an option cannot be used. */
export async function chosenOptions(
  { agent, date, errorPattern, leaveUnfinished, separateFiles } = useImportOptions.getState(),
): Promise<ImportOptions> {
  // Noon in this zone is the same day in nearly every other.
  const time = date === '' ? undefined : new Date(`${date}T12:00`).getTime();
  if (time !== undefined && !(time > 0 && date.length === 10))
    throw new Error('Give calls with no time a date from 1970 to 9999.');
  if (errorPattern.trim() !== '') {
    const { compilePattern } = await import('../../../core/syntax/pattern');
    try {
      compilePattern(errorPattern);
    } catch (error) {
      throw new Error(`The pattern for errors cannot be read (${messageOf(error)}). Correct it under Import options.`, {
        cause: error,
      });
    }
  }
  return {
    agent: agent.trim() || undefined,
    time,
    errorPattern: errorPattern.trim() && errorPattern,
    leaveUnfinished,
    separateFiles,
  };
}
