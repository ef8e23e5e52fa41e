import { highlightTree } from '@lezer/highlight';
import type { ReactNode } from 'react';
import { colours, policyLanguage } from './language';

/** A short example, coloured as in the editor. */
export function PolicyCode({ children: text }: { children: string }) {
  const parts: ReactNode[] = [];
  let at = 0;
  highlightTree(policyLanguage.parser.parse(text), colours, (from, to, look) => {
    const word = text.slice(from, to);
    parts.push(
      text.slice(at, from),
      <span key={from} className={look === 'code-effect' ? `code-${word}` : look}>
        {word}
      </span>,
    );
    at = to;
  });
  return (
    <pre>
      {parts}
      {text.slice(at)}
    </pre>
  );
}
