import { create } from 'zustand';
import { messageOf } from '../../../core/call/wording';
import type { ImportOptions } from '../../../jobs/import-job';

/** As typed. */
const NO_OPTIONS = { agent: '', date: '', errorPattern: '', leaveUnfinished: false, separateFiles: false };

export type TypedOptions = typeof NO_OPTIONS;

/** Those under Import options. A preview begins with a copy, and what is changed there holds for its files alone. */
export const useImportOptions = create(() => NO_OPTIONS);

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
