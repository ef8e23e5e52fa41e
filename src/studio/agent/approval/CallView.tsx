import { EyeOff } from 'lucide-react';
import { type ComponentProps, useMemo, useState } from 'react';
import type { Arguments } from '../../../core/call/action';
import type { Hidden } from '../../../core/call/masked';
import { counted } from '../../../core/call/wording';
import { Badge } from '../../kit/Badge';
import { JsonView, Mixed } from '../../kit/JsonView';
import { LongText } from '../../kit/UserText';
import { type DiffLine, type Work, workIn } from '../../../policy/explain/work';
import { foldUnchanged } from './fold-unchanged';
import './work.css';

const LINES_AT_FIRST = 40;
const MORE_LINES = 500;
const EDITS_AT_FIRST = 10;
const SIGNS = { added: '+', removed: '−', same: ' ', heading: ' ' };

interface CallViewProps extends Pick<ComponentProps<typeof JsonView>, 'onPick' | 'pickTitle'> {
  operation: string;
  value: Arguments;
  hidden?: Hidden;
  /** The arguments unmasked, if this tab has them. They are not shown. */
  real?: Arguments;
}

/** A call's arguments: a command as a command, an edit as a diff, and all else as JSON. */
export function CallView({ operation, value, hidden, real, ...picking }: CallViewProps) {
  const found = useMemo(
    () => (typeof value === 'string' ? undefined : workIn(operation, value, real)),
    [operation, value, real],
  );
  const [asJson, setAsJson] = useState(false);
  const [limit, setLimit] = useState(EDITS_AT_FIRST);
  if (!found || found.work.length === 0) return <JsonView value={value} hidden={hidden} {...picking} />;

  const { work, rest } = found;
  const masksWork = hidden?.masked.some((pointer) => !Object.hasOwn(rest, pointer.split('/')[1] ?? ''));
  return (
    <div className="call-view">
      {asJson ? (
        <JsonView value={value} hidden={hidden} {...picking} />
      ) : (
        <>
          {work.slice(0, limit).map((each, index) => (
            <WorkView key={index} work={each} />
          ))}
          {work.length > limit && (
            <button type="button" className="link more" onClick={() => setLimit(limit + EDITS_AT_FIRST * 5)}>
              {counted(work.length - limit, 'more edit')}
            </button>
          )}
          {Object.keys(rest).length > 0 && <JsonView value={rest} hidden={hidden} {...picking} />}
        </>
      )}
      <p className="row small call-view-switch">
        {masksWork && !asJson && <Badge icon={EyeOff}>partly masked</Badge>}
        <button type="button" className="link" onClick={() => setAsJson(!asJson)}>
          {asJson ? 'Lay it out' : 'Show as JSON'}
        </button>
      </p>
    </div>
  );
}

function WorkView({ work }: { work: Work }) {
  if (work.kind === 'command') {
    return (
      <div className="command" role="group" aria-label="Command">
        <span aria-hidden>$</span>
        <code>
          <LongText limit={2000}>{work.text}</LongText> <Mixed text={work.text} />
        </code>
      </div>
    );
  }
  return (
    <figure className="diff">
      <figcaption>
        {work.does}{' '}
        {work.path !== undefined && (
          <code>
            <LongText>{work.path}</LongText> <Mixed text={work.path} />
          </code>
        )}
      </figcaption>
      <Lines lines={work.lines} />
      {work.rest && Object.keys(work.rest).length > 0 && <JsonView value={work.rest} />}
    </figure>
  );
}

export function Lines({ lines }: { lines: DiffLine[] }) {
  const [limit, setLimit] = useState(LINES_AT_FIRST);
  const [whole, setWhole] = useState(false);
  const rows = useMemo(() => (whole ? lines : foldUnchanged(lines)), [lines, whole]);
  const unfold = () => {
    setWhole(true);
    setLimit(limit + MORE_LINES);
  };
  return (
    <>
      {lines.length === 0 && <p className="muted">(empty)</p>}
      {rows.slice(0, limit).map((row, index) =>
        typeof row === 'number' ? (
          <button key={index} type="button" className="link diff-fold" onClick={unfold}>
            {counted(row, 'unchanged line')}
          </button>
        ) : (
          <div key={index} className={`diff-line ${row.kind}`}>
            <span>{SIGNS[row.kind]}</span>
            <code>
              <LongText>{row.text}</LongText>
              <Mixed text={row.text} />
            </code>
          </div>
        ),
      )}
      {rows.length > limit && (
        <button type="button" className="link more" onClick={() => setLimit(limit + MORE_LINES)}>
          {counted(rows.length - limit, 'more line')}
        </button>
      )}
    </>
  );
}
