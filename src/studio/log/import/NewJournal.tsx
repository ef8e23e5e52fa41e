import { Download, FilePlus2 } from 'lucide-react';
import { useState } from 'react';
import { counted, formatNumber } from '../../../core/call/wording';
import { startNewJournal } from '../../../core/keeping/replace';
import { journalStore } from '../../../storage/indexeddb/journal-store';
import { isImporting, withImportLock } from '../../../storage/indexeddb/locks';
import { signOwnJournal } from '../../../jobs/sign';
import { readState } from '../../../storage/indexeddb/state';
import { readUsage } from '../../../storage/indexeddb/usage';
import { useJournal } from '../../journal-store';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { createJob } from '../../kit/job';
import { Status } from '../../kit/Notice';
import { Progress } from '../../kit/Progress';
import { Time } from '../../kit/Time';
import { useStored } from '../../settings/use-stored';
import { downloadZip } from '../files/download';

const readJournal = async () => ({ chain: (await readState()).chain, usage: await readUsage() });

/** It gives the number of the last record that the download holds. */
const saving = createJob<number>();
const starting = createJob();

const save = () =>
  saving.run(async (control) => {
    const snapshot = await signOwnJournal(control);
    await downloadZip(snapshot, control);
    return snapshot.chain?.head.seq ?? 0;
  });

const startAfter = (head: string) =>
  starting.run(async () => {
    if (await isImporting()) throw new Error('An import is under way. Let it end or cancel it, then try again.');
    await withImportLock(() => startNewJournal(journalStore, head, new Date().toISOString()));
  });

export function NewJournalButton() {
  const [isOpen, setOpen] = useState(false);
  const close = () => {
    saving.reset();
    starting.reset();
    setOpen(false);
  };
  return (
    <>
      <Button icon={FilePlus2} onClick={() => setOpen(true)}>
        Start a new journal
      </Button>
      {isOpen && <NewJournalDialog onClose={close} />}
    </>
  );
}

function NewJournalDialog({ onClose }: { onClose: () => void }) {
  const journal = useStored(readJournal, ['journal']);
  const [saved, started] = [saving.useState(), starting.useState()];
  if (!journal) return null;
  const { head } = journal.chain;
  const isSaved = saved.result === head.seq;
  const isBusy = saved.stage === 'running' || started.stage === 'running' || started.stage === 'done';
  const failure = started.message ?? saved.message;
  const advice = isSaved
    ? 'Downloaded. See that the file has arrived before you go on.'
    : 'Calls were recorded after the download. Download it again.';

  const actions = (
    <>
      <Button kind={isSaved ? 'plain' : 'primary'} icon={Download} disabled={isBusy} onClick={() => void save()}>
        Download the old journal
      </Button>
      <Button kind="danger" disabled={isBusy || head.seq === 0} onClick={() => void startAfter(head.hash)}>
        {isSaved ? 'Remove it and start' : 'Start without a download'}
      </Button>
    </>
  );
  return (
    <Dialog title="Start a new journal?" onClose={onClose} cancel="Cancel" actions={actions}>
      <p>
        This removes the journal’s {counted(journal.usage.records, 'record')} from this browser, with any webhooks that
        are not delivered yet. Budgets start from nothing. The new journal says when it was started and where the old
        one ended.
      </p>
      <p className="small muted">
        Policies and settings stay. A workspace folder keeps its files and is no longer written to, and a followed
        folder is no longer followed. Every tab of the studio reloads.
      </p>
      <Status name="New journal result" tone={failure ? 'bad' : isSaved ? 'good' : 'warn'}>
        {saved.stage === 'running' ? (
          <Progress label="Making the download" {...saved} onCancel={saving.cancel} />
        ) : (
          (failure ?? (saved.stage === 'done' && advice))
        )}
      </Status>
    </Dialog>
  );
}

/** Nothing, unless this studio's journal took the place of another. */
export function StartedAnew() {
  const started = useStored(readState, ['journal'])?.chain.started;
  const isOwn = useJournal(({ opened }) => opened === undefined);
  if (!started || !isOwn) return null;
  return (
    <p className="small muted import-started">
      This journal was started on <Time value={started.time} form="full" />, in place of one that ended at #
      {formatNumber(started.after.seq)}.
    </p>
  );
}
