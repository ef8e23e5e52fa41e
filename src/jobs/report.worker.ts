import type { Snapshot } from '../core/journal/source';
import { reportPage } from '../journal/report/page/page';
import { gatherReport, reportFaults, reportSentence } from '../journal/report/report';
import type { ReportRequest } from '../journal/report/request';
import type { CheckResult } from '../journal/findings/result';
import type { Reader } from '../policy/replay/replay';
import { type Progress, UNWATCHED } from './runner';
import { withWorkers } from './threads';

/** Less than this is decided again sooner than more workers would start. */
const WORTH_SPREADING = 16 * 2 ** 20;

export type WrittenReport = Awaited<ReturnType<typeof api.report>>;

export const api = {
  /** The journal is read while it is still being checked. */
  async report(snapshot: Snapshot, check: () => Promise<CheckResult>, request: ReportRequest, progress: Progress) {
    const blobs = snapshot.chunks.map(({ blob }) => blob);
    const gather = (readers?: Reader[]) =>
      gatherReport({ ...snapshot, parts: () => blobs }, check(), request, {
        progress: (read, passes) => progress(read, passes * blobs.length),
        readers,
      });
    const isSmall = blobs.reduce((sum, { size }) => sum + size, 0) < WORTH_SPREADING;
    const report = await (isSmall ? gather() : withWorkers('replay-part', UNWATCHED, gather));
    return {
      page: new Blob([reportPage(report)], { type: 'text/html' }),
      sentence: reportSentence(report),
      faults: reportFaults(report),
      records: report.figures.records,
      stretch: report.figures.period.stretch,
    };
  },
};
