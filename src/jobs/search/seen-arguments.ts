import { JournalSurvey, type SeenInLines } from '../../journal/search/seen-arguments';
import type { JournalSource } from '../../journal/search/source';
import type { SeenJournal } from '../../policy/warnings/seen-arguments';
import { scanChunks, type Wanted } from '../query';
import { eachSummary, newestChunksFirst } from './summaries';

/** The names in a journal. Without `withLines` it reads only summaries, which have no answers or labels. */
export async function surveyJournal(
  source: JournalSource,
  withLines: boolean,
  signal: AbortSignal,
): Promise<SeenJournal> {
  const survey = new JournalSurvey();
  const wanted: Wanted[] = [];
  const chunks = (await newestChunksFirst(source)).map((chunk) => ({ chunk }));
  await eachSummary(chunks, signal, ({ chunk }, summary) => {
    const rows = survey.addSummary(summary);
    if (withLines && rows.length > 0) wanted.push({ chunk, summary, rows });
  });
  await scanChunks<Wanted, SeenInLines>(
    wanted,
    {
      select: (each) => each,
      read: (scanner, selection) => scanner.seen(selection),
      take: (_, more) => more && survey.addLines(more),
    },
    { signal, progress: () => undefined },
  );
  return survey.seen;
}
