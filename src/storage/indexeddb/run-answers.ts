import type { Action } from '../../core/call/action';
import { parseRecord } from '../../core/journal/lines';
import type { JournalRecord } from '../../core/journal/record';
import { database } from './database';
import { segmentBlob, segmentSummary } from './own-journal';

/** A run that waits for a person is recent, so only the journal's end is searched. */
const SEGMENTS_SEARCHED = 20;

/** The latest records of this call's run that have an answer, oldest first. Only the same caller's count. */
export async function lastAnswersOf(
  { run, agent, via }: Pick<Action, 'run' | 'agent' | 'via'>,
  most: number,
): Promise<JournalRecord[]> {
  if (run === undefined) return [];
  const spelled = JSON.stringify(run);
  const found: JournalRecord[] = [];
  const search = (lines: string[]) => {
    for (const line of lines.toReversed()) {
      if (found.length === most) return;
      const record = line.includes(spelled) ? parseRecord(line) : undefined;
      const same = record?.action.run === run && record.action.agent === agent && record.action.via === via;
      if (same && record.outcome.answer !== undefined) found.unshift(record);
    }
  };

  const tx = (await database()).transaction(['tail', 'catalog']);
  const [tail, keys] = await Promise.all([tx.objectStore('tail').getAll(), tx.objectStore('catalog').getAllKeys()]);
  search(tail.map(({ line }) => line));
  for (const key of keys.slice(-SEGMENTS_SEARCHED).toReversed()) {
    if (found.length === most) break;
    if ((await segmentSummary(key)).runs.includes(run)) search((await (await segmentBlob(key)).text()).split('\n'));
  }
  return found;
}
