import { useMemo, useState } from 'react';
import type { Hidden } from '../../core/call/masked';
import type { Json } from '../../core/call/json';
import { LinkButton } from './Button';
import { heldJson } from './held-json';
import { JsonView } from './JsonView';

/** A service's answer. Many are JSON inside a text, which is laid out unless the user asks for the text. */
export function AnswerView({ value, hidden }: { value: Json; hidden?: Hidden }) {
  const held = useMemo(() => heldJson(value), [value]);
  const [asText, setAsText] = useState(false);
  if (held === undefined) return <JsonView value={value} hidden={hidden} />;
  return (
    <>
      <JsonView value={asText ? value : held} hidden={hidden} />
      <p className="muted small">
        It came as text.{' '}
        <LinkButton onClick={() => setAsText(!asText)}>{asText ? 'Lay it out' : 'Show the text'}</LinkButton>
      </p>
    </>
  );
}
