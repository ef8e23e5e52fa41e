import type { Snapshot } from '../../../core/journal/source';
import { dayName, dayNumber } from '../../../journal/report/local-time';
import { bytesWithin, periodZipName, policiesWithin, type Stretch } from '../../../journal/report/period-lines';
import { periodCompanions } from '../../../journal/evidence/period';
import type { ReportRequest } from '../../../journal/report/request';
import { parseCheckpoint } from '../../../journal/checkpoint';
import type { JournalSource } from '../../../journal/search/source';
import { withStage } from '../../../storage/indexeddb/staging';
import { checkJournal } from '../../../jobs/check';
import { type JobControl, stepOf } from '../../../jobs/runner';
import type { WrittenReport } from '../../../jobs/report.worker';
import { withWorker } from '../../../jobs/threads';
import { receiptOf, signedSnapshot } from '../../../jobs/sign';
import { makeZip } from '../../../jobs/zip';
import { KEPT_MS, saveFile } from '../../kit/save-file';
import { rememberedCheckpoints, useCheckpoints } from '../check/check-store';
import { givenKey } from '../check/key-store';

/** It keeps the journal as it was then, so that the zip holds the very lines that the page counted. */
export interface MadeReport extends WrittenReport {
  fileName: string;
  source: JournalSource;
  snapshot: Snapshot;
}

/** The share of the progress bar that the check fills. */
const CHECKING = 0.25;

export async function makeReport(
  source: JournalSource,
  request: ReportRequest,
  control: JobControl,
): Promise<MadeReport> {
  const { pasted } = useCheckpoints.getState();
  const parsed = pasted.trim() === '' ? undefined : parseCheckpoint(pasted);
  if (parsed?.ok === false) throw new Error(`See the field Checkpoint. ${parsed.problem}`);
  const given = { key: await givenKey(), remembered: await rememberedCheckpoints() };
  const snapshot = await signedSnapshot(source, stepOf(control, 0, 0));
  const check = await checkJournal(snapshot, stepOf(control, 0, CHECKING), parsed?.checkpoint, given);
  const written = await withWorker('report', control, (worker) =>
    worker.report(snapshot, check, request, stepOf(control, CHECKING, 1).progress),
  );
  return { ...written, fileName: fileNameOf(request), source, snapshot };
}

function fileNameOf({ start, end, now }: ReportRequest): string {
  const days = [start, Math.min(end - 1, now)].map((time) => (time === -Infinity ? 'start' : dayName(dayNumber(time))));
  return `okay-guard-report-${days.join('-to-')}.html`;
}

export async function downloadPeriod(
  { source, snapshot }: MadeReport,
  stretch: Stretch,
  control: JobControl,
): Promise<void> {
  const [first, last] = [stretch.first.record, stretch.last.record];
  const chunks = snapshot.chunks.flatMap((chunk, at) => {
    const bytes = bytesWithin(stretch, at);
    return bytes ? { day: chunk.day, blob: chunk.blob.slice(...bytes) } : [];
  });
  const receipt =
    snapshot.signed?.checkpoint === undefined ? undefined : await receiptOf(source, last.seq, control, first.seq);
  // The receipt is signed now, and so vouches for any policy that was saved since the report was made.
  const latest = receipt === undefined ? snapshot : await signedSnapshot(source, control);
  const period = {
    chunks,
    parts: chunks,
    underWay: [],
    policies: policiesWithin(stretch, snapshot.policies),
    ...periodCompanions(latest, first, last, receipt),
  };
  const size = chunks.reduce((sum, { blob }) => sum + blob.size, 0);
  await withStage(size, async (stage) => {
    saveFile(new Blob([await makeZip(period, stage, control)], { type: 'application/zip' }), periodZipName(stretch));
    setTimeout(stage.release, KEPT_MS);
  });
}
