import { JournalSurvey } from '../../journal/search/seen-arguments';
import type { JournalSource } from '../../journal/search/source';
import type { SeenJournal } from '../../policy/warnings/seen-arguments';
import { scanMatches } from '../query';
import { UNWATCHED } from '../runner';
import { eachSummary, newestChunksFirst, wholeChunks } from './summaries';

/** The names in a journal. Without `withLines` it reads only summaries, which have no answers or labels. */
export async function surveyJournal(
  source: JournalSource,
  withLines: boolean,
  signal: AbortSignal,
): Promise<SeenJournal> {
  const survey = new JournalSurvey();
  const chunks = wholeChunks(await newestChunksFirst(source));
  const samples = await eachSummary(chunks, signal, ({ chunk }, summary) => ({
    chunk,
    rows: survey.addSummary(summary),
  }));
  const toRead = samples.filter(({ rows }) => withLines && rows.length > 0);
  for (const seen of await scanMatches(toRead, ['seen', undefined], { ...UNWATCHED, signal })) survey.addLines(seen);
  return survey.seen;
}
