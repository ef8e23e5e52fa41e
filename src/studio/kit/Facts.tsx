import { Fragment, type ReactNode } from 'react';
import { LongText } from './UserText';

/** Names beside their values. A value that is a string is taken for a user's text. */
export function Facts({ facts, className = '' }: { facts: (readonly [ReactNode, ReactNode])[]; className?: string }) {
  return (
    <dl className={`facts ${className}`}>
      {facts.map(([name, value], index) => (
        <Fragment key={index}>
          <dt>{name} </dt>
          <dd>{typeof value === 'string' ? <LongText>{value}</LongText> : value} </dd>
        </Fragment>
      ))}
    </dl>
  );
}
