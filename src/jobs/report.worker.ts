import type { Snapshot } from '../core/journal/source';
import { reportPage } from '../journal/report/page/page';
import { gatherReport, reportFaults, reportSentence } from '../journal/report/report';
import type { ReportRequest } from '../journal/report/request';
import type { CheckResult } from '../journal/findings/result';
import type { Progress } from './runner';

export type WrittenReport = Awaited<ReturnType<typeof api.report>>;

export const api = {
  async report(snapshot: Snapshot, check: CheckResult, request: ReportRequest, progress: Progress) {
    const blobs = snapshot.chunks.map(({ blob }) => blob);
    const report = await gatherReport({ ...snapshot, parts: () => blobs }, check, request, (read, passes) =>
      progress(read, passes * blobs.length),
    );
    return {
      page: new Blob([reportPage(report)], { type: 'text/html' }),
      sentence: reportSentence(report),
      faults: reportFaults(report),
      records: report.figures.records,
      stretch: report.figures.period.stretch,
    };
  },
};
