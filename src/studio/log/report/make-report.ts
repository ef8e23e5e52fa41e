import type { Snapshot } from '../../../core/journal/source';
import { amountsNear } from '../../../jobs/runs/glance';
import { eachSummary, newestChunksFirst } from '../../../jobs/search/summaries';
import { dayName, dayNumber } from '../../../journal/report/local-time';
import { bytesWithin, periodZipName, policiesWithin, type Stretch } from '../../../journal/report/period-lines';
import { periodCompanions } from '../../../journal/evidence/period';
import type { ReportRequest } from '../../../journal/report/request';
import { spellPlace } from '../../../journal/search/place';
import type { JournalSource } from '../../../journal/search/source';
import { checkJournal } from '../../../jobs/check';
import { type JobControl, stepOf } from '../../../jobs/runner';
import type { WrittenReport } from '../../../jobs/report.worker';
import { withWorker } from '../../../jobs/threads';
import { receiptOf, signedSnapshot } from '../../../jobs/sign';
import { trustFor, useGiven } from '../check/check-store';
import { downloadZip } from '../files/download';

/** It keeps the journal as it was then, so that the zip holds the very lines that the page counted. */
export interface MadeReport extends WrittenReport {
  fileName: string;
  snapshot: Snapshot;
}

export async function makeReport(
  source: JournalSource,
  request: ReportRequest,
  control: JobControl,
): Promise<MadeReport> {
  const snapshot = await signedSnapshot(source, stepOf(control, 0, 0));
  const trust = await trustFor(snapshot).catch((error: unknown) => {
    const { problem } = useGiven.getState();
    throw problem === undefined ? error : new Error(`See the field Checkpoint. ${problem}`);
  });
  // The report is read while the check runs, and the bar follows the report.
  const checking = checkJournal(snapshot, trust, { ...control, progress: () => undefined });
  const writing = withWorker('report', control, (worker) =>
    worker.report(snapshot, () => checking, request, control.progress),
  );
  const [written] = await Promise.all([writing, checking]);
  return { ...written, fileName: fileNameOf(request), snapshot };
}

function fileNameOf({ start, end, now }: ReportRequest): string {
  const days = [start, Math.min(end - 1, now)].map((time) => (time === -Infinity ? 'start' : dayName(dayNumber(time))));
  return `okay-guard-report-${days.join('-to-')}.html`;
}

export async function downloadPeriod({ snapshot }: MadeReport, stretch: Stretch, control: JobControl): Promise<void> {
  const [first, last] = [stretch.first.record, stretch.last.record];
  const chunks = snapshot.chunks.flatMap((chunk, at) => {
    const bytes = bytesWithin(stretch, at);
    return bytes ? { day: chunk.day, blob: chunk.blob.slice(...bytes) } : [];
  });
  const receipt =
    snapshot.signed?.checkpoint === undefined ? undefined : await receiptOf(snapshot, last.seq, control, first.seq);
  const period = {
    chunks,
    underWay: [],
    policies: policiesWithin(stretch, snapshot.policies),
    ...periodCompanions(snapshot, first, last, receipt),
  };
  await downloadZip(period, control, periodZipName(stretch));
}

/** What the form offers, from the journal's summaries. */
export interface Choices {
  agents: string[];
  /** The arguments whose names sound like amounts. */
  amounts: string[];
}

export async function choicesIn(source: JournalSource, signal: AbortSignal): Promise<Choices> {
  const agents = new Set<string>();
  const chunks = (await newestChunksFirst(source)).map((chunk) => ({ chunk }));
  await eachSummary(chunks, signal, (_, summary) => summary.entries.agent.forEach((agent) => agents.add(agent)));
  return { agents: [...agents].sort(), amounts: (await amountsNear(chunks, signal)).map(spellPlace) };
}
