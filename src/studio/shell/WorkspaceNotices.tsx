import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { UserText } from '../kit/UserText';
import { hrefTo, useRoute } from '../route';
import { retention, useFolderStatus, workspace } from '../settings/workspace-store';
import { reportProblem } from './problems';

function allow(): void {
  import('../settings/workspace-sync').then(({ writeNow }) => writeNow()).catch(reportProblem);
}

/** Settings says the same in full, so these show on the other tabs only. */
export function WorkspaceNotices() {
  const tab = useRoute((route) => route.tab);
  const { question } = retention.useValue();
  const chosen = workspace.useValue();
  const status = useFolderStatus((state) => chosen && state.status);
  if (tab === 'settings') return null;
  const review = (
    <a className="button" href={hrefTo({ tab: 'settings' })}>
      Open Settings
    </a>
  );
  return (
    <>
      {question && (
        <Notice tone="warn" role="alert" actions={review}>
          <strong>Retention has a question.</strong> It removes nothing until you answer.
        </Notice>
      )}
      {status?.state === 'needs-permission' && (
        <Notice tone="warn" role="alert" actions={<Button onClick={allow}>Allow writing</Button>}>
          <strong>
            The workspace folder <UserText>{status.name}</UserText> needs your permission again.
          </strong>{' '}
          Calls are still recorded, and it will catch up.
        </Notice>
      )}
      {Boolean(chosen?.mended?.length) && (
        <Notice tone="warn" role="alert" actions={review}>
          <strong>Files in the workspace folder were damaged.</strong> They have been written again.
        </Notice>
      )}
      {status?.state === 'stopped' && (
        <Notice tone="warn" role="alert" actions={review}>
          <strong>The workspace folder is not being written.</strong> Calls are still recorded in this browser.
        </Notice>
      )}
    </>
  );
}
