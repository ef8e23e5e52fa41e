import { FileArchive, FolderOpen, X } from 'lucide-react';
import { Button, FileButton, IconButton } from '../../kit/Button';
import { Notice, Status } from '../../kit/Notice';
import { Progress } from '../../kit/Progress';
import { UserText } from '../../kit/UserText';
import { ReportButton } from '../report/ReportButton';
import './files.css';
import { DOWNLOADS, openFiles, opening } from './jobs';
import { OpenedBanner, RestoreResult } from './Restore';

const open = (files: File[]) => void openFiles(files);

export function FilesButtons() {
  return (
    <>
      <div className="file-buttons open-buttons">
        <FileButton
          icon={FileArchive}
          multiple
          accept=".zip,.jsonl,.ndjson,.json,.policy,.tlog-proof"
          title="A zip, or .jsonl files. It is opened read-only, and checked."
          onFiles={open}
        >
          Open a journal
        </FileButton>
        <FileButton icon={FolderOpen} folder title="Open a folder, such as ~/.okay-guard" onFiles={open}>
          Open a folder
        </FileButton>
      </div>
      <div className="downloads">
        <span className="muted" aria-hidden>
          Download
        </span>
        <div className="file-buttons">
          {DOWNLOADS.map(({ name, start }) => (
            <Button key={name} onClick={() => void start()}>
              <span aria-hidden>{name}</span>
              <span className="visually-hidden">Download ({name})</span>
            </Button>
          ))}
        </div>
      </div>
      <ReportButton />
    </>
  );
}

export function FilesResult() {
  return (
    <>
      <OpenResult />
      <OpenedBanner />
      <RestoreResult />
      {DOWNLOADS.map((download) => (
        <DownloadResult key={download.name} {...download} />
      ))}
    </>
  );
}

function OpenResult() {
  const state = opening.useState();
  const refusal = state.stage === 'done' && !state.result.ok ? state.result.problem : undefined;
  const problem = state.stage === 'failed' ? state.message : refusal;
  return (
    <>
      {state.stage === 'running' && <Progress label="Opening" {...state} onCancel={opening.cancel} />}
      <Status name="Open result" tone="bad" actions={<IconButton icon={X} label="Dismiss" onClick={opening.reset} />}>
        {problem !== undefined && (
          <>
            <strong>Nothing opened:</strong> <UserText>{problem}</UserText>
          </>
        )}
      </Status>
    </>
  );
}

function DownloadResult({ name, job }: (typeof DOWNLOADS)[number]) {
  const state = job.useState();
  if (state.stage === 'running' && state.total > 1) {
    return <Progress label={`Preparing the download (${name})`} {...state} onCancel={job.cancel} />;
  }
  if (state.stage !== 'failed') return null;
  return (
    <Notice tone="bad" role="alert" actions={<IconButton icon={X} label="Dismiss" onClick={job.reset} />}>
      <strong>The download ({name}) could not be made.</strong> {state.message}
    </Notice>
  );
}
