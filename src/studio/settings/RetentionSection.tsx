import { type SubmitEvent, useCallback, useRef, useState } from 'react';
import { counted, formatNumber } from '../../core/call/wording';
import { describeRemoval, firstKeptDay, MOST_DAYS, parseKeep } from '../../core/keeping/removal';
import { previewRetention, setRetention } from '../../core/keeping/retention';
import { journalStore } from '../../storage/indexeddb/journal-store';
import { Badge } from '../kit/Badge';
import { Button } from '../kit/Button';
import { Card } from '../kit/Card';
import { TextField } from '../kit/Field';
import { Notice, Status } from '../kit/Notice';
import { Progress } from '../kit/Progress';
import { Time } from '../kit/Time';
import { reportProblem } from '../shell/problems';
import { pruning, removeAnyway } from './workspace-sync';
import { retention, workspace } from './workspace-store';
import { useStored } from './use-stored';

function setKeep(keep: number | undefined): void {
  setRetention(journalStore, keep, new Date().toISOString()).catch(reportProblem);
}

export function RetentionSection() {
  const { keep, question, last } = retention.useValue();
  const [typed, setTyped] = useState<string>();
  const text = typed ?? String(keep ?? 90);
  const wanted = parseKeep(text);
  const preview = usePreview(wanted === keep ? undefined : wanted);
  const job = pruning.useState();
  const form = useRef<HTMLFormElement>(null);
  // Each button here goes once it is pressed, and the focus would fall to the page.
  const keepFocus = () => form.current?.querySelector('input')?.focus();
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (preview !== undefined) setKeep(wanted);
    keepFocus();
  };
  const turnOff = () => {
    setKeep(undefined);
    keepFocus();
  };
  return (
    <Card
      title="Retention"
      about="Removes whole days from the front of the journal once they are old enough. What is left still checks whole."
      actions={keep === undefined ? <Badge>Off</Badge> : <Badge tone="info">Keeping {counted(keep, 'day')}</Badge>}
    >
      <form ref={form} className="keep-days" onSubmit={submit}>
        <TextField label="Days to keep" inputMode="numeric" value={text} onValue={setTyped} aria-invalid={!wanted} />
        {(keep === undefined || wanted !== keep) && (
          <Button type="submit" disabled={preview === undefined}>
            {keep === undefined ? 'Turn on retention' : 'Change'}
          </Button>
        )}
        {keep !== undefined && <Button onClick={turnOff}>Turn off retention</Button>}
      </form>
      <p role="status" aria-label="Retention preview" className="status">
        {wanted === undefined ? `Type a whole number of days, from 1 to ${formatNumber(MOST_DAYS)}.` : preview}
      </p>
      {job.stage === 'running' && job.total > 0 && (
        <Progress label="Checking the chain first" {...job} onCancel={pruning.cancel} />
      )}
      {job.stage === 'failed' && (
        <Notice tone="bad" role="alert">
          <strong>Nothing was removed.</strong> {job.message}
        </Notice>
      )}
      {keep !== undefined && question && (
        <Notice tone="warn" role="alert">
          <strong>Remove {describeRemoval(question.removal)}?</strong>
          <ul className="cautions">
            {question.cautions.map(({ kind, message }) => (
              <li key={kind}>{message}</li>
            ))}
          </ul>
          <div className="row" onClick={keepFocus}>
            <Button onClick={() => setKeep(undefined)}>Keep them, and turn retention off</Button>
            <Button kind="danger" onClick={() => removeAnyway(question)}>
              Remove them anyway
            </Button>
          </div>
        </Notice>
      )}
      <Status name="Retention result">
        {last && (
          <>
            Removed {describeRemoval(last.removal)}, on <Time value={last.time} />.
          </>
        )}
      </Status>
    </Card>
  );
}

/** What keeping that many days would do, in a sentence. Undefined until it is known. */
function usePreview(keep: number | undefined): string | undefined {
  const inFolder = workspace.useValue() !== undefined;
  const read = useCallback(async () => {
    if (keep === undefined) return undefined;
    const plan = await previewRetention(await journalStore.snapshot(), keep, new Date().toISOString());
    const where = inFolder ? ', here and in the workspace folder' : '';
    const later = `From then on, each day goes when it is more than ${counted(keep, 'day')} old${where}. An imported call’s age counts from its import, and a record’s undelivered webhooks go with it.`;
    if (plan) {
      const removal = describeRemoval(plan.removal);
      const { cautions } = plan;
      const reasons = cautions.map(({ message }) => message).join(' ');
      return cautions.length > 0
        ? `This will ask you before it removes ${removal}. ${reasons} ${later}`
        : `This will remove ${removal}, for good, unless the check has findings in those days or the policy counts a run that goes on from them: then it asks first. ${later}`;
    }
    return `This will remove nothing now: no record is from before ${firstKeptDay(keep, new Date().toISOString())}. ${later}`;
  }, [keep, inFolder]);
  return useStored(read, ['journal', 'policy']);
}
