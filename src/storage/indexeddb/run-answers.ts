import type { Action } from '../../core/call/action';
import type { JournalRecord } from '../../core/journal/record';
import { recordsWhere } from '../../journal/search/source';
import { ownJournal } from './own-journal';

/** A run that waits for a person is recent, so only the journal's end is searched. */
const CHUNKS_SEARCHED = 20;

/** The latest records of this call's run that have an answer, oldest first. Only the same caller's count. */
export async function lastAnswersOf(
  { run, agent, via }: Pick<Action, 'run' | 'agent' | 'via'>,
  most: number,
): Promise<JournalRecord[]> {
  if (run === undefined) return [];
  const isWanted = ({ action, outcome }: JournalRecord) =>
    action.run === run && action.agent === agent && action.via === via && outcome.answer !== undefined;
  const newest = (await ownJournal.snapshot()).chunks.slice(-CHUNKS_SEARCHED).reverse();
  const found: JournalRecord[] = [];
  for await (const records of recordsWhere(ownJournal, newest, ({ runs }) => runs.includes(run))) {
    if (found.unshift(...records.filter(isWanted)) >= most) break;
  }
  return found.slice(-most);
}
