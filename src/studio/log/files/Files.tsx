import { Download, FileArchive, FolderOpen, X } from 'lucide-react';
import { Button, FileButton, IconButton } from '../../kit/Button';
import { Notice, Status } from '../../kit/Notice';
import { Progress } from '../../kit/Progress';
import { UserText } from '../../kit/UserText';
import { DOWNLOADS, type JournalDownload, openFiles, opening } from './jobs';
import { OpenedBanner, RestoreResult } from './Restore';

const open = (files: File[]) => void openFiles(files);

export function OpenButtons() {
  return (
    <>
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
    </>
  );
}

export function DownloadButton({ download: { name, start } }: { download: JournalDownload }) {
  return (
    <Button icon={Download} onClick={() => void start()}>
      Download ({name})
    </Button>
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

function DownloadResult({ name, job }: JournalDownload) {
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
