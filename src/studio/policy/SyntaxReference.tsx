import { highlightTree } from '@lezer/highlight';
import { type ReactNode } from 'react';
import { colours, policyLanguage } from './editor/language';
import { REFERENCE } from './reference';

export function SyntaxReference() {
  return (
    <div className="stack policy-reference">
      {REFERENCE.map(({ title, about, examples }) => (
        <section key={title}>
          <h2>{title}</h2>
          <p className="muted small">
            {about.split('`').map((text, at) => (at % 2 ? <code key={at}>{text}</code> : text))}
          </p>
          <PolicyCode>{examples}</PolicyCode>
        </section>
      ))}
      <section>
        <h2>Keys</h2>
        <p className="muted small">
          <kbd>Ctrl</kbd> <kbd>Space</kbd> suggests, <kbd>F8</kbd> goes to the next problem, and <kbd>Ctrl</kbd> or{' '}
          <kbd>⌘</kbd> <kbd>S</kbd> saves.
        </p>
      </section>
    </div>
  );
}

/** A short example, coloured as in the editor. */
function PolicyCode({ children: text }: { children: string }) {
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
