import { ChevronDown, ChevronUp, ShieldCheck } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import { useJournal } from '../journal-store';
import { Button } from '../kit/Button';
import { TrustControls } from './check/Check';
import { checkShownJournal } from './check/check-store';
import { ReceiptButton } from './check/Receipt';
import { Outbox } from './deliveries/Outbox';
import { DownloadButton, OpenButtons } from './files/Files';
import { CSV, JSON_LINES, ZIP } from './files/jobs';
import { ImportButton } from './import/Import';
import { MoreImportButtons } from './import/ImportOptions';
import { ReportButton } from './report/ReportButton';
import './toolbar.css';

/** The everyday actions in one row. `More` opens the rest above the results, so that it covers none of them. */
export function Toolbar({ inert }: { inert: boolean }) {
  const isOwn = useJournal(({ opened }) => opened === undefined);
  const [open, setOpen] = useState(false);
  const more = useRef<HTMLButtonElement>(null);
  const panelId = useId();
  const closeOnEscape = (event: KeyboardEvent) => {
    // A dialog or popover that the panel opened has taken its own Escape.
    if (!open || event.key !== 'Escape' || event.defaultPrevented) return;
    event.stopPropagation();
    setOpen(false);
    more.current?.focus();
  };

  return (
    <div className="log-toolbar small" inert={inert} onKeyDown={closeOnEscape}>
      <div className="log-tools row">
        <Button icon={ShieldCheck} onClick={() => void checkShownJournal()}>
          Check the chain
        </Button>
        <DownloadButton download={JSON_LINES} />
        <DownloadButton download={CSV} />
        <ImportButton />
        <Button ref={more} aria-expanded={open} aria-controls={panelId} onClick={() => setOpen(!open)}>
          More {open ? <ChevronUp aria-hidden /> : <ChevronDown aria-hidden />}
        </Button>
        {isOwn && <Outbox />}
      </div>
      <div id={panelId} className="log-more" hidden={!open}>
        <Task title="Bring in transcripts">
          <MoreImportButtons />
        </Task>
        <Task title="Read someone’s files">
          <OpenButtons />
          <ReceiptButton />
        </Task>
        <Task title="Hand this journal over">
          <ReportButton />
          <DownloadButton download={ZIP} />
        </Task>
        <Task title="Prove that nothing changed">
          <TrustControls />
        </Task>
      </div>
    </div>
  );
}

function Task({ title, children }: { title: string; children: ReactNode }) {
  return (
    <fieldset className="log-task">
      <legend className="muted">{title}</legend>
      <div>{children}</div>
    </fieldset>
  );
}
