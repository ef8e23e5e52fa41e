import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './Badge';
import './tone.css';

const ICONS = { neutral: Info, info: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

interface NoticeProps {
  tone?: Tone;
  /** Buttons at its end. */
  actions?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone = 'neutral', actions, role, children }: NoticeProps & { role?: 'alert' }) {
  const Icon = ICONS[tone];
  return (
    <div className={`notice tone-${tone}`} role={role}>
      <Icon aria-hidden />
      <div className="grow">{children}</div>
      {actions && <div className="row">{actions}</div>}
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
