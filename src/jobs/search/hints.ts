import { FilterHints, type Hint } from '../../journal/search/hints';
import type { JournalSource } from '../../journal/search/source';
import { surveyJournal } from './seen-arguments';
import { eachSummary, newestChunksFirst, wholeChunks } from './summaries';

/** The likely slips in a filter that matched `found` of the journal's calls. */
export async function findHints(
  source: JournalSource,
  text: string,
  found: number,
  signal: AbortSignal,
): Promise<Hint[]> {
  const hints = new FilterHints(text);
  const chunks = hints.needsSummaries ? await newestChunksFirst(source) : [];
  await eachSummary(wholeChunks(chunks), signal, (_, summary) => hints.add(summary));
  return hints.result(found, hints.needsLines ? await surveyJournal(source, true, signal) : undefined);
}
