import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './Badge';
import { IconButton } from './Button';
import './tone.css';

const ICONS = { neutral: Info, info: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

interface NoticeProps {
  tone?: Tone;
  /** Buttons at its end. */
  actions?: ReactNode;
  /** Adds a last button, named `dismissLabel`. */
  onDismiss?: () => void;
  dismissLabel?: string;
  role?: 'alert';
  children?: ReactNode;
}

export function Notice({
  tone = 'neutral',
  actions,
  onDismiss,
  dismissLabel = 'Dismiss',
  role,
  children,
}: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div className={`notice tone-${tone}`} role={role}>
      <Icon aria-hidden />
      <div className="grow">{children}</div>
      {(Boolean(actions) || onDismiss) && (
        <div className="row">
          {actions}
          {onDismiss && <IconButton label={dismissLabel} icon={X} onClick={onDismiss} />}
        </div>
      )}
    </div>
  );
}

/** A named live region that shows its children as a notice. Keep it mounted: without children it takes no room. */
export function Status({ name, children, ...look }: NoticeProps & { name: string }) {
  return (
    <div role="status" aria-label={name} className="status">
      {Boolean(children) && <Notice {...look}>{children}</Notice>}
    </div>
  );
}
