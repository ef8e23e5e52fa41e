import type { ReactNode } from 'react';

/** A titled part of a record's detail. */
export function Part({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <div className="part">
      <div className="part-title">
        <h3>{title}</h3>
        <span className="muted small truncate">{aside}</span>
      </div>
      {children}
    </div>
  );
}
