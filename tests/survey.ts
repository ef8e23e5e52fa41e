import { JournalSurvey, seenInLines } from '../src/journal/search/seen-arguments';
import { summarize } from '../src/journal/search/summary';
import { bytesOf } from './sample-records';

/** What warnings know of a journal with these records. */
export function surveyOf(records) {
  const [survey, bytes] = [new JournalSurvey(), bytesOf(records)];
  const summary = summarize(bytes);
  survey.addLines(seenInLines(bytes, summary, survey.addSummary(summary)));
  return survey.seen;
}
