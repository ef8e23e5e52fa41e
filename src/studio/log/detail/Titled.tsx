import type { ReactNode } from 'react';

/** Something in a record's detail, under a title. */
export function Titled({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <div className="titled stack">
      <div className="titled-head baseline">
        <h3>{title}</h3>
        <span className="muted small truncate">{aside}</span>
      </div>
      {children}
    </div>
  );
}
