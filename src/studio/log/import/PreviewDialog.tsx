import { counted, formatNumber } from '../../../core/call/wording';
import type { Preview, PreviewedCall } from '../../../jobs/import-preview';
import { EffectBadge, OutcomeBadge } from '../../kit/Badge';
import { Button, LinkButton } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { Facts } from '../../kit/Facts';
import { TextArea } from '../../kit/Field';
import { Status } from '../../kit/Notice';
import { Progress } from '../../kit/Progress';
import { UserText } from '../../kit/UserText';
import { usePolicy } from '../../policy-store';
import { SaveAnyway } from '../../policy/SaveAnyway';
import { OptionFields } from './ImportOptions';
import {
  addMaskLine,
  closePreview,
  importPreviewed,
  previewAgain,
  previewJob,
  textInForce,
  usePreviewing,
} from './preview-store';
import { Report } from './Report';

export function PreviewDialog() {
  const { edited, shown, options, held } = usePreviewing();
  const job = previewJob.useState();
  const inForce = usePolicy(textInForce);
  const text = edited ?? inForce;
  const isStale = shown?.text !== text || shown.options !== options;
  const preview = job.result;
  const canImport = preview !== undefined && !preview.report.stopped && preview.report.added > 0 && !isStale;

  const actions = (
    <>
      <Button kind={isStale ? 'primary' : 'plain'} onClick={previewAgain}>
        Preview again
      </Button>
      <Button kind={isStale ? 'plain' : 'primary'} disabled={!canImport} onClick={() => void importPreviewed()}>
        {text === inForce ? 'Import these calls' : 'Save the policy and import'}
      </Button>
    </>
  );
  return (
    <Dialog title="Preview of an import" onClose={closePreview} cancel="Close" actions={actions}>
      <div className="import-preview">
        <div className="stack">
          <Status name="Preview result" tone={job.stage === 'failed' ? 'bad' : isStale ? 'warn' : 'info'}>
            {job.stage === 'running' && <Progress label="Previewing" {...job} onCancel={closePreview} />}
            {job.stage === 'failed' && <UserText>{job.message}</UserText>}
            {preview && <Report report={preview.report} isPreview />}
            {preview && isStale && <p>The policy or the options have changed since. Preview again.</p>}
          </Status>
          {preview && preview.report.added > 0 && <Findings preview={preview} />}
        </div>
        <div className="stack">
          <TextArea
            label="Policy for this import"
            className="mono"
            rows={14}
            wrap="off"
            hint={
              text === inForce
                ? 'The policy in force. Change it here to see what another would say.'
                : 'Importing puts this policy in force, for live calls too.'
            }
            value={text}
            onValue={(typed) => usePreviewing.setState({ edited: typed })}
          />
          <OptionFields
            options={options}
            set={(change) => usePreviewing.setState({ options: { ...options, ...change } })}
          />
        </div>
      </div>
      {held && (
        <SaveAnyway
          warnings={held}
          onClose={() => usePreviewing.setState({ held: undefined })}
          onSave={() => void importPreviewed({ anyway: true })}
        />
      )}
    </Dialog>
  );
}

function Findings({ preview: { report, decisions, masked, personal, calls } }: { preview: Preview }) {
  return (
    <>
      <h3>How they would be decided</h3>
      <ul className="import-tally" aria-label="Decisions">
        {decisions.map(({ effect, by, count }) => (
          <li key={effect + by}>
            <span className="numeric">{formatNumber(count)}</span> <EffectBadge effect={effect} />{' '}
            <UserText>{by}</UserText>
          </li>
        ))}
      </ul>
      <h3>What would be masked</h3>
      <ul className="import-tally" aria-label="Masking">
        {masked.length === 0 && <li>Nothing.</li>}
        {masked.map(([place, count]) => (
          <li key={place}>
            <span className="numeric">{formatNumber(count)}</span> <UserText>{place}</UserText>
          </li>
        ))}
      </ul>
      {personal.length > 0 && <h3>Not masked, and perhaps personal</h3>}
      {personal.length > 0 && (
        <ul className="import-tally" aria-label="Perhaps personal">
          {personal.map(([path, count]) => (
            <li key={path}>
              <span className="numeric">{formatNumber(count)}</span>{' '}
              <LinkButton onClick={() => addMaskLine(path)}>
                Add the line <code>mask {path}</code>
              </LinkButton>
            </li>
          ))}
        </ul>
      )}
      <h3>
        {calls.length < report.added ? `The first ${counted(calls.length, 'call')}` : 'The calls'}, as they would be
        stored
      </h3>
      <ul className="import-calls" aria-label="Calls">
        {calls.map((call, index) => (
          <Call key={index} {...call} />
        ))}
      </ul>
    </>
  );
}

function Call({ operation, effect, status, why, args, answer }: PreviewedCall) {
  return (
    <li>
      <details>
        <summary className="truncate">
          <EffectBadge effect={effect} /> <UserText>{operation}</UserText> <OutcomeBadge status={status} />{' '}
          <UserText className="muted">{args.slice(0, 200)}</UserText>
        </summary>
        <Facts className="small" facts={Object.entries({ Why: why, Arguments: args, Answer: answer ?? 'None' })} />
      </details>
    </li>
  );
}
