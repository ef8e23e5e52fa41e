import { Download, FileArchive } from 'lucide-react';
import { useEffect, useState } from 'react';
import { aboutPeriodZip, type Stretch } from '../../../journal/report/period-lines';
import { useJournal } from '../../journal-store';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { createJob } from '../../kit/job';
import { Notice, Status } from '../../kit/Notice';
import { Progress } from '../../kit/Progress';
import { saveFile } from '../../kit/save-file';
import { UserText } from '../../kit/UserText';
import { type Choices, choicesIn } from './choices';
import { type FormProblems, readForm, type ReportForm } from './form';
import { downloadPeriod, type MadeReport, makeReport } from './make-report';
import './report.css';
import { ReportFields } from './ReportFields';

const looking = createJob<Choices>();
const reporting = createJob<MadeReport>();
const zipping = createJob<undefined>();

function forgetReport(): void {
  reporting.reset();
  zipping.reset();
}

export function ReportDialog({ onClose }: { onClose: () => void }) {
  const source = useJournal((journal) => journal.source);
  const [typed, setTyped] = useState<Partial<ReportForm>>({});
  const [problems, setProblems] = useState<FormProblems>({});
  const [looked, state] = [looking.useState(), reporting.useState()];
  useEffect(() => {
    void looking.run(({ signal }) => choicesIn(source, signal));
    return () => {
      looking.reset();
      forgetReport();
    };
  }, [source]);

  const choices = looked.stage === 'done' ? looked.result : undefined;
  const form = { from: '', to: '', agents: [], amounts: choices?.amounts.join(', ') ?? '', ...typed };
  const change = (changed: Partial<ReportForm>) => {
    setTyped({ ...typed, ...changed });
    setProblems({});
    forgetReport();
  };
  const make = () => {
    const read = readForm(form);
    const { request } = read;
    setProblems(read.problems);
    forgetReport();
    if (request) void reporting.run((control) => makeReport(source, request, control));
  };

  const made = state.stage === 'done' ? state.result : undefined;
  const actions = (
    <>
      <Button onClick={onClose}>Close</Button>
      <Button kind={made ? 'plain' : 'primary'} disabled={looked.stage === 'running'} onClick={make}>
        Make the report
      </Button>
    </>
  );
  return (
    <Dialog title="Audit report" onClose={onClose} actions={actions}>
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
  const state = zipping.useState();
  const { page, fileName, stretch, records, snapshot } = made;
  const zip = (lines: Stretch) => zipping.run((control) => downloadPeriod(made, lines, control).then(() => undefined));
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
      {state.stage === 'running' && <Progress label="Preparing the zip" {...state} onCancel={zipping.cancel} />}
      {state.stage === 'failed' && (
        <Notice tone="bad" role="alert">
          <strong>The zip could not be made.</strong> <UserText>{state.message}</UserText>
        </Notice>
      )}
    </>
  );
}
