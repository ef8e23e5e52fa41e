import { ShieldCheck, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { counted, formatBytes, formatNumber } from '../../core/call/wording';
import { announce, type Topic } from '../../storage/indexeddb/changes';
import { noteName, WORKSPACE } from '../../storage/indexeddb/settings';
import { readUsage, type Usage } from '../../storage/indexeddb/usage';
import { Badge } from '../kit/Badge';
import { Card } from '../kit/Card';
import { NewJournalButton, StartedAnew } from '../log/import/NewJournal';
import { reportProblem } from '../shell/problems';
import { useStored } from './use-stored';

/** The browser keeps this one, so the topic is only a way to say that it has changed. */
const PERSISTED = 'setting:persisted';
const TOPICS: Topic[] = ['journal', `setting:${noteName('copiedThrough')}`, `setting:${WORKSPACE}`, PERSISTED];

export function StorageSection() {
  const usage = useStored(readUsage, TOPICS);
  return (
    <Card title="Storage" about="The journal lives in this browser. Clearing the site’s data removes it.">
      {usage && (
        <dl className="facts storage-facts">
          <dt className="muted">Persistent storage</dt>
          <Persistence granted={usage.persistent} />
          <dt className="muted">Space used</dt>
          <dd className="numeric">
            {usage.bytes === undefined ? 'The browser does not say' : formatBytes(usage.bytes)}
            {usage.quota !== undefined && <span className="muted"> of {formatBytes(usage.quota)}</span>}
          </dd>
          <dt className="muted">Only in this browser</dt>
          <OnlyHere {...usage} />
        </dl>
      )}
      <p className="small muted">
        Safari deletes a site’s data after seven days of browsing without a visit to it. There, add the studio to the
        Dock or the Home Screen, or keep a download.
      </p>
      <StartedAnew />
      <div className="row">
        <NewJournalButton />
      </div>
    </Card>
  );
}

function Persistence({ granted }: { granted: boolean }) {
  const [refused, setRefused] = useState(false);
  const ask = async () => {
    setRefused(!(await navigator.storage.persist()));
    announce(PERSISTED);
  };
  if (granted) {
    return (
      <dd>
        <Badge tone="good" icon={ShieldCheck}>
          Granted
        </Badge>
        <p className="small muted">The browser will not clear the journal to make room.</p>
      </dd>
    );
  }
  return (
    <dd>
      <div className="row">
        <Badge tone="warn" icon={TriangleAlert}>
          Not granted
        </Badge>
        <button type="button" className="link" onClick={() => void ask().catch(reportProblem)}>
          Ask the browser
        </button>
      </div>
      <p className="small muted" aria-live="polite">
        {refused
          ? 'The browser said no. It tends to agree once the studio is installed or bookmarked.'
          : 'The browser may clear the journal when the disk runs low.'}
      </p>
    </dd>
  );
}

function OnlyHere({ onlyHere, records }: Usage) {
  return (
    <dd>
      <span className="numeric">
        {formatNumber(onlyHere)} of {counted(records, 'record')}
      </span>
      {records > 0 && (
        <p className="small muted">
          {onlyHere > 0
            ? 'To keep a copy, download the journal in Log or choose a workspace folder.'
            : 'Every record is also in a download, the workspace folder or the files it was restored from.'}
        </p>
      )}
    </dd>
  );
}
