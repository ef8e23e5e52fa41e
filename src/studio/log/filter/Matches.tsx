import { Download } from 'lucide-react';
import { withStage } from '../../../storage/indexeddb/staging';
import { downloadLines, type LinesForm } from '../files/download';
import type { JobControl } from '../../../jobs/runner';
import { extractMatches } from '../../../jobs/query';
import { Button } from '../../kit/Button';
import { createJob } from '../../kit/job';
import { KEPT_MS } from '../../kit/save-file';
import { useView } from '../view-store';

export const matchesJob = createJob();

export function MatchesButtons() {
  const ready = useView(
    ({ stage, listing, problems }) => stage === 'done' && problems.length === 0 && listing.count > 0,
  );
  const start = (form: LinesForm) => void matchesJob.run((control) => download(form, control));
  return (
    <div className="filter-matches bar">
      <Button kind="quiet" icon={Download} disabled={!ready} onClick={() => start('jsonl')}>
        Matches (JSON lines)
      </Button>
      <Button kind="quiet" icon={Download} disabled={!ready} onClick={() => start('csv')}>
        Matches (CSV)
      </Button>
    </div>
  );
}

async function download(form: LinesForm, control: JobControl): Promise<void> {
  const matches = useView.getState().listing.matches.toReversed();
  const summaries = await Promise.all(matches.map(({ chunk }) => chunk.summary()));
  const size = summaries.reduce(
    (sum, { size, count }, index) => sum + (size / count) * (matches[index]?.rows.length ?? 0),
    0,
  );
  await withStage(size, async (stage) => {
    const chunks = await extractMatches(matches, stage.name, control);
    await downloadLines(chunks, form, 'matches', control);
    setTimeout(stage.release, form === 'csv' ? 0 : KEPT_MS);
  });
}
