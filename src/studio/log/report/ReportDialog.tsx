import { Download, FileArchive } from 'lucide-react';
import { useEffect, useState } from 'react';
import { aboutPeriodZip, type Stretch } from '../../../journal/report/period-lines';
import { useJournal } from '../../journal-store';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { createJob } from '../../kit/job';
import { Status } from '../../kit/Notice';
import { DownloadProgress, Progress } from '../../kit/Progress';
import { saveFile } from '../../kit/save-file';
import { useLoaded } from '../../kit/use-loaded';
import { UserText } from '../../kit/UserText';
import { choicesIn, downloadPeriod, type MadeReport, makeReport } from './make-report';
import { type FormProblems, readForm, type ReportForm } from './form';
import './report.css';
import { ReportFields } from './ReportFields';

const reporting = createJob<MadeReport>();
const zipping = createJob();

function forgetReport(): void {
  reporting.reset();
  zipping.reset();
}

export function ReportDialog({ onClose }: { onClose: () => void }) {
  const source = useJournal((journal) => journal.source);
  const [typed, setTyped] = useState<Partial<ReportForm>>({});
  const [problems, setProblems] = useState<FormProblems>({});
  const state = reporting.useState();
  const { value: choices, failure } = useLoaded(({ signal }) => choicesIn(source, signal), [source], source);
  useEffect(() => forgetReport, [source]);

  const form = { from: '', to: '', agents: [], amounts: choices?.amounts.join(', ') ?? '', ...typed };
  const change = (changed: Partial<ReportForm>) => {
    setTyped({ ...typed, ...changed });
    setProblems({});
    forgetReport();
  };
  const make = () => {
    const { request, problems } = readForm(form);
    setProblems(problems);
    forgetReport();
    if (request) void reporting.run((control) => makeReport(source, request, control));
  };

  const made = state.result;
  const actions = (
    <Button kind={made ? 'plain' : 'primary'} disabled={!choices && failure === undefined} onClick={make}>
      Make the report
    </Button>
  );
  return (
    <Dialog title="Audit report" onClose={onClose} cancel="Close" actions={actions}>
      <ReportFields form={form} problems={problems} choices={choices} change={change} />
      {state.stage === 'running' && <Progress label="Making the report" {...state} onCancel={reporting.cancel} />}
      <Status
        name="Report result"
        tone={state.stage === 'cancelled' ? 'info' : made?.faults.length === 0 ? 'good' : 'bad'}
      >
        {state.stage === 'cancelled'
          ? 'Cancelled. No report was made.'
          : state.stage === 'failed'
            ? `The report could not be made. ${state.message}`
            : made && <UserText>{[made.sentence, ...made.faults].join(' ')}</UserText>}
      </Status>
      {made && <Downloads made={made} />}
    </Dialog>
  );
}

function Downloads({ made }: { made: MadeReport }) {
  const { page, fileName, stretch, records, snapshot } = made;
  const zip = (lines: Stretch) => zipping.run((control) => downloadPeriod(made, lines, control));
  return (
    <>
      <div className="row">
        <Button kind="primary" icon={Download} onClick={() => saveFile(page, fileName)}>
          Download the report
        </Button>
        {stretch && (
          <Button icon={FileArchive} onClick={() => void zip(stretch)}>
            Download the period (zip)
          </Button>
        )}
      </div>
      {stretch && (
        <p className="small muted">{aboutPeriodZip(stretch, records, snapshot.signed?.checkpoint !== undefined)}</p>
      )}
      <DownloadProgress job={zipping} label="Preparing the zip" failed="The zip could not be made." />
    </>
  );
}
