import { useState } from 'react';
import { codePointName, INVISIBLE } from '../../core/call/visible';
import { counted } from '../../core/call/wording';
import { LinkButton } from './Button';
import './user-text.css';

/** More marks than this in one text are counted and not drawn one by one. */
const MOST_MARKS = 200;

/**
 * Text that came from an agent, a service, a file or a person. It cannot reorder what is around it,
 * and each invisible character is shown by its name. It keeps line breaks, except inside `.truncate`.
 */
export function UserText({ children: text, className = '' }: { children: string; className?: string }) {
  const parts = [];
  let from = 0;
  for (const { 0: character, index } of text.matchAll(INVISIBLE)) {
    if (parts.length >= MOST_MARKS * 2) break;
    parts.push(
      text.slice(from, index),
      <span key={index} className="invisible-character" title="An invisible character">
        {codePointName(character)}
      </span>,
    );
    from = index + character.length;
  }
  parts.push(text.slice(from).replace(INVISIBLE, (character) => `[${codePointName(character)}]`));
  return <bdi className={`user-text ${className}`}>{parts}</bdi>;
}

/** Shows the start of a long text, says how much more there is, and shows that on request. */
export function LongText({ children: text, limit = 600 }: { children: string; limit?: number }) {
  const [shown, setShown] = useState(limit);
  if (text.length <= shown) return <UserText>{text}</UserText>;
  return (
    <>
      <UserText>{text.slice(0, shown)}</UserText>…{' '}
      <LinkButton className="more" onClick={() => setShown(shown + 20_000)}>
        {counted(text.length - shown, 'more character')}
      </LinkButton>
    </>
  );
}

/** A path on one line. Where there is no room, the folders give way before the file's name. */
export function PathText({ children: path }: { children: string }) {
  const name = Math.max(0, path.search(/[\\/][^\\/]*$/));
  return (
    <span className="path-text mono grow">
      {name > 0 && <UserText className="muted truncate">{path.slice(0, name)}</UserText>}
      <UserText className="truncate">{path.slice(name)}</UserText>
    </span>
  );
}
