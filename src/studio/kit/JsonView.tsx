import { EyeOff, Languages, Scissors } from 'lucide-react';
import { useState } from 'react';
import type { Hidden } from '../../core/call/masked';
import { type Json, pointerStep } from '../../core/call/json';
import { counted, formatBytes } from '../../core/call/wording';
import { Badge } from './Badge';
import { LinkButton } from './Button';
import { LongText, UserText } from './UserText';

const MEMBERS_AT_FIRST = 50;
const LEVELS_AT_FIRST = 5;
const LEVELS_INDENTED = 12;
const LONGEST_PICKABLE = 200;
const LONGEST_UNBOXED = 60;

/** A Latin letter beside a Cyrillic or Greek one, as when one is put for its look-alike. */
const MIXED = /\p{sc=Latin}[\p{sc=Cyrillic}\p{sc=Greek}]|[\p{sc=Cyrillic}\p{sc=Greek}]\p{sc=Latin}/u;

type Scalar = string | number | boolean | null;
type Steps = (string | number)[];

interface JsonViewProps {
  value: Json;
  /** Pointers from `value`. Only these are marked as masked or cut, whatever the text says. */
  hidden?: Partial<Hidden>;
  /** Makes each short, unhidden value a button. */
  onPick?: (path: Steps, value: Scalar) => void;
  pickTitle?: string;
}

/** Any JSON, however long or deep. `"100"` and `100` differ, and what is left out is counted by a `.more` button. */
export function JsonView(props: JsonViewProps) {
  return (
    <div className="json">
      <Node view={props} value={props.value} path={[]} />
    </div>
  );
}

interface NodeProps {
  view: JsonViewProps;
  value: Json;
  path: Steps;
}

function Node({ view, value, path }: NodeProps) {
  const pointer = path.map(pointerStep).join('');
  const masked = view.hidden?.masked?.includes(pointer);
  const cut = view.hidden?.cut?.find((each) => each.path === pointer);
  const marks = (
    <>
      {typeof value === 'string' && <Mixed text={value} />}
      {masked && <Badge icon={EyeOff}>masked</Badge>}
      {cut && (
        <Badge tone="warn" icon={Scissors}>
          cut from {formatBytes(cut.bytes)}
        </Badge>
      )}
    </>
  );
  if (typeof value === 'object' && value !== null) {
    return (
      <>
        {marks}
        <Members view={view} value={value} path={path} />
      </>
    );
  }
  const shown =
    typeof value === 'string' ? <Text text={value} /> : <span className="code-number">{String(value)}</span>;
  const { onPick } = view;
  return (
    <>
      {onPick && !masked && !cut && String(value).length <= LONGEST_PICKABLE ? (
        <button type="button" className="pick" title={view.pickTitle} onClick={() => onPick(path, value)}>
          {shown}
        </button>
      ) : (
        shown
      )}
      {marks}
    </>
  );
}

/** A text that could seem to end and go on as another member has a box round it in place of quotes. */
function Text({ text }: { text: string }) {
  if (text.length > LONGEST_UNBOXED || /["\n\t]/.test(text)) {
    return (
      <span className="code-string boxed">
        <LongText>{text}</LongText>
      </span>
    );
  }
  return (
    <span className="code-string">
      &quot;<UserText>{text}</UserText>&quot;
    </span>
  );
}

export function Mixed({ text }: { text: string }) {
  const found = MIXED.exec(text);
  return (
    found && (
      <Badge tone="warn" icon={Languages} title={`“${found[0]}” is in two alphabets, so a letter may be a look-alike.`}>
        mixed alphabets
      </Badge>
    )
  );
}

function Members({ view, value, path }: NodeProps & { value: Exclude<Json, Scalar> }) {
  const folded = path.length > 0 && path.length % LEVELS_AT_FIRST === 0;
  const [limit, setLimit] = useState(folded ? 0 : Math.ceil(MEMBERS_AT_FIRST / Math.max(1, path.length)));
  const members: [string | number, Json][] = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  if (members.length === 0) return <span className="muted">{Array.isArray(value) ? '[]' : '{}'}</span>;
  return (
    <ul className={path.length > LEVELS_INDENTED ? 'flush' : undefined}>
      {members.slice(0, limit).map(([key, member]) => (
        <li key={key}>
          <span className="muted">{typeof key === 'number' ? `[${key}]` : <Key name={key} />}: </span>
          <Node view={view} value={member} path={[...path, key]} />
        </li>
      ))}
      {members.length > limit && (
        <li>
          <LinkButton className="more" onClick={() => setLimit(limit + MEMBERS_AT_FIRST * 4)}>
            {counted(members.length - limit, 'more value')}
          </LinkButton>
        </li>
      )}
    </ul>
  );
}

/** A key that is not a plain word is quoted, so that it cannot pass for another key and its value. */
function Key({ name }: { name: string }) {
  if (/^[\w$-]{1,200}$/.test(name)) return name;
  return (
    <>
      <LongText limit={200}>{JSON.stringify(name)}</LongText>
      <Mixed text={name} />
    </>
  );
}
