import { FolderOpen } from 'lucide-react';
import { useEffect } from 'react';
import type { Mended } from '../../storage/indexeddb/workspace-files';
import { forgetMended, type FolderStatus } from '../../storage/indexeddb/workspace';
import { Button } from '../kit/Button';
import { Card } from '../kit/Card';
import { Status } from '../kit/Notice';
import { UserText } from '../kit/UserText';
import { reportProblem } from '../shell/problems';
import { forgetFolder, pickFolder, writeNow, writeSoon } from './workspace-sync';
import { useFolderStatus, workspace } from './workspace-store';

const click = (work: () => Promise<void>) => () => void work().catch(reportProblem);

/** While this card says that the folder is up to date, that is looked at this often. */
const LOOK_EVERY_MS = 3000;

export function WorkspaceSection() {
  useEffect(() => {
    writeSoon();
    const timer = setInterval(writeSoon, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  const chosen = workspace.useValue();
  const { status, writing } = useFolderStatus();
  const state = writing ? undefined : status?.state;
  const stuck = state === 'stopped' || state === 'needs-permission';
  return (
    <Card
      title="Workspace folder"
      about={
        <>
          Keeps a copy of the journal as plain files in a folder such as <code>~/.okay-guard</code>, for backups,
          scripts and the <code>okay-guard</code> command.
        </>
      }
    >
      <Status name="Workspace folder status" tone={stuck ? 'warn' : state === 'current' ? 'good' : 'neutral'}>
        {chosen && (
          <>
            <strong>
              <UserText>{chosen.handle.name}</UserText>
            </strong>{' '}
            {writing ? `is being written: day ${writing.done} of ${writing.total}.` : describe(status)}
          </>
        )}
      </Status>
      <Status name="Mended files" tone="warn" onDismiss={click(forgetMended)}>
        {chosen?.mended?.map(describeMended).join(' ')}
      </Status>
      {'showDirectoryPicker' in window ? (
        <div className="row">
          {chosen && stuck && (
            <Button kind="primary" onClick={click(writeNow)}>
              {state === 'stopped' ? 'Try again' : 'Allow writing'}
            </Button>
          )}
          <Button icon={FolderOpen} onClick={click(pickFolder)}>
            {chosen ? 'Choose another folder' : 'Choose a folder'}
          </Button>
          {chosen && (
            <Button kind="quiet" title="The files stay where they are" onClick={click(forgetFolder)}>
              Stop writing to it
            </Button>
          )}
        </div>
      ) : (
        <p>
          This browser cannot write to a folder. Use Chrome or Edge, or <strong>Download (folder as zip)</strong> in
          Log, which holds the same files.
        </p>
      )}
    </Card>
  );
}

function describe(status: FolderStatus = { state: 'none' }): string {
  switch (status.state) {
    case 'none':
      return 'is being looked at…';
    case 'current':
      return status.head === 0 ? 'is ready for the first record.' : `is up to date, through #${status.head}.`;
    case 'needs-permission':
      return 'needs your permission again. Calls are still recorded, and it will catch up.';
    case 'stopped':
      return `is not being written. ${status.problem}`;
  }
}

function describeMended({ name, keptAs }: Mended): string {
  return keptAs === undefined
    ? `${name} was cut short or missing in the folder, and was completed from this studio.`
    : `${name} was damaged in the folder, and was written again. What was there is kept as ${keptAs}.`;
}
