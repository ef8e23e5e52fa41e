import { Button } from './Button';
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
