import { Fragment, type ReactNode } from 'react';
import { LongText } from './UserText';

/** Names beside their values. A value that is a string is taken for a user's text. */
export function Facts({ facts, className = '' }: { facts: (readonly [string, ReactNode])[]; className?: string }) {
  return (
    <dl className={`facts ${className}`}>
      {facts.map(([name, value]) => (
        <Fragment key={name}>
          <dt className="muted">{name} </dt>
          <dd>{typeof value === 'string' ? <LongText>{value}</LongText> : value} </dd>
        </Fragment>
      ))}
    </dl>
  );
}
