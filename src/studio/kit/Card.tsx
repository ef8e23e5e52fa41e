import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import './card.css';

interface CardProps {
  title: string;
  /** A sentence on what it is for. */
  about?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A titled section of a page. Its children are stacked. */
export function Card({ title, about, actions, children }: CardProps) {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <header className="row">
        <div className="grow">
          <h2 id={id}>{title}</h2>
          {about && <p className="muted">{about}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      <div className="stack">{children}</div>
    </section>
  );
}

/** What stands where there is nothing to show. Its children name the remedy. */
export function Empty({ icon: Icon, title, actions, children }: Omit<CardProps, 'about'> & { icon: LucideIcon }) {
  return (
    <div className="empty stack">
      <Icon aria-hidden />
      <strong>{title}</strong>
      <p className="muted">{children}</p>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}
