import { Download, FileArchive, FolderOpen } from 'lucide-react';
import { Button, FileButton } from '../../kit/Button';
import { Status } from '../../kit/Notice';
import { DownloadProgress, Progress } from '../../kit/Progress';
import { UserText } from '../../kit/UserText';
import { CSV, type JournalDownload, JSON_LINES, openFiles, opening, ZIP } from './jobs';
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
  const state = opening.useState();
  const problem = state.result?.ok === false ? state.result.problem : state.message;
  return (
    <>
      {state.stage === 'running' && <Progress label="Opening" {...state} onCancel={opening.cancel} />}
      <Status name="Open result" tone="bad" onDismiss={opening.reset}>
        {problem !== undefined && (
          <>
            <strong>Nothing opened:</strong> <UserText>{problem}</UserText>
          </>
        )}
      </Status>
      <OpenedBanner />
      <RestoreResult />
      {[JSON_LINES, CSV, ZIP].map(({ name, job }) => (
        <DownloadProgress
          key={name}
          job={job}
          label={`Preparing the download (${name})`}
          failed={`The download (${name}) could not be made.`}
        />
      ))}
    </>
  );
}
