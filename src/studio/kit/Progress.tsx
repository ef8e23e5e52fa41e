import { Button } from './Button';
import type { Job } from './job';
import { Notice } from './Notice';
import { UserText } from './UserText';
import './progress.css';

interface ProgressProps {
  /** What is being done: `Checking`. */
  label: string;
  done: number;
  /** 0 while it is not known. */
  total: number;
  onCancel: () => void;
}

export function Progress({ label, done, total, onCancel }: ProgressProps) {
  return (
    <span className="progress row">
      <span>{label}…</span>
      <progress aria-label={label} max={total || undefined} value={total ? done : undefined} />
      {total > 0 && (
        <span className="muted numeric progress-share" aria-hidden>
          {Math.floor((100 * done) / total)}%
        </span>
      )}
      <Button kind="quiet" onClick={onCancel}>
        Cancel
      </Button>
    </span>
  );
}

/** For a job that saves a file: its progress if it has several parts, and its failure, which begins with `failed`. */
export function DownloadProgress({ job, label, failed }: { job: Job<void>; label: string; failed: string }) {
  const state = job.useState();
  if (state.stage === 'running' && state.total > 1) return <Progress label={label} {...state} onCancel={job.cancel} />;
  if (state.stage !== 'failed') return null;
  return (
    <Notice tone="bad" role="alert" onDismiss={job.reset}>
      <strong>{failed}</strong> <UserText>{state.message}</UserText>
    </Notice>
  );
}
